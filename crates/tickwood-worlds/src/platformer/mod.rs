//! Platform enemies, each a state machine with a tree in each state, against a scripted player.

mod nodes;
mod paint;
mod player;
mod stage;

use std::time::Duration;

use tickwood::{Document, Report};

use crate::checksum::Checksum;
use crate::rng::Rng;
use crate::sealed::Sealed;
use crate::troop::Troop;
use crate::{Figure, Group, Kind, Member, Picture, Point, Settings, Watch, World, WorldError};
use nodes::{OnStage, STOMPED, Scene};
use stage::{DT, Stage};

pub(crate) const KIND: Kind = Kind {
    name: "platformer",
    about: "Enemies patrol and fight, until a player stomps on them",
    groups: &["enemies"],
    files: &[
        ("enemy.tw", include_str!("../../behaviors/platformer/enemy.tw")),
        ("nodes.tw", include_str!("../../behaviors/platformer/nodes.tw")),
    ],
    usual_ticks: 1000,
    create: |settings| Ok(Box::new(Platformer::new(settings)?)),
    load: None,
};

struct Platformer {
    stage: Stage,
    enemies: Troop<OnStage>,
}

impl Platformer {
    fn new(settings: &Settings) -> Result<Self, WorldError> {
        let count = settings.agents_or(6, 100_000)?;
        let mut seeds = Rng::new(settings.seed);
        let document = KIND.behavior(settings, 0, "enemy.tw")?;
        let mut enemies = Troop::new(KIND.groups[0], nodes::library(), &document)?;
        enemies.spawn(count, &mut seeds);
        Ok(Self { stage: Stage::new(seeds.bits(), count), enemies })
    }
}

impl Stage {
    fn scene(&mut self, enemy: usize) -> Scene<'_> {
        Scene { enemy: &mut self.enemies[enemy], player: &mut self.player }
    }
}

impl Sealed for Platformer {}

impl World for Platformer {
    fn name(&self) -> &'static str {
        KIND.name
    }

    fn dt(&self) -> Duration {
        DT
    }

    fn ticks(&self) -> u64 {
        self.stage.ticks
    }

    fn step_observed(&mut self, watches: &mut [Watch<'_>]) {
        self.enemies.tick(DT, Watch::on(watches, 0), |turn| {
            turn.tick(&mut self.stage.scene(turn.index()));
        });
        let population = &mut self.enemies.population;
        if let Some(id) = self.stage.settle().and_then(|stomped| population.id_at(stomped)) {
            // An inbox that the behavior has flooded loses the stomp.
            let _ = population.agent_mut(id).and_then(|mut enemy| enemy.send(STOMPED));
        }
    }

    fn group(&self, group: usize) -> Option<&dyn Group> {
        (group == 0).then_some(&self.enemies)
    }

    fn group_mut(&mut self, group: usize) -> Option<&mut dyn Group> {
        (group == 0).then_some(&mut self.enemies)
    }

    fn replace(&mut self, group: usize, document: &Document) -> Result<Report, WorldError> {
        if group != 0 {
            return Err(WorldError::no_group(group));
        }
        self.enemies.replace(document, |visit| visit.run(&mut self.stage.scene(visit.index())))
    }

    fn position(&self, Member { group, id }: Member) -> Option<Point> {
        let present = group == 0 && self.enemies.population.contains(id);
        present.then(|| self.stage.enemies[id.index()].center())
    }

    fn picture(&self) -> Picture {
        paint::paint(&self.stage)
    }

    fn figures(&self) -> Vec<Figure> {
        let Stage { enemies, player, stomps, .. } = &self.stage;
        let harmless = enemies.iter().filter(|enemy| !enemy.harmful);
        vec![
            Figure::new("enemies", enemies.len() as f64),
            Figure::new("defeated", harmless.count() as f64),
            Figure::new("stomps", *stomps),
            Figure::new("player_hits", player.hits),
            Figure::new("laps", player.laps),
        ]
    }

    fn checksum(&self) -> u64 {
        let mut sum = Checksum::new();
        self.stage.digest(&mut sum);
        sum.number(self.enemies.population.state_hash()).finish()
    }
}
