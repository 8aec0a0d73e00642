//! Changes a constant for a host whose user tunes it.

use tickwood::Value;
use tickwood::document::{Expr, Item};

use crate::edit::{Edit, Way};
use crate::needs::copied;
use crate::values::written;
use crate::{Editor, ItemRef};

impl Editor {
    /// Writes a constant's value into the text. One that a used file declares gets an `override`.
    ///
    /// A change that `continues` the last one, as in a drag, shares its step of undo. The error is
    /// a sentence for the user.
    #[doc(hidden)]
    pub fn tune(&mut self, name: &str, value: &Value, continues: bool) -> Result<(), String> {
        self.commit_typing();
        if self.document().is_err() {
            return Err(format!("{} has a syntax error", self.name()));
        }
        let tuned = self.tuned.take();
        if continues && tuned.as_deref() == Some(self.text()) {
            self.change(|buffer| buffer.travel(Way::Back)).map_err(|why| why.to_string())?;
        }
        let outline = self.buffer.outline();
        let reference = ItemRef::Constant(name.into());
        let Some(Item::Const(old)) = outline.item(&reference) else {
            return Err(format!("{} has no constant \"{name}\"", self.name()));
        };
        let mut new = old.clone();
        new.value = written(value);
        self.buffer.evaluate(&new.value, &new.ty)?;
        let edit = match outline.used_file_of(&reference) {
            Some(_) => Edit::AddItem(copied(&Item::Const(new), true)),
            None => Edit::SetItem(Item::Const(new)),
        };
        let before = self.text().to_owned();
        self.apply(&edit).map_err(|why| why.to_string())?;
        self.tuned = (self.text() != before).then(|| self.text().into());
        let is_constant = |name: &str| outline.item(&ItemRef::Constant(name.into())).is_some();
        if old.value.walk().filter_map(Expr::as_name).any(is_constant) {
            self.notify(format!("`{name}` was `{}`. Undo brings that back.", old.value));
        }
        Ok(())
    }
}
