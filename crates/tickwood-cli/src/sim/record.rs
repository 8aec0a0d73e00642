//! `--record`: which of a world's agents are recorded, and where.

use std::fs::File;
use std::path::Path;

use tickwood::{AgentId, Catalog};
use tickwood_inspect::record::{Recorder, Writer};
use tickwood_worlds::{Group, Kind, World};

use crate::error::{Error, Result};
use crate::{load, terminal};

/// How many agents a group's bare name stands for.
const FEW: usize = 4;

pub struct RecordingFile<'a> {
    path: &'a Path,
    pub recorder: Recorder<Writer<File>>,
    /// By group, the indexes to record. A newborn that takes one over is recorded in its turn.
    indexes: Vec<Vec<usize>>,
}

impl<'a> RecordingFile<'a> {
    /// Records the `chosen` agents, or else a few of each group.
    pub fn start(
        path: &'a Path,
        chosen: &[String],
        kind: &Kind,
        world: &dyn World,
    ) -> Result<Self> {
        let groups: Vec<_> = (0..).map_while(|group| world.group(group)).collect();
        let mut indexes = vec![Vec::new(); groups.len()];
        for name in chosen {
            let (group, agents) = find(name, kind, &groups)?;
            indexes[group].extend(agents);
        }
        for agents in &mut indexes {
            if chosen.is_empty() {
                agents.extend(0..FEW);
            }
            agents.sort_unstable();
            agents.dedup();
        }
        let file = File::create(path).map_err(|error| Error::file("write", path, error))?;
        let mut recorder = Recorder::to_file(&Catalog::new(), file);
        for group in groups {
            // A world also runs the importers' nodes, which its catalogs leave out.
            let mut manifest = group.catalog().manifest();
            manifest.items.extend(load::catalog().manifest().items);
            recorder.set_group_catalog(group.name(), &Catalog::from_manifest(&manifest));
        }
        Ok(Self { path, recorder, indexes })
    }

    /// The agents to record now, of the world's group number `group`.
    pub fn agents(&self, world: &dyn World, group: usize) -> Vec<AgentId> {
        self.indexes[group].iter().filter_map(|&index| world.group(group)?.id_at(index)).collect()
    }

    /// Fails if a write has.
    pub fn check(&self) -> Result {
        self.recorder.error().map_or(Ok(()), |error| Err(Error::file("write", self.path, error)))
    }

    pub fn finish(self) -> Result {
        self.recorder.finish().map(drop).map_err(|error| Error::file("write", self.path, error))
    }
}

/// The group and indexes that `guards/2`, `guards` or `2` names.
fn find(name: &str, kind: &Kind, groups: &[&dyn Group]) -> Result<(usize, Vec<usize>)> {
    let (group, index) = match name.split_once('/') {
        Some((group, index)) => (group, Some(index)),
        None if name.parse::<usize>().is_ok() => (kind.groups()[0], Some(name)),
        None => (name, None),
    };
    let known = kind.groups().iter().position(|&known| known == group);
    let number =
        known.ok_or_else(|| Error::usage(terminal::unknown("group", group, kind.groups())))?;
    let Some(index) = index else { return Ok((number, (0..FEW).collect())) };
    match index.parse().ok().filter(|&index| groups[number].id_at(index).is_some()) {
        Some(index) => Ok((number, vec![index])),
        None => Err(Error::usage(format!(
            "there is no agent `{name}`: the {group} are {} in all, numbered from 0",
            groups[number].len()
        ))),
    }
}
