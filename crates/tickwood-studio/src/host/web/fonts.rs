//! The fonts that the user picks. They are too large for local storage, so IndexedDB keeps them.

use egui::{Context, FontData};
use idb::builder::{DatabaseBuilder, ObjectStoreBuilder};
use idb::{Database, TransactionMode};
use js_sys::Uint8Array;
use skrifa::FontRef;
use skrifa::raw::TableProvider;
use web_sys::File;

use super::uploads::{self, Inbox, bytes_of};

const FONTS: &str = "fonts";

pub fn pick(context: Context, inbox: Inbox) {
    uploads::pick("multiple", async move |files| {
        if let Err(why) = adopt(&context, files).await {
            inbox.borrow_mut().push(Err(why));
        }
    });
}

pub fn recall(context: Context) {
    wasm_bindgen_futures::spawn_local(async move {
        // Without storage there is nothing to recall.
        install(&context, stored().await.unwrap_or_default());
    });
}

async fn adopt(context: &Context, files: Vec<File>) -> Result<(), String> {
    let mut fonts = Vec::new();
    for file in files {
        let bytes = bytes_of(&file).await?;
        if !is_font(&bytes) {
            return Err(format!("{} is not a .ttf, .otf or .ttc font.", file.name()));
        }
        fonts.push(bytes);
    }
    let kept = keep(&fonts).await;
    install(context, fonts);
    kept.map_err(|error| format!("The font is used only while this page is open: {error}"))
}

/// egui panics on anything else.
fn is_font(bytes: &[u8]) -> bool {
    let Ok(font) = FontRef::from_index(bytes, 0) else { return false };
    font.cmap().is_ok() && font.head().is_ok_and(|head| head.units_per_em() > 0)
}

fn install(context: &Context, fonts: Vec<Vec<u8>>) {
    crate::fonts::install(context, fonts.into_iter().map(FontData::from_owned));
}

async fn database() -> Result<Database, idb::Error> {
    let fonts = ObjectStoreBuilder::new(FONTS).auto_increment(true);
    DatabaseBuilder::new("tickwood").version(1).add_object_store(fonts).build().await
}

async fn keep(fonts: &[Vec<u8>]) -> Result<(), idb::Error> {
    let transaction = database().await?.transaction(&[FONTS], TransactionMode::ReadWrite)?;
    let store = transaction.object_store(FONTS)?;
    store.clear()?.await?;
    for font in fonts {
        store.add(&Uint8Array::from(&font[..]), None)?.await?;
    }
    transaction.commit()?.await.map(drop)
}

async fn stored() -> Result<Vec<Vec<u8>>, idb::Error> {
    let transaction = database().await?.transaction(&[FONTS], TransactionMode::ReadOnly)?;
    let fonts = transaction.object_store(FONTS)?.get_all(None, None)?.await?;
    Ok(fonts.iter().map(|font| Uint8Array::new(font).to_vec()).collect())
}
