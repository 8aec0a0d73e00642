//! Whether what is in view is what runs, and sending it to a game.
//!
//! The answer always comes from comparing texts with those that the source says it runs, and never
//! from remembering what was sent.

use std::sync::Arc;

use egui::{RichText, Ui};
use tickwood::program::Program;
use tickwood::{Document, Source};

use super::Session;
use crate::files::{Files, TabId, first_message};
use crate::host::file_name;
use crate::look;
use crate::sources::{Edits, Verdict};

/// The files in view as they are formatted, the main one first, or why they do not load.
type Texts = Result<Vec<String>, String>;

pub(super) struct Comparison {
    subject: Subject,
    running: Option<Arc<Program>>,
    texts: Texts,
    /// The names of the files that differ from those that run.
    differing: Vec<String>,
}

/// The tab in view and the main file that it belongs to, each with its revision.
#[derive(Clone, Copy, PartialEq)]
struct Subject {
    shown: (TabId, u64),
    main: (TabId, u64),
}

/// An edit that was sent to a game.
pub(super) struct Sent {
    main: TabId,
    texts: Texts,
    /// Whether it differed from what the game ran.
    is_edit: bool,
    answer: Option<Result<(), String>>,
}

enum Tone {
    Good,
    Warning,
    Plain,
}

impl Session {
    /// "Send to game", and a few words on how the file in view stands to what runs.
    pub(super) fn comparison_ui(&mut self, ui: &mut Ui, files: &mut Files) {
        self.compare(files);
        if self.source.edits() == Edits::WhenSent && self.roles[self.focus].own.is_some() {
            let (main, _) = self.subject(files).main;
            let main = files.get(main).unwrap_or(files.active()).title();
            let tip = format!("Run {main} in the game, with its files as they stand here");
            if ui.button("Send to game").on_hover_text(tip).clicked() {
                self.send(files);
            }
        }
        let (text, tone) = self.words(files);
        let color = match tone {
            Tone::Good => look::good(ui),
            Tone::Warning => ui.visuals().warn_fg_color,
            Tone::Plain => ui.visuals().weak_text_color(),
        };
        ui.add_space(4.0);
        ui.add(egui::Label::new(RichText::new(text).color(color)).truncate());
    }

    fn words(&self, files: &Files) -> (String, Tone) {
        let role = &self.roles[self.focus];
        let Some(comparison) = &self.comparison else { return (String::new(), Tone::Plain) };
        let sent = role.sent.as_ref().filter(|sent| sent.texts == comparison.texts);
        let answer = sent.and_then(|sent| sent.answer.as_ref());
        let is_included = self.includes(files, self.focus, files.active());
        let is_same = comparison.differing.is_empty();
        let is_typing = files.active().editor.typed().is_some();
        let source = match self.source.edits() {
            _ if self.game().is_some() => "the game",
            Edits::Never => "the recording",
            _ => "what runs",
        };
        let refusal = answer.and_then(|it| it.as_ref().err()).filter(|_| !is_same);
        let refusal = refusal.or(role.refusal.as_ref().filter(|_| is_included));
        if self.game().is_some() && self.source.edits() == Edits::Never {
            ("No game is connected".into(), Tone::Plain)
        } else if self.source.is_waiting(self.focus) {
            ("Waiting for the game…".into(), Tone::Plain)
        } else if let Some(why) = refusal {
            let runs = comparison.running.is_some();
            let lead = if runs { "The old behavior runs on" } else { "Nothing runs yet" };
            (format!("{lead}: {why}"), Tone::Warning)
        } else if comparison.running.is_none() {
            (format!("Cannot be compared with {source}"), Tone::Warning)
        } else if !is_included {
            (format!("This file is no part of {source}"), Tone::Warning)
        } else if !is_same {
            (differences(&comparison.differing, files.active().title(), source), Tone::Warning)
        } else if is_typing {
            ("What you are typing is not applied yet".into(), Tone::Plain)
        } else if role.is_edited || sent.is_some_and(|it| it.is_edit && it.answer == Some(Ok(()))) {
            ("Edit applied".into(), Tone::Good)
        } else {
            (format!("Same as {source}"), Tone::Good)
        }
    }

    /// The main file that was last sent to a game, which the next game may not have.
    pub(super) fn last_sent(&self, role: usize) -> Option<TabId> {
        self.roles[role].sent.as_ref().map(|sent| sent.main)
    }

    /// The next game has had no edit, even if it runs the same text.
    pub(super) fn forget_sent_edits(&mut self) {
        for sent in self.roles.iter_mut().filter_map(|role| role.sent.as_mut()) {
            sent.is_edit = false;
        }
    }

    /// A file that is no part of the role, or of what was last sent, stands for itself.
    fn subject(&self, files: &Files) -> Subject {
        let shown = files.active();
        let main = self.roles[self.focus].tab.and_then(|id| files.get(id));
        let main = main.filter(|_| self.includes(files, self.focus, shown));
        let sent = self.last_sent(self.focus).and_then(|id| files.get(id));
        let is_shown = |file: &Document| name_of(file) == shown.name;
        let sent =
            sent.filter(|tab| tab.editor.document().is_ok_and(|it| it.files().any(is_shown)));
        let main = main.or(sent).unwrap_or(shown);
        let [shown, main] = [shown, main].map(|tab| (tab.id, tab.editor.revision()));
        Subject { shown, main }
    }

    /// The behavior that the user is looking at a part of.
    fn document_in_view(&self, files: &Files) -> Result<Document, String> {
        let shown = files.active();
        let (main, _) = self.subject(files).main;
        let main = files.get(main).unwrap_or(shown);
        let mut document = files.load(main).map_err(|error| first_message(&error))?;
        let is_loaded = document.files().any(|file| name_of(file) == shown.name);
        let is_alike = |file: &&mut Document| file_name(name_of(file)) == shown.title();
        if !is_loaded
            && self.is_copy_of_used(self.focus, main, shown)
            && let Some(file) = document.used.iter_mut().find(is_alike)
        {
            let source = Source::new(name_of(file), shown.editor.text());
            *file = Document::parse(&source).map_err(|error| first_message(&error))?;
        }
        Ok(document)
    }

    fn compare(&mut self, files: &Files) {
        let subject = self.subject(files);
        let running = self.source.program(self.focus, self.transport.past_tick());
        let is_fresh = |known: &Comparison| {
            known.subject == subject
                && known.running.as_ref().map(Arc::as_ptr) == running.map(Arc::as_ptr)
        };
        if self.comparison.as_ref().is_some_and(is_fresh) {
            return;
        }
        let document = self.document_in_view(files);
        let differing = match (&document, running) {
            (Ok(document), Some(program)) => differing_files(document, program.document()),
            _ => vec![files.active().title().into()],
        };
        let texts = document.map(|it| it.files().map(Document::to_string).collect());
        self.comparison = Some(Comparison { subject, running: running.cloned(), texts, differing });
    }

    pub(super) fn send(&mut self, files: &mut Files) {
        files.active_mut().editor.commit_typing();
        files.load_used();
        self.compare(files);
        let Some(comparison) = &self.comparison else { return };
        let sent = self.document_in_view(files).and_then(|it| self.source.apply(self.focus, &it));
        let (main, _) = comparison.subject.main;
        self.roles[self.focus].sent = Some(Sent {
            main,
            texts: comparison.texts.clone(),
            is_edit: !comparison.differing.is_empty(),
            answer: sent.err().map(Err),
        });
    }

    pub(super) fn take_verdict(&mut self, files: &mut Files, Verdict { role, result }: Verdict) {
        let Some(sent) = &mut self.roles[role].sent else { return };
        let taken = result.is_ok().then_some(sent.main);
        sent.answer = Some(result);
        taken.into_iter().for_each(|tab| self.bind_own(files, role, tab));
    }
}

fn name_of(file: &Document) -> &str {
    file.source.as_ref().map_or("", Source::name)
}

/// The two sides may have other folders and other white space.
fn differing_files(mine: &Document, running: &Document) -> Vec<String> {
    let used: Vec<_> = running.used.iter().map(Document::to_string).collect();
    let main = Some(mine).filter(|mine| mine.to_string() != running.to_string());
    let others = mine.used.iter().filter(|file| !used.contains(&file.to_string()));
    main.into_iter().chain(others).map(|file| file_name(name_of(file)).into()).collect()
}

fn differences(names: &[String], shown: &str, source: &str) -> String {
    match names {
        [name] if name == shown => format!("Differs from {source}"),
        [name] => format!("{name} differs from {source}"),
        _ => format!("{} files differ from {source}: {}", names.len(), names.join(", ")),
    }
}
