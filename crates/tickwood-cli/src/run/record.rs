//! `--record`: writes each tick to a file as it ends, so that Ctrl+C loses nothing.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tickwood::observe::{Observer, Trace};
use tickwood::{AgentRef, Status};
use tickwood_inspect::record::{Recorder, Writer};

use crate::error::{Error, Result};
use crate::load;

pub struct RecordingFile {
    path: PathBuf,
    pub recorder: Recorder<Writer<File>>,
}

impl RecordingFile {
    pub fn create(path: &Path) -> Result<Self> {
        let file = File::create(path).map_err(|error| Error::file("write", path, error))?;
        Ok(Self { path: path.into(), recorder: Recorder::to_file(&load::catalog(), file) })
    }

    /// Fails if a write has.
    pub fn check(&self) -> Result {
        self.recorder.error().map_or(Ok(()), |error| Err(Error::file("write", &self.path, error)))
    }

    pub fn finish(self) -> Result {
        self.recorder.finish().map(drop).map_err(|error| Error::file("write", &self.path, error))
    }
}

/// Passes a tick on to several observers.
pub struct Observers<'a> {
    pub all: Vec<&'a mut dyn Observer>,
}

impl Observer for Observers<'_> {
    fn begin(&mut self, agent: AgentRef, dt: Duration) {
        self.all.iter_mut().for_each(|observer| observer.begin(agent, dt));
    }

    fn observe(&mut self, trace: &Trace) {
        self.all.iter_mut().for_each(|observer| observer.observe(trace));
    }

    fn end(&mut self, agent: AgentRef, status: Status) {
        self.all.iter_mut().for_each(|observer| observer.end(agent, status));
    }
}
