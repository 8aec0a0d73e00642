//! The user's files in a browser. `.tw` files live in its local storage, which all tabs share as
//! windows share a disk. They come in as uploads and go out as downloads.

mod fonts;
mod store;
mod uploads;

use std::collections::{BTreeSet, HashMap};
use std::io::{Cursor, Write};

use js_sys::{Array, Uint8Array};
use tickwood::syntax::join_path;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, HtmlAnchorElement, Storage, Url};

use self::store::Store;
use self::uploads::{Inbox, Upload};
use super::{Listing, below, file_name, inside, is_tree_file};
use crate::files::text_of;

/// Begins the key of each file. Its path follows.
const FILES: &str = "tickwood.file-1.";
/// The folder of the files that came without one.
const LOOSE_FILES: &str = "Files";
const NO_ROOM: &str = "the browser's storage is full or turned off";

/// Differs once a file has been written to.
pub type Stamp = Vec<u8>;

pub struct Host {
    pub store: Store,
    /// Files that last as long as the page: recordings, imports, and what the storage has no room for.
    passing: HashMap<String, Vec<u8>>,
    inbox: Inbox,
}

impl Host {
    pub fn new() -> Self {
        let inbox = Inbox::default();
        uploads::accept_drops(inbox.clone());
        Self { store: Store::new(), passing: HashMap::new(), inbox }
    }

    pub fn locate(&self, path: &str) -> String {
        if path.contains('/') || self.is_folder(path) {
            join_path("", path)
        } else {
            inside(LOOSE_FILES, path)
        }
    }

    pub fn exists(&self, path: &str) -> bool {
        self.read(path).is_ok()
    }

    pub fn is_folder(&self, path: &str) -> bool {
        self.paths().iter().any(|file| below(path, file).is_some())
    }

    pub fn stamp(&self, path: &str) -> Option<Stamp> {
        self.read(path).ok()
    }

    fn paths(&self) -> BTreeSet<String> {
        let stored = keys(FILES).into_iter().map(|key| key[FILES.len()..].to_owned());
        stored.chain(self.passing.keys().cloned()).collect()
    }

    pub fn list(&self, folder: &str) -> Listing {
        let is_listed = |path: &String| below(folder, path).is_some() && is_tree_file(path);
        let paths: Vec<_> = self.paths().into_iter().filter(is_listed).collect();
        Listing { visited: paths.len(), paths, is_cut_short: false }
    }

    /// The outermost folders that have a `.tw` file.
    pub fn folders(&self) -> BTreeSet<String> {
        let files = self.paths().into_iter().filter(|path| is_tree_file(path));
        files.filter_map(|path| Some(path.split_once('/')?.0.to_owned())).collect()
    }

    pub fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        let stored = get(&format!("{FILES}{path}")).map(String::into_bytes);
        let found = stored.or_else(|| self.passing.get(path).cloned());
        found.ok_or_else(|| "the page has not been given that file; open its folder".into())
    }

    pub fn write(&mut self, path: &str, bytes: &[u8]) -> Result<(), String> {
        let text = text_of(path, bytes).map_err(|_| "it is not text")?;
        set(&format!("{FILES}{path}"), &text)
    }

    /// Hands a file to the user.
    pub fn export(&mut self, path: &str, bytes: &[u8]) -> Result<(), String> {
        download(file_name(path), bytes).map_err(|_| "the browser refused the download".into())
    }

    /// Hands the user a folder's `.tw` files in one archive, since a download has no path.
    pub fn export_folder(&mut self, folder: &str) -> Result<String, String> {
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for path in self.list(folder).paths {
            let options = zip::write::SimpleFileOptions::default();
            archive.start_file(&path, options).map_err(|error| error.to_string())?;
            archive.write_all(&self.read(&path)?).map_err(|error| error.to_string())?;
        }
        let bytes = archive.finish().map_err(|error| error.to_string())?.into_inner();
        let name = format!("{folder}.zip");
        self.export(&name, &bytes).map(|()| name)
    }

    /// A folder here is only the beginning of its files' paths.
    pub fn make_folder(&mut self, _: &str) -> Result<(), String> {
        Ok(())
    }

    pub fn rename(&mut self, from: &str, to: &str) -> Result<(), String> {
        self.write(to, &self.read(from)?)?;
        self.remove(from)
    }

    pub fn remove(&mut self, path: &str) -> Result<(), String> {
        self.passing.remove(path);
        remove(&format!("{FILES}{path}"));
        Ok(())
    }

    /// Shows the browser's picker. What is picked comes through [`Self::arrivals`].
    pub fn pick_files(&self) {
        uploads::pick_files(self.inbox.clone());
    }

    pub fn pick_folder(&self) {
        uploads::pick_folder(self.inbox.clone());
    }

    pub fn pick_fonts(&self, context: &egui::Context) {
        fonts::pick(context.clone(), self.inbox.clone());
    }

    /// Installs the fonts that the user last picked.
    pub fn recall_fonts(&self, context: &egui::Context) {
        fonts::recall(context.clone());
    }

    /// The paths of the files and folders that were picked or dropped since the last call.
    pub fn arrivals(&mut self, _: &egui::Context) -> Vec<Result<String, String>> {
        let mut arrivals = Vec::new();
        for upload in self.inbox.take() {
            match upload {
                Ok(upload) => self.take_in(upload, &mut arrivals),
                Err(why) => arrivals.push(Err(why)),
            }
        }
        arrivals
    }

    /// Puts an upload in the first folder of its name where it replaces nothing.
    fn take_in(&mut self, upload: Upload, arrivals: &mut Vec<Result<String, String>>) {
        let name = upload.folder.as_deref().unwrap_or(LOOSE_FILES);
        let mut folder = name.to_owned();
        for number in 2.. {
            if self.has_room_for(&upload, &folder) {
                break;
            }
            folder = format!("{name} {number}");
        }
        let mut refusal = None;
        for (name, bytes) in upload.files {
            let path = inside(&folder, &name);
            let is_kept = is_tree_file(&path) && text_of(&path, &bytes).is_ok();
            let written = is_kept.then(|| self.write(&path, &bytes));
            if written != Some(Ok(())) {
                self.passing.insert(path.clone(), bytes);
            }
            refusal = refusal.or(written.and_then(Result::err));
            if upload.folder.is_none() {
                arrivals.push(Ok(path));
            }
        }
        if upload.folder.is_some() {
            arrivals.push(Ok(folder));
        }
        let warning = |why| Err(format!("The files stay only while this page is open: {why}"));
        arrivals.extend(refusal.map(warning));
    }

    /// Loose files can join others. A folder is only the same one if it has the same files.
    fn has_room_for(&self, upload: &Upload, folder: &str) -> bool {
        let keeps = |(name, bytes): (&String, &Vec<u8>)| {
            self.read(&inside(folder, name)).ok().is_none_or(|there| there == *bytes)
        };
        let is_uploaded =
            |path: &String| below(folder, path).is_some_and(|it| upload.files.contains_key(it));
        upload.files.iter().all(keeps)
            && (upload.folder.is_none() || self.list(folder).paths.iter().all(is_uploaded))
    }
}

fn storage() -> Option<Storage> {
    web_sys::window()?.local_storage().ok()?
}

fn get(key: &str) -> Option<String> {
    storage()?.get_item(key).ok()?
}

fn set(key: &str, text: &str) -> Result<(), String> {
    storage().and_then(|storage| storage.set_item(key, text).ok()).ok_or_else(|| NO_ROOM.into())
}

fn remove(key: &str) {
    let _ = storage().map(|storage| storage.remove_item(key));
}

/// The keys that begin with `prefix`.
fn keys(prefix: &str) -> BTreeSet<String> {
    let Some(storage) = storage() else { return BTreeSet::new() };
    let keys = (0..).map_while(|index| storage.key(index).ok()?);
    keys.filter(|key| key.starts_with(prefix)).collect()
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
