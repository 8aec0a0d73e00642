//! The change log as `tracing` events.

use tickwood::Catalog;

use super::{Entry, Item, RecordError, Recorder, Recording, Sink};

/// Sends each [`Change`](super::Change) to `tracing`, at the level `DEBUG` and with the target
/// `tickwood`. Each event has the fields `agent` and `tick`.
#[derive(Debug)]
pub struct Traced(Recording);

impl Recorder<Traced> {
    /// Sends the change log to `tracing`. `catalog` is that of the library.
    pub fn to_tracing(catalog: &Catalog) -> Self {
        Self::new(catalog, Traced(Recording::with_limit(1)))
    }
}

impl Sink for Traced {
    fn put(&mut self, entry: Entry) -> Result<(), RecordError> {
        let Entry(Item::Tick(tick)) = entry else { return self.0.push(entry) };
        let history = self.0.push_tick(tick)?;
        for (moment, change) in history.changes() {
            let agent = history.agent();
            let tick = moment.number();
            tracing::debug!(target: "tickwood", agent, tick, "{}", change.describe(moment.version()));
        }
        Ok(())
    }
}
