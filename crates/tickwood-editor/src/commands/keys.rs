//! The keyboard.

use egui::{Context, Event, Key, KeyboardShortcut, Modifiers, Ui, Vec2};

use super::list::{ALT, CTRL, Command, PLAIN};
use crate::Editor;
use crate::needs::Needs;

/// Second keys for some commands.
const ALIASES: &[(Modifiers, Key, Command)] = &[
    (CTRL, Key::Y, Command::Redo),
    (PLAIN, Key::Backspace, Command::Delete),
    (PLAIN, Key::Equals, Command::ZoomIn),
    (Modifiers::SHIFT, Key::Plus, Command::ZoomIn),
    (PLAIN, Key::B, Command::Breakpoint),
    (ALT, Key::ArrowLeft, Command::Earlier),
    (ALT, Key::ArrowRight, Command::Later),
];

const ARROWS: [(Key, Vec2); 4] = [
    (Key::ArrowUp, Vec2::UP),
    (Key::ArrowDown, Vec2::DOWN),
    (Key::ArrowLeft, Vec2::LEFT),
    (Key::ArrowRight, Vec2::RIGHT),
];

fn command(key: Key, held: Modifiers) -> Option<Command> {
    let main = Command::ALL.iter().filter_map(|&command| Some((command.shortcut()?, command)));
    let more = ALIASES.iter().map(|&(held, key, it)| (KeyboardShortcut::new(held, key), it));
    let pressed = |it: &KeyboardShortcut| it.logical_key == key && held.matches_exact(it.modifiers);
    main.chain(more).find(|(shortcut, _)| pressed(shortcut)).map(|(_, command)| command)
}

/// Whether this is the press of a key that also brings a text event.
fn is_character(event: &Event) -> bool {
    let Event::Key { key, modifiers, pressed: true, .. } = event else { return false };
    let is_arrow = ARROWS.iter().any(|(arrow, _)| arrow == key);
    let is_printed = *key == Key::Space || !is_arrow && key.symbol_or_name().chars().count() == 1;
    is_printed && !modifiers.command && !modifiers.alt
}

/// Puts each key before its text, as on the desktop. A browser gives the text first.
fn put_keys_first(events: &mut [Event]) {
    let mut index = 0;
    while let Some(pair) = events.get_mut(index..index + 2) {
        if matches!(pair[0], Event::Text(_)) && is_character(&pair[1]) {
            pair.swap(0, 1);
        }
        let is_stroke = is_character(&pair[0]) && matches!(pair[1], Event::Text(_));
        index += if is_stroke { 2 } else { 1 };
    }
}

impl Editor {
    /// Acts on keys, and takes those that it used out of the input. Keys are the editor's while
    /// it was the last thing clicked, and no widget has the focus.
    pub(crate) fn keyboard(&mut self, ui: &Ui) {
        let context = ui.ctx().clone();
        if !ui.is_enabled() || !context.memory(|memory| memory.allows_interaction(ui.layer_id())) {
            return;
        }
        let focused = context.memory(|memory| memory.focused());
        let in_text = focused == Some(self.text_id());
        let mut events = ui.input_mut(|input| std::mem::take(&mut input.events));
        put_keys_first(&mut events);
        let mut unused = Vec::new();
        let mut commanded = false;
        for event in events {
            let after_letter = std::mem::take(&mut commanded);
            match &event {
                // The letter of a command must not land in the field that it opens.
                Event::Text(_) if after_letter => {}
                Event::Text(text) if focused.is_none() && self.panels.type_ahead(text) => {}
                Event::Paste(text) if in_text => unused.push(Event::Paste(Needs::strip(text))),
                _ if self.obey(&context, &event, focused.is_some(), in_text) => {
                    commanded = is_character(&event);
                    // Nor must letters that came before it, and meant nothing.
                    unused.retain(|event| focused.is_some() || !matches!(event, Event::Text(_)));
                }
                _ => unused.push(event),
            }
        }
        ui.input_mut(|input| input.events = unused);
    }

    /// Acts on one event, and says whether it was the editor's.
    fn obey(&mut self, context: &Context, event: &Event, focused: bool, in_text: bool) -> bool {
        // Escape has already taken the focus from a field by now.
        let typing = focused || self.panels.had_focus || self.inspector.wants_focus();
        let busy = self.panels.is_busy(context)
            || self.canvas.is_dragging()
            || self.uses.to_delete.is_some();
        let free = self.panels.active && !typing && !busy;
        let wanted = match event {
            Event::Copy if free => Some(Command::Copy),
            Event::Cut if free => Some(Command::Cut),
            Event::Paste(text) if free => {
                self.paste(text);
                return true;
            }
            &Event::Key { key, modifiers, pressed: true, .. } => {
                let arrow = ARROWS.iter().find(|(arrow, _)| *arrow == key && modifiers.is_none());
                if let Some(&(_, way)) = arrow.filter(|_| free) {
                    self.step(way);
                    return true;
                }
                command(key, modifiers).filter(|command| match command {
                    Command::Cut | Command::Copy | Command::Paste => false,
                    Command::Save => true,
                    Command::Find | Command::Text | Command::Help => self.panels.active,
                    Command::Undo | Command::Redo => free || in_text,
                    _ => free,
                })
            }
            _ => None,
        };
        match wanted {
            Some(command) if self.can(command) => self.run(context, command),
            // The text field has an undo of its own, which must never run.
            Some(Command::Undo | Command::Redo) if in_text => {}
            _ => return false,
        }
        true
    }
}
