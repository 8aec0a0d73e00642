//! What the studio remembers whichever project is open.

use serde::{Deserialize, Serialize};

use crate::host::Host;

/// Ends in the version of the format, so that no release overwrites another's.
const KEY: &str = "preferences-1";
const MOST_RECENT: usize = 8;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    #[serde(flatten)]
    pub looks: Looks,
    /// The project that was last worked in. With none, that was loose files.
    pub project: Option<String>,
    /// Folders, the latest first.
    pub recent: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Looks {
    /// `None` follows the system.
    pub dark: Option<bool>,
    pub zoom: f32,
    pub shows_files: bool,
}

impl Default for Looks {
    fn default() -> Self {
        Self { dark: None, zoom: 1.0, shows_files: true }
    }
}

impl Preferences {
    pub fn read(host: &Host) -> Self {
        let text = host.store.setting(KEY).unwrap_or_default();
        serde_json::from_str(&text).unwrap_or_default()
    }

    /// Changes what is stored now, which another window may have written.
    pub fn change(host: &mut Host, change: impl FnOnce(&mut Self)) -> Result<(), String> {
        let before = Self::read(host);
        let mut after = before.clone();
        change(&mut after);
        if after == before {
            return Ok(());
        }
        let text = serde_json::to_string(&after).map_err(|error| error.to_string())?;
        host.store.set_setting(KEY, &text)
    }

    pub fn set_project(&mut self, project: Option<&str>) {
        self.project = project.map(str::to_owned);
        if let Some(folder) = project {
            self.recent.retain(|other| other != folder);
            self.recent.insert(0, folder.into());
            self.recent.truncate(MOST_RECENT);
        }
    }
}
