//! Questions that must be answered before anything else.

#[cfg(not(target_arch = "wasm32"))]
mod picker;

use egui::{Align, Context, Key, Layout, Modal, TextEdit, Ui, vec2};

use crate::actions::Action;
use crate::files::TabId;
use crate::host::file_name;
use crate::{Studio, look};

/// What a file is written for.
#[derive(Clone, Copy)]
pub enum Purpose {
    Save(TabId),
    Picture,
    Recording,
}

pub enum Dialog {
    Error(String),
    /// What an import guessed or dropped.
    Imported(Vec<String>),
    /// The tab is about to be closed.
    Unsaved(TabId),
    /// Saving the tab would overwrite a change to the file at this path.
    Conflict(TabId, String),
    Address(String),
    /// Chooses a file to write or, without a purpose, to open.
    #[cfg(not(target_arch = "wasm32"))]
    Pick(picker::Picker, Option<Purpose>),
}

/// `None` while the dialog is open, then what is to be done, if anything.
type Answer = Option<Option<Action>>;

impl Purpose {
    fn extension(self) -> &'static str {
        match self {
            Self::Save(_) => "tw",
            Self::Picture => "svg",
            Self::Recording => "twr",
        }
    }
}

impl Dialog {
    pub fn address() -> Self {
        Self::Address(tickwood_link::DEFAULT_ADDRESS.into())
    }
}

impl Studio {
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn ask_to_open(&mut self, _: &Context) {
        self.dialog =
            Some(Dialog::Pick(picker::Picker::new(&self.files.active().name, None), None));
    }

    #[cfg(target_arch = "wasm32")]
    pub(crate) fn ask_to_open(&mut self, context: &Context) {
        self.files.host.pick(context);
    }

    /// Asks for the path to write to. A browser does its own asking.
    pub(crate) fn ask_where(&mut self, purpose: Purpose) -> Result<(), String> {
        let tab = if let Purpose::Save(id) = purpose { self.files.get(id) } else { None };
        let near = &tab.unwrap_or(self.files.active()).name;
        #[cfg(target_arch = "wasm32")]
        return self.write(purpose, &crate::host::with_extension(near, purpose.extension()));
        #[cfg(not(target_arch = "wasm32"))]
        {
            let picker = picker::Picker::new(near, Some(purpose.extension()));
            self.dialog = Some(Dialog::Pick(picker, Some(purpose)));
            Ok(())
        }
    }

    pub(crate) fn dialog_ui(&mut self, context: &Context) -> Option<Action> {
        let mut dialog = self.dialog.take()?;
        let frame = egui::Frame::popup(&context.global_style()).inner_margin(18).corner_radius(10);
        let id = egui::Id::new(("dialog", std::mem::discriminant(&dialog)));
        let modal = Modal::new(id).frame(frame).show(context, |ui| {
            ui.set_width(420.0);
            ui.spacing_mut().item_spacing = vec2(8.0, 10.0);
            ui.spacing_mut().button_padding.x = 12.0;
            self.question(ui, &mut dialog)
        });
        let dismissed = modal.should_close().then_some(None);
        let Some(action) = modal.inner.or(dismissed) else {
            self.dialog = Some(dialog);
            return None;
        };
        self.quitting &= action.is_some();
        action
    }

    fn question(&self, ui: &mut Ui, dialog: &mut Dialog) -> Answer {
        match dialog {
            Dialog::Error(text) => {
                ui.heading("That did not work");
                ui.label(&*text);
                buttons(ui, [("OK", None)])
            }
            Dialog::Imported(warnings) => {
                ui.heading("What the import guessed or dropped");
                egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
                    warnings.iter().for_each(|warning| _ = ui.label(crate::capitalized(warning)));
                });
                buttons(ui, [("OK", None)])
            }
            &mut Dialog::Unsaved(id) => {
                let Some(tab) = self.files.get(id) else { return Some(None) };
                ui.heading(format!("Save {}?", tab.title()));
                ui.label("Its changes are lost if you close it without saving.");
                let save = Some(Action::SaveAndClose(id));
                let discard = Some(Action::CloseUnsaved(id));
                buttons(ui, [("Save it", save), ("Cancel", None), ("Don't save", discard)])
            }
            Dialog::Conflict(id, path) => {
                ui.heading(format!("{} has changed on disk", file_name(path)));
                ui.label("Another program wrote to it after you opened it. Overwriting it loses that change.");
                let overwrite = Some(Action::Write(Purpose::Save(*id), path.clone()));
                buttons(
                    ui,
                    [
                        ("Save as…", Some(Action::SaveAs(*id))),
                        ("Cancel", None),
                        ("Overwrite", overwrite),
                    ],
                )
            }
            Dialog::Address(address) => ask_address(ui, address),
            #[cfg(not(target_arch = "wasm32"))]
            Dialog::Pick(picker, purpose) => {
                ui.heading(match purpose {
                    None => "Open a tree file or a recording",
                    Some(Purpose::Save(_)) => "Save as",
                    Some(Purpose::Picture) => "Export a picture",
                    Some(Purpose::Recording) => "Export the recorded ticks",
                });
                Some(match (picker.ui(ui)?, *purpose) {
                    (picker::Outcome::Canceled, _) => None,
                    (picker::Outcome::Picked(path), None) => Some(Action::OpenPath(path)),
                    (picker::Outcome::Picked(path), Some(it)) => Some(Action::Write(it, path)),
                })
            }
        }
    }
}

fn ask_address(ui: &mut Ui, address: &mut String) -> Answer {
    ui.heading("Connect to a running game");
    ui.label(
        "The address of its live link. For a game that wants a token, write ADDRESS?token=TOKEN.",
    );
    let field =
        ui.add(TextEdit::singleline(address).margin(vec2(8.0, 6.0)).desired_width(f32::INFINITY));
    look::name(&field, "Address");
    let connect = Some(Action::Connect(address.trim().into()));
    if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
        return Some(connect);
    } else if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    buttons(ui, [("Connect", connect), ("Cancel", None)])
}

/// A row of answers from the right, with the likeliest first. Enter gives that one.
fn buttons<const N: usize>(ui: &mut Ui, answers: [(&str, Option<Action>); N]) -> Answer {
    let mut answer = None;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for (index, (text, action)) in answers.into_iter().enumerate() {
                let button = if index == 0 { look::primary(ui, text) } else { ui.button(text) };
                if ui.memory(|memory| memory.focused().is_none()) {
                    button.request_focus();
                }
                if button.clicked() {
                    answer = Some(action);
                }
            }
        });
    });
    answer
}
