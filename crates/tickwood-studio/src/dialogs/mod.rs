//! Questions that must be answered before anything else.

#[cfg_attr(not(target_arch = "wasm32"), path = "asking/desktop.rs")]
#[cfg_attr(target_arch = "wasm32", path = "asking/web.rs")]
mod asking;
mod name;
#[cfg(not(target_arch = "wasm32"))]
mod picker;

use egui::{Align, Context, Key, Layout, Modal, TextEdit, Ui, vec2};

use self::name::NameField;
pub(crate) use self::name::Naming;
use crate::actions::Action;
use crate::files::TabId;
use crate::host::{ELSEWHERE, file_name};
use crate::{Studio, listed, look};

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
    /// The window is about to be closed.
    Quit,
    Address(String),
    Name(NameField),
    Delete {
        path: String,
        /// The files that use it.
        users: Vec<String>,
    },
    #[cfg(target_arch = "wasm32")]
    RemoveProject,
    #[cfg(not(target_arch = "wasm32"))]
    Pick(picker::Picker),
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
        self.errand.take_if(|_| action.is_none());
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
                ui.heading(format!("{} has changed {ELSEWHERE}", file_name(path)));
                ui.label(
                    "It was written to after you opened it. Overwriting it loses that change.",
                );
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
            Dialog::Quit => self.ask_to_quit(ui),
            Dialog::Address(address) => ask_address(ui, address),
            Dialog::Name(field) => field.ui(ui, &self.files),
            Dialog::Delete { path, users } => self.confirm_deletion(ui, path, users),
            #[cfg(target_arch = "wasm32")]
            Dialog::RemoveProject => {
                ui.heading(format!("Remove {} from this browser?", self.files.root()?));
                ui.label(
                    "What you have not downloaded is lost. Files on your disk stay as they are.",
                );
                buttons(ui, [("Cancel", None), ("Remove it", Some(Action::RemoveProject))])
            }
            #[cfg(not(target_arch = "wasm32"))]
            Dialog::Pick(picker) => picker.ui(ui),
        }
    }

    fn ask_to_quit(&self, ui: &mut Ui) -> Answer {
        let labels: Vec<_> = self.files.unsaved().map(|tab| self.files.label(tab)).collect();
        let save = if let [only] = labels[..] {
            ui.heading(format!("Save {only}?"));
            ui.label("Its changes are lost if you close it without saving.");
            "Save it"
        } else {
            ui.heading(format!("Save {} files?", labels.len()));
            ui.label(format!("The changes to {} are lost if you do not.", listed(&labels)));
            "Save all"
        };
        let leave = Some(Action::Leave);
        buttons(ui, [(save, Some(Action::SaveAll)), ("Cancel", None), ("Don't save", leave)])
    }

    fn confirm_deletion(&self, ui: &mut Ui, path: &str, users: &[String]) -> Answer {
        ui.heading(format!("Delete {}?", self.files.shortened(path)));
        let users: Vec<_> = users.iter().map(|user| self.files.shortened(user)).collect();
        if users.is_empty() {
            ui.label("No other file of the project uses it.");
        } else {
            let warning = format!("{} will not load without it.", listed(&users));
            ui.colored_label(ui.visuals().warn_fg_color, warning);
        }
        if self.files.at(path).is_some_and(|tab| tab.is_unsaved()) {
            ui.colored_label(ui.visuals().warn_fg_color, "Its unsaved changes go with it.");
        }
        buttons(ui, [("Cancel", None), ("Delete it", Some(Action::Delete(path.into())))])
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
fn buttons<T, const N: usize>(ui: &mut Ui, answers: [(&str, T); N]) -> Option<T> {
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
