//! Recordings, for `tickwood why`, `doctor`, `replay` and the studio.

use std::fs::File;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use tickwood::Catalog;
use tickwood_inspect::record::{Entry, RecordError, Recorder, Recording, Sink, Writer};

use crate::error::{Error, Result, TW_ERROR_BUSY, TW_ERROR_IO, tw_result};
use crate::objects::{Object, busy, wrong_kind};
use crate::pointers::{Str, required};
use crate::runtime::{Runtime, try_lock, tw_handle, tw_runtime};
use crate::value::tw_bytes;
use crate::watch::Watcher;

pub(crate) struct SharedRecorder {
    pub recorder: Mutex<Recorder<Storage>>,
    /// How many ticks came while it was busy.
    pub missed: AtomicU64,
}

pub(crate) enum Storage {
    File { writer: Writer<File>, path: String },
    Ring(Recording),
}

/// Makes a recorder, for tw_watch, that writes each tick to the file at `path`. It replaces that file.
#[unsafe(no_mangle)]
pub extern "C" fn tw_recorder_to_file(
    runtime: Runtime,
    path: Str,
    recorder: Option<&mut tw_handle>,
) -> tw_result {
    runtime.make(recorder, "recorder", |_| {
        let path = path.required("path")?;
        let file = File::create(path).map_err(|error| unwritable(path, &error.into()))?;
        let mut writer = Writer::new(file);
        // So that the file is a recording even if no tick comes.
        writer.flush().map_err(|error| unwritable(path, &error))?;
        Ok(Storage::File { writer, path: path.into() }.into())
    })
}

/// Makes a recorder, for tw_watch, that keeps each agent's last `ticks` ticks for tw_recorder_save.
#[unsafe(no_mangle)]
pub extern "C" fn tw_recorder_ring(
    runtime: Runtime,
    ticks: usize,
    recorder: Option<&mut tw_handle>,
) -> tw_result {
    runtime.make(recorder, "recorder", |_| match ticks {
        0 => Err(Error::argument("a ring keeps at least one tick")),
        _ => Ok(Storage::Ring(Recording::with_limit(ticks)).into()),
    })
}

/// Numbers the ticks that follow. Without this, the number rises whenever an agent comes round
/// again. Going back replaces the later ticks, as in a rollback.
#[unsafe(no_mangle)]
pub extern "C" fn tw_recorder_set_tick(
    runtime: Runtime,
    recorder: tw_handle,
    tick: u64,
) -> tw_result {
    runtime.run(|runtime| {
        with_recorder(runtime, recorder, |recorder, _| {
            recorder.set_tick(tick);
            Ok(())
        })
    })
}

/// The ticks that a ring keeps, as the bytes of a `.twr` file.
#[unsafe(no_mangle)]
pub extern "C" fn tw_recorder_save(
    runtime: Runtime,
    recorder: tw_handle,
    recording: Option<&mut tw_bytes>,
) -> tw_result {
    runtime.run(|runtime| {
        let out = required(recording, "recording")?;
        let mut bytes = Vec::new();
        with_recorder(runtime, recorder, |recorder, _| match recorder.sink() {
            Storage::Ring(ring) => {
                ring.write(&mut bytes).map_err(|it| unwritable("the recording", &it))
            }
            Storage::File { .. } => Err(Error::argument("this recorder writes to a file")),
        })?;
        *out = runtime.give("recorder_save", |arena| tw_bytes::keep(arena, &bytes));
        Ok(())
    })
}

/// Makes sure that all is written. A tick never fails for its recorder, so this tells of what has
/// stopped the recording. It gives TW_ERROR_BUSY if ticks were left out since the last call.
#[unsafe(no_mangle)]
pub extern "C" fn tw_recorder_flush(runtime: Runtime, recorder: tw_handle) -> tw_result {
    runtime.run(|runtime| {
        with_recorder(runtime, recorder, |recorder, missed| {
            let flushed = recorder.sink_mut().flush();
            if let Some(error) = recorder.error().or(flushed.as_ref().err()) {
                return Err(match recorder.sink() {
                    Storage::File { path, .. } => unwritable(path, error),
                    Storage::Ring(_) => unwritable("the recording", error),
                });
            }
            match missed.swap(0, Ordering::Relaxed) {
                0 => Ok(()),
                missed => {
                    let message = format!("ticks that ran during another are left out: {missed}");
                    Err(Error::new(TW_ERROR_BUSY, message))
                }
            }
        })
    })
}

fn with_recorder(
    runtime: &tw_runtime,
    recorder: tw_handle,
    work: impl FnOnce(&mut Recorder<Storage>, &AtomicU64) -> Result,
) -> Result {
    let watcher = runtime.objects.watcher(recorder, "a recorder")?;
    let Watcher::Recorder(shared) = &*watcher else {
        return Err(wrong_kind(watcher.kind(), "a recorder"));
    };
    let mut recorder = try_lock(&shared.recorder).ok_or_else(|| busy("recorder"))?;
    work(&mut recorder, &shared.missed)
}

fn unwritable(path: &str, error: &RecordError) -> Error {
    Error::new(TW_ERROR_IO, format!("cannot write `{path}`: {error}"))
}

impl From<Storage> for Object {
    fn from(storage: Storage) -> Self {
        let recorder = Mutex::new(Recorder::new(&Catalog::new(), storage));
        let shared = Box::new(SharedRecorder { recorder, missed: AtomicU64::new(0) });
        Self::Watcher(Arc::new(Watcher::Recorder(shared)))
    }
}

impl Sink for Storage {
    fn put(&mut self, entry: Entry) -> std::result::Result<(), RecordError> {
        match self {
            Self::File { writer, .. } => writer.put(entry),
            Self::Ring(ring) => ring.put(entry),
        }
    }

    fn flush(&mut self) -> std::result::Result<(), RecordError> {
        match self {
            Self::File { writer, .. } => writer.flush(),
            Self::Ring(_) => Ok(()),
        }
    }
}
