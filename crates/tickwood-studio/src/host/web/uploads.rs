//! Reads the files and folders that the user picks, or drops on the page.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use js_sys::{Array, Promise, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    DragEvent, File, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry,
    HtmlInputElement,
};

use super::element;
use crate::host::{is_left_out, is_tree_file};

/// Files that were handed over together, since one may use another.
pub struct Upload {
    /// The name of the folder that they came in.
    pub folder: Option<String>,
    /// By their paths within that.
    pub files: BTreeMap<String, Vec<u8>>,
}

/// What has been read, or why it could not be.
pub type Inbox = Rc<RefCell<Vec<Result<Upload, String>>>>;

/// A file of a folder, under a path that begins with the folder's name.
struct Member {
    path: String,
    file: File,
}

/// Shows the browser's picker, with one attribute such as `multiple` set.
pub fn pick(attribute: &str, picked: impl AsyncFnOnce(Vec<File>) + 'static) {
    let Ok(input) = element::<HtmlInputElement>("input") else { return };
    input.set_type("file");
    let _ = input.set_attribute(attribute, "");
    let picker = input.clone();
    let changed = Closure::once_into_js(move || {
        let files = (0..).map_while(|index| picker.files()?.get(index)).collect();
        spawn_local(async move { picked(files).await });
    });
    input.set_onchange(Some(changed.unchecked_ref()));
    input.click();
}

pub fn pick_files(inbox: Inbox) {
    pick("multiple", async move |files| {
        let upload = read_loose(files).await;
        inbox.borrow_mut().push(upload);
    });
}

pub fn pick_folder(inbox: Inbox) {
    pick("webkitdirectory", async move |files: Vec<File>| {
        let member = |file: File| {
            let path = Reflect::get(&file, &"webkitRelativePath".into()).ok()?.as_string()?;
            Some(Member { path, file })
        };
        let upload = read_folder(files.into_iter().filter_map(member).collect()).await;
        inbox.borrow_mut().push(upload);
    });
}

/// Listens ahead of eframe, which cannot look into a folder.
pub fn accept_drops(inbox: Inbox) {
    let dropped = Closure::<dyn Fn(_)>::new(move |event: DragEvent| {
        let Some(items) = event.data_transfer().map(|it| it.items()) else { return };
        let mut folders = Vec::new();
        let mut files = Vec::new();
        for item in (0..items.length()).filter_map(|index| items.get(index)) {
            match item.webkit_get_as_entry().ok().flatten().filter(|it| it.is_directory()) {
                Some(folder) => folders.push(folder),
                None => files.extend(item.get_as_file().ok().flatten()),
            }
        }
        let inbox = inbox.clone();
        spawn_local(async move {
            for folder in folders {
                let upload = read_dropped(folder).await;
                inbox.borrow_mut().push(upload);
            }
            let upload = read_loose(files).await;
            inbox.borrow_mut().push(upload);
        });
    });
    if let Some(window) = web_sys::window() {
        let dropped = dropped.into_js_value();
        let _ =
            window.add_event_listener_with_callback_and_bool("drop", dropped.unchecked_ref(), true);
    }
}

pub async fn bytes_of(file: &File) -> Result<Vec<u8>, String> {
    let buffer = JsFuture::from(file.array_buffer()).await;
    let buffer = buffer.map_err(|_| format!("The browser could not read {}.", file.name()))?;
    Ok(Uint8Array::new(&buffer).to_vec())
}

async fn read_loose(picked: Vec<File>) -> Result<Upload, String> {
    let mut files = BTreeMap::new();
    for file in picked {
        if files.insert(file.name(), bytes_of(&file).await?).is_some() {
            return Err(format!("Two files are named {}. Open their folder.", file.name()));
        }
    }
    Ok(Upload { folder: None, files })
}

async fn read_folder(members: Vec<Member>) -> Result<Upload, String> {
    let mut upload = Upload { folder: None, files: BTreeMap::new() };
    for member in members {
        let Some((folder, path)) = member.path.split_once('/') else { continue };
        if is_tree_file(path) && !path.split('/').any(is_left_out) {
            upload.folder = Some(folder.into());
            upload.files.insert(path.into(), bytes_of(&member.file).await?);
        }
    }
    if upload.files.is_empty() { Err("That folder has no .tw file.".into()) } else { Ok(upload) }
}

async fn read_dropped(folder: FileSystemEntry) -> Result<Upload, String> {
    let refusal = format!("The browser could not look into {}. Use Open folder.", folder.name());
    read_folder(members_of(folder).await.map_err(|_| refusal)?).await
}

async fn members_of(folder: FileSystemEntry) -> Result<Vec<Member>, JsValue> {
    let mut members = Vec::new();
    let mut pending = vec![folder];
    while let Some(entry) = pending.pop() {
        if entry.is_directory() {
            let children = children_of(entry.unchecked_ref()).await?;
            pending.extend(children.into_iter().filter(|child| !is_left_out(&child.name())));
        } else if is_tree_file(&entry.name()) {
            let entry: &FileSystemFileEntry = entry.unchecked_ref();
            let file =
                Promise::new(&mut |ok, failed| entry.file_with_callback_and_callback(&ok, &failed));
            let file = JsFuture::from(file).await?.unchecked_into();
            members.push(Member { path: entry.full_path().trim_start_matches('/').into(), file });
        }
    }
    Ok(members)
}

async fn children_of(folder: &FileSystemDirectoryEntry) -> Result<Vec<FileSystemEntry>, JsValue> {
    let reader = folder.create_reader();
    let mut children = Vec::new();
    // They come in batches, and the last is empty.
    loop {
        let batch = Promise::new(&mut |ok, failed| {
            if let Err(error) = reader.read_entries_with_callback_and_callback(&ok, &failed) {
                let _ = failed.call1(&JsValue::NULL, &error);
            }
        });
        let batch = Array::from(&JsFuture::from(batch).await?);
        if batch.length() == 0 {
            return Ok(children);
        }
        children.extend(batch.iter().map(JsCast::unchecked_into));
    }
}
