//! Tuning a constant: the edit of its file, and the way from there to what runs.

use tickwood::Value;
use tickwood::document::Item;

use super::Session;
use crate::files::{Files, TabId};
use crate::sources::Edits;

impl Session {
    pub(super) fn tune(
        &mut self,
        files: &mut Files,
        name: &str,
        value: &Value,
        continues: bool,
    ) -> Result<(), String> {
        let closed = "its file is closed";
        let main = self.roles[self.focus].tab.ok_or(closed)?;
        // Where the used file cannot be opened, the main one gets an override.
        let id = open_declaring_file(files, main, name).unwrap_or(main);
        let tab = files.get_mut(id).ok_or(closed)?;
        tab.editor.tune(name, value, continues)?;
        tab.catch_up();
        files.load_used();
        if self.source.edits() == Edits::WhenSent {
            // What is sent is what is in view.
            self.turn_to(files, self.focus);
            self.send(files);
        }
        Ok(())
    }
}

/// The tab of the used file whose declaration of the constant is in effect. The view stays.
fn open_declaring_file(files: &mut Files, main: TabId, name: &str) -> Option<TabId> {
    let main = files.get(main).filter(|tab| tab.path.is_some())?;
    let document = main.editor.document().ok()?;
    let item =
        document.items_in_effect().find(|it| matches!(it, Item::Const(it) if it.name == name))?;
    let file =
        document.used.iter().find(|file| file.items.iter().any(|it| std::ptr::eq(it, item)))?;
    let path = file.source.as_ref()?.name().to_owned();
    if let Some(open) = files.at(&path) {
        return Some(open.id);
    }
    let shown = files.active().id;
    let opened = files.open_path(&path).ok();
    if files.get(shown).is_some() {
        files.show(shown);
    }
    opened
}
