//! A recording from a file.

use std::sync::Arc;
use std::time::Duration;

use egui::Ui;
use tickwood::program::Program;
use tickwood_editor::debug::AgentList;
use tickwood_inspect::record::{History, Moment, Recording, Version};

use super::{Edits, Listing, OwnBehavior, Source, list_recorded};

pub struct Replay {
    name: String,
    recording: Recording,
    watched: Option<String>,
}

impl Replay {
    pub fn new(name: &str, recording: Recording) -> Self {
        let watched = recording.histories().next().map(|history| history.agent().into());
        Self { name: name.into(), recording, watched }
    }

    pub fn histories(&self) -> impl Iterator<Item = &History> {
        self.recording.histories()
    }

    fn version(&self, role: usize, tick: Option<u64>) -> Option<&Arc<Version>> {
        let history = self.history(role)?;
        Some(history.at_or_before(tick.unwrap_or(u64::MAX)).or(history.first())?.version())
    }
}

impl Source for Replay {
    fn title(&self) -> String {
        self.name.clone()
    }

    fn edits(&self) -> Edits {
        Edits::Never
    }

    fn dt(&self) -> Duration {
        let mean =
            |it: &History| it.last()?.time().checked_div(it.moments().len().try_into().ok()?);
        self.history(0)
            .and_then(mean)
            .filter(|dt| !dt.is_zero())
            .unwrap_or(Duration::from_millis(100))
    }

    fn program(&self, role: usize, tick: Option<u64>) -> Option<&Arc<Program>> {
        Some(self.version(role, tick)?.program())
    }

    fn recording(&self, _: usize) -> Option<&Recording> {
        Some(&self.recording)
    }

    fn own_behavior(
        &self,
        role: usize,
        tick: Option<u64>,
        known: Option<u64>,
    ) -> Option<OwnBehavior> {
        let version = self.version(role, tick)?;
        // The recording holds on to every version, so no two share an address.
        let key = Some(Arc::as_ptr(version).addr() as u64).filter(|&it| Some(it) != known)?;
        let sources = version.document().files().filter_map(|file| file.source.as_ref());
        let files = sources.map(|it| (it.name().into(), it.text().into())).collect();
        Some(OwnBehavior { key, files, catalog: version.catalog().clone() })
    }

    fn watched(&self, _: usize) -> Option<&str> {
        self.watched.as_deref()
    }

    fn agents(&mut self, _: usize, list: &AgentList, tick: Option<u64>) -> Listing {
        list_recorded(&self.recording, list, tick)
    }

    fn watch(&mut self, _: usize, agent: &str) {
        self.watched = Some(agent.into());
    }

    fn panel_ui(&mut self, ui: &mut Ui, _: usize, _: Option<u64>) -> Option<usize> {
        let ends =
            self.recording.histories().flat_map(|it| it.first().into_iter().chain(it.last()));
        let ticks: Vec<_> = ends.map(Moment::number).collect();
        ui.label(match ticks.iter().min().zip(ticks.iter().max()) {
            Some((first, last)) => format!("A recording of ticks {first} to {last}."),
            None => "This recording holds no tick.".into(),
        });
        if self.recording.is_cut_short() {
            let text = "The file was cut short. It is shown up to its last whole tick.";
            ui.colored_label(ui.visuals().warn_fg_color, text);
        }
        None
    }
}
