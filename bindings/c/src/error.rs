//! Error codes, and the messages behind them.

use std::ptr;

use bumpalo::Bump;
use tickwood::{AccessError, Diagnostic, LoadError, SnapshotError};

use crate::pointers::Str;
use crate::runtime::Runtime;

/// TW_OK, or one of the TW_ERROR_ codes, which are negative. Later versions may add codes.
pub type tw_result = i32;

/// The function did its job.
pub const TW_OK: tw_result = 0;
/// A null pointer, a number out of range or an unknown constant.
pub const TW_ERROR_ARGUMENT: tw_result = -1;
/// A null, stale or wrongly typed handle, a despawned agent, or a tw_call that is over.
pub const TW_ERROR_HANDLE: tw_result = -2;
/// Text that is not UTF-8.
pub const TW_ERROR_UTF8: tw_result = -3;
/// The object is in another call, such as a tick.
pub const TW_ERROR_BUSY: tw_result = -4;
/// A document cannot be read, parsed or compiled.
pub const TW_ERROR_LOAD: tw_result = -5;
/// The behavior has no such variable, event or field.
pub const TW_ERROR_NAME: tw_result = -6;
/// A value does not fit its place.
pub const TW_ERROR_TYPE: tw_result = -7;
/// Too many events already wait for the agent.
pub const TW_ERROR_FULL: tw_result = -8;
/// A snapshot is cut short, changed or from a later release.
pub const TW_ERROR_SNAPSHOT: tw_result = -9;
/// A file cannot be written, or an address listened on.
pub const TW_ERROR_IO: tw_result = -10;
/// A callback gave an answer that it may not. That counted as failure, and the tick ran to its end.
pub const TW_ERROR_CALLBACK: tw_result = -11;
/// The program needs a newer library.
pub const TW_ERROR_VERSION: tw_result = -12;
/// A bug in Tickwood. Reset or free the agents that the call was about.
pub const TW_ERROR_INTERNAL: tw_result = -13;

/// One mistake in a document.
#[repr(C)]
pub struct tw_diagnostic {
    size: usize,
    /// NULL after the last.
    next: *const tw_diagnostic,
    /// Its kind, such as "unknown-node".
    code: Str<'static>,
    message: Str<'static>,
    /// How to mend it, or NULL.
    help: Str<'static>,
    /// NULL if it has no place.
    file: Str<'static>,
    /// From 1, or 0 if it is not known.
    line: u32,
    /// The same. It counts characters.
    column: u32,
}

/// Why a function failed.
#[repr(C)]
pub struct tw_error {
    size: usize,
    code: tw_result,
    /// All of it, ready to print.
    message: Str<'static>,
    /// With TW_ERROR_LOAD, the first of the mistakes. Otherwise NULL.
    diagnostics: *const tw_diagnostic,
}

/// The calling thread's last failure on this runtime, which lasts until its next. Never NULL.
#[unsafe(no_mangle)]
pub extern "C" fn tw_last_error(runtime: Runtime) -> *const tw_error {
    const NO_RUNTIME: &tw_error = &tw_error::plain(TW_ERROR_ARGUMENT, c"`runtime` is null");
    const NO_ERROR: &tw_error = &tw_error::plain(TW_OK, c"no error");
    match runtime.get() {
        Some(runtime) => runtime.last_error().unwrap_or(NO_ERROR),
        None => NO_RUNTIME,
    }
}

impl tw_error {
    const fn plain(code: tw_result, message: &'static std::ffi::CStr) -> Self {
        Self { size: size_of::<Self>(), code, message: Str::of(message), diagnostics: ptr::null() }
    }
}

impl tw_diagnostic {
    pub(crate) fn keep(arena: &Bump, diagnostic: &Diagnostic, next: *const Self) -> *const Self {
        let optional = |text: Option<&str>| text.map_or(Str::NULL, |it| Str::keep(arena, it));
        let place = diagnostic.place();
        let (line, column) = match place {
            Some((source, span)) if !source.text().is_empty() => source.position(span.start),
            _ => (0, 0),
        };
        arena.alloc(Self {
            size: size_of::<Self>(),
            next,
            code: Str::keep(arena, diagnostic.code()),
            message: Str::keep(arena, diagnostic.message()),
            help: optional(diagnostic.help()),
            file: optional(place.map(|(source, _)| source.name())),
            line: line as u32,
            column: column as u32,
        })
    }
}

pub(crate) type Result<T = ()> = std::result::Result<T, Error>;

pub(crate) struct Error {
    pub code: tw_result,
    message: String,
    diagnostics: Vec<Diagnostic>,
}

impl Error {
    #[cold]
    pub fn new(code: tw_result, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), diagnostics: Vec::new() }
    }

    pub fn argument(message: impl Into<String>) -> Self {
        Self::new(TW_ERROR_ARGUMENT, message)
    }

    pub fn message(&self) -> &str {
        &self.message
    }

    pub fn keep(&self, arena: &Bump) -> *const tw_error {
        let diagnostics = self.diagnostics.iter().rev();
        arena.alloc(tw_error {
            size: size_of::<tw_error>(),
            code: self.code,
            message: Str::keep(arena, &self.message),
            diagnostics: diagnostics
                .fold(ptr::null(), |next, it| tw_diagnostic::keep(arena, it, next)),
        })
    }
}

impl From<LoadError> for Error {
    fn from(error: LoadError) -> Self {
        let diagnostics = error.diagnostics().to_vec();
        Self { code: TW_ERROR_LOAD, message: error.to_string(), diagnostics }
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        LoadError::from(diagnostic).into()
    }
}

impl From<SnapshotError> for Error {
    fn from(error: SnapshotError) -> Self {
        Self::new(TW_ERROR_SNAPSHOT, error.to_string())
    }
}

impl From<AccessError> for Error {
    fn from(error: AccessError) -> Self {
        let code = match error {
            AccessError::StaleAgent => TW_ERROR_HANDLE,
            AccessError::UnknownVariable(_)
            | AccessError::UnknownEvent(_)
            | AccessError::UnknownField(_)
            | AccessError::NotShared(_) => TW_ERROR_NAME,
            AccessError::TooManyEvents => TW_ERROR_FULL,
            _ => TW_ERROR_TYPE,
        };
        Self::new(code, error.to_string())
    }
}
