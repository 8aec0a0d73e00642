//! Messages in Godot's output, at the place in a `.tw` file that they are about.

use godot::global::{PrintLevel, PrintRecord, PrintSource, print_custom, printerr};
use godot::prelude::*;
use tickwood::{Diagnostic, LoadError, Severity};

use crate::settings;

/// `res://a.tw:3:5: what is wrong; what to do`
pub fn describe(diagnostic: &Diagnostic) -> String {
    let place = diagnostic.place().map(|(source, span)| {
        let (line, column) = source.position(span.start);
        format!("{}:{line}:{column}: ", source.name())
    });
    let help = diagnostic.help().map(|help| format!("; {help}"));
    format!("{}{}{}", place.unwrap_or_default(), diagnostic.message(), help.unwrap_or_default())
}

pub fn diagnostic(diagnostic: &Diagnostic) {
    let level = match diagnostic.severity() {
        Severity::Error => PrintLevel::Error,
        _ => PrintLevel::Warn,
    };
    let (file, line) = match diagnostic.place() {
        Some((source, span)) => (source.name(), source.position(span.start).0 as u32),
        None => ("", 0),
    };
    print(level, &describe(diagnostic), file, line);
}

pub fn load_error(error: &LoadError) {
    error.diagnostics().iter().for_each(diagnostic);
    // The editor lists a game's errors only in its Debugger, where a failed reload is easily missed.
    if settings::is_debugged() {
        error.diagnostics().iter().for_each(|it| printerr(&[describe(it).to_variant()]));
    }
}

pub fn error(message: &str) {
    print(PrintLevel::Error, message, "", 0);
}

pub fn warning(message: &str) {
    print(PrintLevel::Warn, message, "", 0);
}

fn print(level: PrintLevel, message: &str, file: &str, line: u32) {
    let source = Some(PrintSource { function: "Tickwood", file, line });
    print_custom(PrintRecord { level, message, rationale: None, source, editor_notify: false });
}
