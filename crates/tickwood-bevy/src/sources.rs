//! Puts an asset and the files that it uses together, as they load and change.

use std::collections::BTreeMap;

use bevy_asset::io::AssetReaderError;
use bevy_asset::{AssetId, AssetLoadError, AssetServer, Assets, Handle, LoadState};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use tickwood::document::Item;
use tickwood::{Diagnostic, Document, LoadError};

use crate::BehaviorAsset;
use crate::asset::asset_path;

#[derive(SystemParam)]
pub(crate) struct Files<'w> {
    pub assets: Res<'w, Assets<BehaviorAsset>>,
    server: Res<'w, AssetServer>,
}

impl Files<'_> {
    /// `None` while it is loading.
    fn get(&self, id: AssetId<BehaviorAsset>) -> Option<Result<&BehaviorAsset, Problem>> {
        match (self.assets.get(id), self.server.load_state(id)) {
            (Some(asset), _) => Some(Ok(asset)),
            (None, LoadState::Failed(error)) => Some(Err(Problem::of(&error))),
            (None, _) => None,
        }
    }

    fn load(&self, name: &str) -> Result<Handle<BehaviorAsset>, String> {
        match self.server.load(asset_path(name)?) {
            // That is how Bevy refuses a path.
            handle if handle == Handle::default() => Err("it is not among the assets".into()),
            handle => Ok(handle),
        }
    }
}

/// Why there is no document.
#[derive(Clone, PartialEq)]
pub(crate) enum Problem {
    /// A file is not well formed. Bevy has logged this.
    Syntax(LoadError),
    /// A file could not be read. Bevy has logged this.
    Unreadable(String),
    /// The files do not fit together, or do not fit the library.
    Invalid(LoadError),
}

impl Problem {
    pub fn of(error: &AssetLoadError) -> Self {
        match error {
            AssetLoadError::AssetLoaderError(failure)
                if let Some(error) = failure.error().downcast_ref::<LoadError>() =>
            {
                Self::Syntax(error.clone())
            }
            AssetLoadError::AssetReaderError(AssetReaderError::NotFound(_)) => {
                Self::Unreadable("there is no such file".into())
            }
            other => Self::Unreadable(other.to_string()),
        }
    }

    pub fn into_error(self, file: &str) -> LoadError {
        match self {
            Self::Syntax(error) | Self::Invalid(error) => error,
            Self::Unreadable(cause) => {
                Diagnostic::error("unreadable", format!("cannot read `{file}`: {cause}")).into()
            }
        }
    }
}

/// The files of one behavior. The main one is not held, so that it can unload.
pub(crate) struct Sources {
    pub asset: AssetId<BehaviorAsset>,
    used: BTreeMap<String, Handle<BehaviorAsset>>,
}

impl Sources {
    pub fn new(asset: AssetId<BehaviorAsset>) -> Self {
        Self { asset, used: BTreeMap::new() }
    }

    pub fn reads(&self, id: AssetId<BehaviorAsset>) -> bool {
        self.asset == id || self.used.values().any(|used| used.id() == id)
    }

    /// The whole document, or `None` while any file is loading.
    pub fn assemble(&mut self, files: &Files) -> Option<Result<Document, Problem>> {
        let main = match files.get(self.asset)? {
            Ok(main) => main,
            Err(problem) => return Some(Err(problem)),
        };
        // Asking the server again would retry a file that failed, and so on forever.
        let mut known = std::mem::take(&mut self.used);
        let document = main.document();
        let uses = document.items.iter().any(|item| matches!(item, Item::Use(_)));
        if !uses || !document.used.is_empty() {
            return Some(Ok(document.clone()));
        }
        let mut loading = false;
        let mut syntax = None;
        let whole = Document::load_with(&main.source(), |name| {
            let handle = known.remove(name).map_or_else(|| files.load(name), Ok)?;
            let found = files.get(handle.id());
            self.used.insert(name.into(), handle);
            match found {
                Some(Ok(used)) => return Ok(used.source().text().to_owned()),
                Some(Err(Problem::Unreadable(cause))) => return Err(cause),
                Some(Err(problem)) => syntax = Some(problem),
                None => loading = true,
            }
            Ok(String::new())
        });
        (!loading).then(|| syntax.map_or(whole.map_err(Problem::Invalid), Err))
    }
}
