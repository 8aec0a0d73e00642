//! The web page: its canvas, its title, its keys, and the question before it closes.

use std::cell::RefCell;
use std::rc::Rc;

use tickwood_studio::Studio;
use tickwood_worlds::Settings;
use wasm_bindgen::prelude::*;
use web_sys::{BeforeUnloadEvent, Document, Event, KeyboardEvent, Window};

/// The keys that the studio uses and a browser would act on too, as a `KeyboardEvent` names them.
/// Ctrl+R and Ctrl+F5 still reload the page.
const PLAIN_KEYS: [&str; 5] = ["F1", "F2", "F5", "F9", "F10"];
const COMMAND_KEYS: [&str; 8] = ["b", "d", "e", "f", "o", "s", "y", "z"];

struct Page {
    /// Shared with the listeners that run when the page goes.
    studio: Rc<RefCell<Studio>>,
    document: Document,
    /// Whether the address ends in `?report`, for tests that drive the mouse.
    reports: bool,
}

impl eframe::App for Page {
    fn raw_input_hook(&mut self, _: &egui::Context, input: &mut egui::RawInput) {
        self.studio.borrow_mut().note_input(input);
    }

    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        self.studio.borrow_mut().work_while_hidden(context);
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let mut studio = self.studio.borrow_mut();
        studio.ui(ui);
        if self.document.title() != studio.title() {
            self.document.set_title(studio.title());
        }
        if self.reports {
            let report = studio.report(ui.ctx());
            let _ = js_sys::Reflect::set(&self.document, &"report".into(), &report.into());
        }
    }
}

pub fn studio() {
    let Some((window, document)) =
        web_sys::window().and_then(|it| Some((it.clone(), it.document()?)))
    else {
        return;
    };
    wasm_bindgen_futures::spawn_local(async move {
        let note = document.get_element_by_id("note");
        match (start(window, document).await, note) {
            (Ok(()), Some(note)) => note.remove(),
            (Err(error), Some(note)) => {
                let why = error.as_string().unwrap_or_else(|| format!("{error:?}"));
                note.set_text_content(Some(&format!("The studio could not start: {why}")));
            }
            (_, None) => {}
        }
    });
}

async fn start(window: Window, document: Document) -> Result<(), JsValue> {
    let canvas =
        document.get_element_by_id("studio").ok_or("the page has no canvas")?.dyn_into()?;
    let mut studio = Studio::new(Settings::new(1));
    if !studio.resume() {
        studio.run_colony()?;
    }
    let studio = Rc::new(RefCell::new(studio));
    listen(&window, "keydown", |event| claim(event.unchecked_ref()))?;
    for name in ["beforeunload", "pagehide"] {
        let studio = studio.clone();
        listen(&window, name, move |event| before_leaving(&studio, &event))?;
    }
    let page = Page { studio, document, reports: window.location().search()? == "?report" };
    let create: eframe::AppCreator = Box::new(|_| Ok(Box::new(page)));
    eframe::WebRunner::new().start(canvas, eframe::WebOptions::default(), create).await
}

/// Listens ahead of eframe, which stops the events that reach its canvas.
fn listen(window: &Window, name: &str, listener: impl Fn(Event) + 'static) -> Result<(), JsValue> {
    let listener = Closure::<dyn Fn(_)>::new(listener).into_js_value();
    window.add_event_listener_with_callback_and_bool(name, listener.unchecked_ref(), true)
}

fn claim(event: &KeyboardEvent) {
    let mut key = event.key();
    // On a Cyrillic or Greek keyboard, shortcuts go by the key's place.
    if !key.is_ascii() {
        key = event.code().trim_start_matches("Key").into();
    }
    let has_command = event.ctrl_key() || event.meta_key();
    let claimed = if has_command { &COMMAND_KEYS[..] } else { &PLAIN_KEYS };
    // Windows reports AltGr, which types letters, as Ctrl with Alt.
    if !event.alt_key() && claimed.iter().any(|it| it.eq_ignore_ascii_case(&key)) {
        event.prevent_default();
    }
}

/// Stores the last keystrokes, and has the browser ask if there is unsaved work.
fn before_leaving(studio: &RefCell<Studio>, event: &Event) {
    // A download that the studio starts in mid-frame can send this event too.
    let Ok(mut studio) = studio.try_borrow_mut() else { return };
    studio.store_work();
    if event.has_type::<BeforeUnloadEvent>() && studio.has_unsaved_work() {
        event.prevent_default();
    }
}
