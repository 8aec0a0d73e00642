//! Guards, villagers and an intruder in a walled yard, all driven by the ready-made nodes.

mod nodes;
mod paint;
mod yard;

use std::time::Duration;

use tickwood::{AgentId, Document, Entity, Report};
use tickwood_npc::OnLevel;

use crate::checksum::Checksum;
use crate::rng::Rng;
use crate::sealed::Sealed;
use crate::troop::Troop;
use crate::{Figure, Group, Kind, Member, Picture, Point, Settings, Watch, World, WorldError};
use yard::{DT, Yard};

pub(crate) const KIND: Kind = Kind {
    name: "arena",
    about: "Guards patrol, chase and fight an intruder, while villagers wander",
    groups: &["guards", "villagers", "intruders"],
    files: &[
        ("guard.tw", include_str!("../../behaviors/arena/guard.tw")),
        ("villager.tw", include_str!("../../behaviors/arena/villager.tw")),
        ("intruder.tw", include_str!("../../behaviors/arena/intruder.tw")),
        ("nodes.tw", include_str!("../../behaviors/arena/nodes.tw")),
    ],
    usual_ticks: 2400,
    create: |settings| Ok(Box::new(Arena::new(settings)?)),
    load: None,
};

struct Arena {
    yard: Yard,
    /// One for each team.
    squads: Vec<Squad>,
}

struct Squad {
    troop: Troop<OnLevel>,
    /// The actor of its first agent. The others' follow in order.
    first: usize,
}

fn actor(first: usize, id: AgentId) -> Entity {
    Entity((first + id.index()) as u64)
}

impl Arena {
    fn new(settings: &Settings) -> Result<Self, WorldError> {
        let guards = settings.agents_or(4, 100_000)?;
        let sizes = [guards, 6, (1 + guards / 8).min(8)];
        let mut seeds = Rng::new(settings.seed);
        let mut squads = Vec::new();
        for (group, &size) in sizes.iter().enumerate() {
            let document = KIND.behavior(settings, group, KIND.files[group].0)?;
            let mut troop = Troop::new(KIND.groups[group], nodes::library(), &document)?;
            troop.spawn(size, &mut seeds);
            squads.push(Squad { troop, first: sizes[..group].iter().sum() });
        }
        Ok(Self { yard: Yard::new(seeds.bits(), sizes), squads })
    }

    fn mood(&self, guard: Entity) -> Option<tickwood::Text> {
        let guards = &self.squads[0].troop.population;
        guards.agent(guards.id_at(guard.0 as usize)?).ok()?.get(nodes::MOOD).ok()
    }
}

impl Sealed for Arena {}

impl World for Arena {
    fn name(&self) -> &'static str {
        KIND.name
    }

    fn dt(&self) -> Duration {
        DT
    }

    fn ticks(&self) -> u64 {
        self.yard.ticks
    }

    fn step_observed(&mut self, watches: &mut [Watch<'_>]) {
        let Yard { level, roles, .. } = &mut self.yard;
        for (group, Squad { troop, first }) in self.squads.iter_mut().enumerate() {
            let in_play = |id| roles[*first + AgentId::index(id)].down == 0;
            for id in troop.population.ids().filter(|&id| in_play(id)).collect::<Vec<_>>() {
                let senses = level.npc(actor(*first, id));
                let agent = troop.population.agent_mut(id);
                // It can only fail if an edit gave the pack's variables a value that does not fit.
                let _ = agent.and_then(|agent| tickwood_npc::perceive(agent, &senses));
            }
            troop.tick(DT, Watch::on(watches, group), |turn| {
                if in_play(turn.id()) {
                    turn.tick(&mut level.npc(actor(*first, turn.id())));
                }
            });
        }
        for gone in self.yard.settle() {
            let Squad { troop, first } =
                &mut self.squads[usize::from(self.yard.level[gone].team())];
            if let Some(id) = troop.population.id_at(gone.0 as usize - *first) {
                let _ = troop.population.reset(id, &mut self.yard.level.npc(gone));
            }
            self.yard.level.release_paths(gone);
        }
    }

    fn group(&self, group: usize) -> Option<&dyn Group> {
        Some(&self.squads.get(group)?.troop)
    }

    fn group_mut(&mut self, group: usize) -> Option<&mut dyn Group> {
        Some(&mut self.squads.get_mut(group)?.troop)
    }

    fn replace(&mut self, group: usize, document: &Document) -> Result<Report, WorldError> {
        let squad = self.squads.get_mut(group).ok_or_else(|| WorldError::no_group(group))?;
        squad.troop.replace(document, |visit| {
            visit.run(&mut self.yard.level.npc(actor(squad.first, visit.id())))
        })
    }

    fn position(&self, Member { group, id }: Member) -> Option<Point> {
        let squad = self.squads.get(group).filter(|squad| squad.troop.population.contains(id))?;
        Some(self.yard.level[actor(squad.first, id)].position)
    }

    fn picture(&self) -> Picture {
        paint::paint(&self.yard, |guard| self.mood(guard))
    }

    fn figures(&self) -> Vec<Figure> {
        let tally = &self.yard.tally;
        vec![
            Figure::new("guards", self.squads[0].troop.len() as f64),
            Figure::new("guard_distance", tally.guard_distance.round()),
            Figure::new("guards_felled", tally.guards_felled),
            Figure::new("intruders_caught", tally.intruders_caught),
            Figure::new("chests_opened", tally.chests_opened),
            Figure::new("escapes", tally.escapes),
        ]
    }

    fn checksum(&self) -> u64 {
        let mut sum = Checksum::new();
        self.yard.digest(&mut sum);
        self.squads.iter().for_each(|squad| _ = sum.number(squad.troop.population.state_hash()));
        sum.finish()
    }
}
