//! Files and drafts in a browser: uploads, downloads and local storage.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, File, HtmlAnchorElement, HtmlInputElement, Storage, Url};

use super::file_name;

const DRAFTS: &str = "tickwood.draft.";

/// The name of each file that the user has handed over, with its bytes if they could be read.
type Inbox = Rc<RefCell<Vec<(String, Option<Vec<u8>>)>>>;

pub struct Host {
    /// All that was opened or saved, by name, so that files can use each other.
    files: HashMap<String, Vec<u8>>,
    inbox: Inbox,
    /// Keeps this page's drafts apart from those of other pages.
    page: u64,
}

impl Host {
    pub fn new() -> Self {
        let page = js_sys::Date::now() as u64;
        Self { files: HashMap::new(), inbox: Inbox::default(), page }
    }

    pub fn locate(&self, path: &str) -> String {
        file_name(path).into()
    }

    pub fn exists(&self, path: &str) -> bool {
        self.files.contains_key(file_name(path))
    }

    pub fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        let found = self.files.get(file_name(path)).cloned();
        found.ok_or_else(|| "the page has not been given that file; open it here".into())
    }

    pub fn write(&mut self, path: &str, bytes: &[u8]) -> Result<(), String> {
        download(file_name(path), bytes).map_err(|_| "the browser refused the download")?;
        self.files.insert(file_name(path).into(), bytes.into());
        Ok(())
    }

    /// Shows the browser's file picker. What is picked comes through [`Self::arrivals`].
    pub fn pick(&self, context: &egui::Context) {
        let Ok(input) = element::<HtmlInputElement>("input") else { return };
        input.set_type("file");
        input.set_multiple(true);
        let picker = input.clone();
        let inbox = self.inbox.clone();
        let context = context.clone();
        let picked = Closure::once_into_js(move || {
            let files = (0..).map_while(|index| picker.files()?.get(index));
            fetch(files.collect(), inbox, context);
        });
        input.set_onchange(Some(picked.unchecked_ref()));
        input.click();
    }

    /// The names of the files that were picked or dropped since the last call.
    pub fn arrivals(&mut self, context: &egui::Context) -> Vec<String> {
        let dropped: Vec<_> = context.input(|input| {
            input.raw.dropped_files.iter().filter_map(|file| file.web_file().cloned()).collect()
        });
        if !dropped.is_empty() {
            fetch(dropped, self.inbox.clone(), context.clone());
        }
        let keep = |(name, bytes): (String, Option<Vec<u8>>)| {
            self.files.extend(bytes.map(|bytes| (name.clone(), bytes)));
            name
        };
        self.inbox.take().into_iter().map(keep).collect()
    }

    pub fn keep_draft(&mut self, number: u64, text: &str) -> Result<String, String> {
        let key = format!("{DRAFTS}{}.{number}", self.page);
        let stored = storage().and_then(|storage| storage.set_item(&key, text).ok());
        stored.map(|()| key).ok_or_else(|| "the browser's storage is full or turned off".into())
    }

    pub fn remove_draft(&mut self, key: &str) {
        // One that stays is only offered once more.
        let _ = storage().map(|storage| storage.remove_item(key));
    }

    pub fn abandoned_drafts(&self) -> Vec<(String, String)> {
        let Some(storage) = storage() else { return Vec::new() };
        let keys = (0..).map_while(|index| storage.key(index).ok()?);
        let drafts = keys.filter(|key| key.starts_with(DRAFTS));
        drafts.filter_map(|key| Some((key.clone(), storage.get_item(&key).ok()??))).collect()
    }
}

fn storage() -> Option<Storage> {
    web_sys::window()?.local_storage().ok()?
}

fn element<T: JsCast>(tag: &str) -> Result<T, JsValue> {
    let document = web_sys::window().and_then(|window| window.document());
    Ok(document.ok_or(JsValue::NULL)?.create_element(tag)?.unchecked_into())
}

fn download(name: &str, bytes: &[u8]) -> Result<(), JsValue> {
    let blob = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes)))?;
    let link: HtmlAnchorElement = element("a")?;
    link.set_href(&Url::create_object_url_with_blob(&blob)?);
    link.set_download(name);
    link.click();
    Url::revoke_object_url(&link.href())
}

/// Hands the files over together, since one may use another.
fn fetch(files: Vec<File>, inbox: Inbox, context: egui::Context) {
    wasm_bindgen_futures::spawn_local(async move {
        let mut read = Vec::new();
        for file in files {
            let buffer = wasm_bindgen_futures::JsFuture::from(file.array_buffer()).await;
            read.push((file.name(), buffer.ok().map(|it| Uint8Array::new(&it).to_vec())));
        }
        inbox.borrow_mut().extend(read);
        context.request_repaint();
    });
}
