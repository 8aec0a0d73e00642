//! Drafts and settings in the browser's storage, which all of the studio's tabs share.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use js_sys::{Array, Promise, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::{get, keys, remove, set};
use crate::host::DraftFile;

/// A draft's key is this, the name of its page, a dot and one more word.
const DRAFTS: &str = "tickwood.draft.";
const SETTINGS: &str = "tickwood.setting.";

// web-sys has Web Locks only behind its flag for unstable interfaces.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "locks"], js_name = request)]
    fn request_lock(name: &str, holder: &JsValue) -> Result<Promise, JsValue>;

    #[wasm_bindgen(catch, js_namespace = ["navigator", "locks"], js_name = query)]
    fn query_locks() -> Result<Promise, JsValue>;
}

pub struct Store {
    /// The key of this page's draft.
    own: String,
    /// The keys of the drafts whose locks nobody held when the browser last answered.
    abandoned: Rc<RefCell<BTreeSet<String>>>,
}

impl Store {
    pub fn new() -> Self {
        let chance = (js_sys::Math::random() * 1e9) as u32;
        let own = format!("{DRAFTS}{}-{chance}.all", js_sys::Date::now());
        // The promise is never kept, so the lock is held until the page is gone.
        let holder = Closure::once_into_js(|| Promise::new(&mut |_, _| {}));
        let _ = request_lock(owner(&own), &holder);
        let mut store = Self { own, abandoned: Rc::default() };
        store.abandoned_drafts();
        store
    }

    pub fn setting(&self, key: &str) -> Option<String> {
        get(&format!("{SETTINGS}{key}"))
    }

    pub fn set_setting(&mut self, key: &str, text: &str) -> Result<(), String> {
        set(&format!("{SETTINGS}{key}"), text)
    }

    /// Replaces this page's draft.
    pub fn keep_draft(&mut self, text: &str) -> Result<(), String> {
        set(&self.own, text)
    }

    pub fn has_draft(&self) -> bool {
        get(&self.own).is_some()
    }

    /// Removes this page's draft.
    pub fn drop_draft(&mut self) {
        remove(&self.own);
    }

    pub fn remove_abandoned(&mut self, key: &str) {
        remove(key);
    }

    /// The drafts of the pages that were gone at the previous call.
    pub fn abandoned_drafts(&mut self) -> Vec<DraftFile> {
        // Keys before locks: a page that starts in between has no draft in this list.
        let mut others = keys(DRAFTS);
        others.remove(&self.own);
        let abandoned = self.abandoned.clone();
        spawn_local(async move {
            // A page that is served without HTTPS has no locks.
            let held = held_locks().await.unwrap_or_default();
            others.retain(|key| !held.contains(owner(key)));
            abandoned.replace(others);
        });
        let read = |key: &String| {
            Some(DraftFile { owner: owner(key).into(), key: key.clone(), text: get(key)? })
        };
        self.abandoned.borrow().iter().filter_map(read).collect()
    }
}

/// The name of the lock that guards a draft.
fn owner(key: &str) -> &str {
    key.rsplit_once('.').map_or(key, |(owner, _)| owner)
}

async fn held_locks() -> Result<BTreeSet<String>, JsValue> {
    let state = JsFuture::from(query_locks()?).await?;
    let held = Array::from(&Reflect::get(&state, &"held".into())?);
    let name = |lock| Reflect::get(&lock, &"name".into()).ok()?.as_string();
    Ok(held.iter().filter_map(name).collect())
}
