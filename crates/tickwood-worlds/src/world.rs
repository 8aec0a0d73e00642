//! The one interface through which the command, the recorder and the studio run any world.

use std::time::Duration;

use tickwood::{Document, Report};
use tickwood_npc::plane::distance;

use crate::sealed::Sealed;
use crate::{Group, Member, Picture, Point, Watch, WorldError};

/// A running world. Get one from [`Kind::create`](crate::Kind::create); only this crate
/// implements it.
pub trait World: Send + Sealed {
    /// The name that it is listed under.
    fn name(&self) -> &'static str;

    /// The game time that one step takes. It never changes.
    fn dt(&self) -> Duration;

    /// How many steps it has taken, counting those before a save.
    fn ticks(&self) -> u64;

    /// Ticks every agent once and moves the world on by [`World::dt`].
    fn step(&mut self) {
        self.step_observed(&mut []);
    }

    /// The same step, with some agents reporting to observers. Watching changes no result.
    ///
    /// Only the first watch on each group counts. An agent that is out of play has no tick, and
    /// the halts of one that dies or is reloaded are not reported.
    fn step_observed(&mut self, watches: &mut [Watch<'_>]);

    /// A group of agents, by its place in [`Kind::groups`](crate::Kind::groups).
    fn group(&self, group: usize) -> Option<&dyn Group>;

    /// A group, to set its agents' variables or send them events.
    fn group_mut(&mut self, group: usize) -> Option<&mut dyn Group>;

    /// Gives a group another behavior, keeping all of each agent's state that still fits. If the
    /// document does not compile, nothing changes.
    fn replace(&mut self, group: usize, document: &Document) -> Result<Report, WorldError>;

    /// Where an agent is in the picture.
    fn position(&self, member: Member) -> Option<Point>;

    /// The agent nearest to `point`, if one is within `reach`: for a click on the picture.
    fn pick(&self, point: Point, reach: f32) -> Option<Member> {
        let groups = (0..).map_while(|group| Some((group, self.group(group)?)));
        groups
            .flat_map(|(group, agents)| agents.ids().map(move |id| Member { group, id }))
            .filter_map(|member| Some((member, distance(self.position(member)?, point))))
            .filter(|&(_, away)| away <= reach)
            .min_by(|(_, a), (_, b)| a.total_cmp(b))
            .map(|(member, _)| member)
    }

    /// What it looks like now.
    fn picture(&self) -> Picture;

    /// Its numbers for summaries and plots: always the same names in the same order.
    fn figures(&self) -> Vec<Figure>;

    /// A digest of its state and its agents'. Equal runs give equal checksums.
    fn checksum(&self) -> u64;

    /// All of it as bytes for [`Kind::load`](crate::Kind::load), if its kind
    /// [has saves](crate::Kind::has_saves).
    fn save(&self) -> Result<Vec<u8>, WorldError> {
        Err(WorldError::no_saves(self.name()))
    }
}

/// One named number about a world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Figure {
    /// Its name, in `snake_case`.
    pub name: &'static str,
    /// What it counts or measures, as of the world's last tick.
    pub value: f64,
}

impl Figure {
    pub(crate) fn new(name: &'static str, value: impl Into<f64>) -> Self {
        Self { name, value: value.into() }
    }
}
