//! Godot's input, as egui's events.

use std::collections::HashMap;

use egui::{
    Event, ImeEvent, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, TouchPhase, Vec2,
};
use godot::classes::Os;
use godot::global::{Key as GodotKey, KeyModifierMask, MouseButton};
use godot::obj::EngineBitfield;
use godot::prelude::*;

/// What has happened since the last frame.
#[derive(Default)]
pub struct Input {
    events: Vec<Event>,
    modifiers: Modifiers,
    /// Which key each press was taken for, since its release does not say what it typed.
    held_keys: HashMap<GodotKey, Key>,
    is_composing: bool,
}

impl Input {
    pub fn push(&mut self, event: Event) {
        self.events.push(event);
    }

    pub fn take(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub fn is_empty(&self) -> bool {
        self.events.is_empty()
    }

    pub fn modifiers(&self) -> Modifiers {
        self.modifiers
    }

    pub fn set_modifiers(&mut self, mask: u64) {
        let holds = |modifier: KeyModifierMask| mask & modifier.ord() != 0;
        let ctrl = holds(KeyModifierMask::CTRL);
        let mac_cmd = cfg!(target_vendor = "apple") && holds(KeyModifierMask::META);
        let modifiers = Modifiers {
            alt: holds(KeyModifierMask::ALT),
            ctrl,
            shift: holds(KeyModifierMask::SHIFT),
            mac_cmd,
            command: if cfg!(target_vendor = "apple") { mac_cmd } else { ctrl },
        };
        if std::mem::replace(&mut self.modifiers, modifiers) != modifiers {
            self.push(Event::ModifiersChanged(modifiers));
        }
    }

    /// `factor` is how far a wheel has turned, or zero where that is not known.
    pub fn mouse_button(&mut self, button: MouseButton, pressed: bool, pos: Pos2, factor: f32) {
        let notches = if factor > 0.0 { factor } else { 1.0 };
        let button = match button {
            MouseButton::LEFT => PointerButton::Primary,
            MouseButton::RIGHT => PointerButton::Secondary,
            MouseButton::MIDDLE => PointerButton::Middle,
            MouseButton::WHEEL_UP if pressed => return self.scroll(Vec2::DOWN * notches),
            MouseButton::WHEEL_DOWN if pressed => return self.scroll(Vec2::UP * notches),
            MouseButton::WHEEL_LEFT if pressed => return self.scroll(Vec2::RIGHT * notches),
            MouseButton::WHEEL_RIGHT if pressed => return self.scroll(Vec2::LEFT * notches),
            _ => return,
        };
        self.push(Event::PointerButton { pos, button, pressed, modifiers: self.modifiers });
    }

    /// `delta` is how many lines the content moves.
    pub fn scroll(&mut self, delta: Vec2) {
        let unit = MouseWheelUnit::Line;
        let modifiers = self.modifiers;
        self.push(Event::MouseWheel { unit, delta, phase: TouchPhase::Move, modifiers });
    }

    /// Gives the key that egui knows it as, if it does.
    pub fn press_key(&mut self, code: GodotKey, letter: Option<char>) -> Option<Key> {
        let letter = letter.filter(|it| !it.is_control());
        let typed = letter.and_then(|it| Key::from_name(&it.to_string()));
        // An input method sends letters without a key.
        let key = typed.or_else(|| key_of(code)).filter(|_| code != GodotKey::NONE);
        // Windows reports AltGr as Ctrl and Alt, and that types no plain letter.
        let is_alt_gr = self.modifiers.alt && !letter.is_some_and(|it| it.is_ascii_alphabetic());
        let is_command = self.modifiers.mac_cmd || self.modifiers.ctrl && !is_alt_gr;
        if let Some(key) = key {
            self.held_keys.insert(code, key);
            self.push_key(key, true);
        }
        match letter.filter(|_| !is_command).map(String::from) {
            Some(text) if std::mem::take(&mut self.is_composing) => {
                self.push(Event::Ime(ImeEvent::Commit(text)));
            }
            Some(text) => self.push(Event::Text(text)),
            None => {}
        }
        key
    }

    pub fn release_key(&mut self, code: GodotKey) {
        if let Some(key) = self.held_keys.remove(&code) {
            self.push_key(key, false);
        }
    }

    fn push_key(&mut self, key: Key, pressed: bool) {
        let modifiers = self.modifiers;
        self.push(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers });
    }

    /// Shows what an input method has so far. Its result comes as letters.
    pub fn compose(&mut self, text: String, active: std::ops::Range<usize>) {
        let was_composing = std::mem::replace(&mut self.is_composing, !text.is_empty());
        if was_composing || self.is_composing {
            let active_range_chars = self.is_composing.then_some(active);
            self.push(Event::Ime(ImeEvent::Preedit { text, active_range_chars }));
        }
    }
}

fn key_of(code: GodotKey) -> Option<Key> {
    match u8::try_from(code.ord()) {
        Ok(ascii) => Key::from_name(&char::from(ascii).to_string()),
        Err(_) if code == GodotKey::KP_ENTER => Some(Key::Enter),
        Err(_) if code == GodotKey::BACKTAB => Some(Key::Tab),
        Err(_) => Key::from_name(&Os::singleton().get_keycode_string(code).to_string()),
    }
}

/// Whether a key is one of editing. Passed on, it would move Godot's focus, or undo, delete or
/// duplicate something in a scene that is out of sight.
pub fn is_for_editing(key: Key, held: Modifiers) -> bool {
    use Key::*;
    match key {
        ArrowDown | ArrowLeft | ArrowRight | ArrowUp | Home | End | PageUp | PageDown => true,
        Backspace | Delete | F2 => true,
        Tab | Enter => !held.command && !held.alt,
        A | D | Y | Z => held.command,
        _ => false,
    }
}
