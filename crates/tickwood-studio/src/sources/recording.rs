//! A recording from a file.

use std::time::Duration;

use egui::Ui;
use tickwood_editor::debug::{AgentList, AgentRow, activity};
use tickwood_inspect::record::{History, Moment, Recording};

use super::{Edits, LISTED, Listing, OwnBehavior, Source};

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

    fn recording(&self, _: usize) -> Option<&Recording> {
        Some(&self.recording)
    }

    fn own_behavior(
        &self,
        role: usize,
        tick: Option<u64>,
        known: Option<u64>,
    ) -> Option<OwnBehavior> {
        let history = self.history(role)?;
        let version = history.at_or_before(tick.unwrap_or(u64::MAX)).or(history.first())?.version();
        // The recording holds on to every version, so no two share an address.
        let key =
            Some(std::sync::Arc::as_ptr(version).addr() as u64).filter(|&it| Some(it) != known)?;
        let sources = version.document().files().filter_map(|file| file.source.as_ref());
        let files = sources.map(|it| (it.name().into(), it.text().into())).collect();
        Some(OwnBehavior { key, files, catalog: version.catalog().clone() })
    }

    fn watched(&self, _: usize) -> Option<&str> {
        self.watched.as_deref()
    }

    fn agents(&mut self, _: usize, list: &AgentList, tick: Option<u64>) -> Listing {
        let mut rows = Vec::new();
        let mut total = 0;
        for history in self.recording.histories() {
            let moment = history.at_or_before(tick.unwrap_or(u64::MAX));
            let running = || moment.into_iter().flat_map(Moment::running);
            if list.matches(history.agent(), running()) {
                let row = || {
                    AgentRow::new(history.agent(), activity(running(), moment.map(Moment::status)))
                };
                rows.extend((total < LISTED).then(row));
                total += 1;
            }
        }
        Listing { rows, total }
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
