//! What a crate promises in its `Cargo.toml`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use serde::Deserialize;

use crate::Listing;

/// The parts of `cargo metadata` that matter here.
#[derive(Deserialize)]
pub struct Workspace {
    pub target_directory: PathBuf,
    packages: Vec<Package>,
}

#[derive(Deserialize)]
pub struct Package {
    pub name: String,
    /// The registries that it may go to. `None` is any.
    publish: Option<Vec<String>>,
    targets: Vec<Target>,
    features: BTreeMap<String, Vec<String>>,
    dependencies: Vec<Dependency>,
}

#[derive(Deserialize)]
struct Target {
    kind: Vec<String>,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
    req: String,
    /// `None` unless it is for tests or build scripts.
    kind: Option<String>,
    path: Option<PathBuf>,
    rename: Option<String>,
}

impl Workspace {
    pub fn load() -> Result<Self> {
        let output = Command::new(env!("CARGO"))
            .args(["metadata", "--no-deps", "--format-version=1"])
            .current_dir(env!("CARGO_MANIFEST_DIR"))
            .output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(serde_json::from_slice(&output.stdout)?)
    }

    pub fn published_libraries(&self) -> impl Iterator<Item = &Package> {
        self.packages.iter().filter(|package| {
            let mut kinds = package.targets.iter().flat_map(|target| &target.kind);
            package.publish != Some(Vec::new()) && kinds.any(|kind| kind == "lib")
        })
    }
}

impl Package {
    pub fn crate_name(&self) -> String {
        self.name.replace('-', "_")
    }

    /// Its features, and the version of each dependency whose types `api` names.
    pub fn promises(&self, api: &Listing) -> Listing {
        let name = self.crate_name();
        let mut promises = Listing::new();
        // Two underscores mark a feature for Tickwood's own crates.
        let is_public = |it: &String| self.features.contains_key(it) && !it.starts_with("__");
        for (feature, enables) in self.features.iter().filter(|(it, _)| is_public(it)) {
            promises.insert(format!("{name} feature {feature}: exists"));
            for other in enables.iter().filter(|it| is_public(it)) {
                promises.insert(format!("{name} feature {feature}: enables {other}"));
            }
        }
        for dependency in self.dependencies.iter().filter(|it| it.is_from_a_registry()) {
            let prefix = format!("{}::", dependency.name.replace('-', "_"));
            if api.iter().any(|line| line.contains(&prefix)) {
                let key = dependency.rename.as_ref().unwrap_or(&dependency.name);
                promises.insert(format!("{name} dependency {key}: {}", dependency.series()));
            }
        }
        promises
    }
}

impl Dependency {
    fn is_from_a_registry(&self) -> bool {
        self.kind.is_none() && self.path.is_none()
    }

    /// What compatible versions share: `1` of `^1.2`, and `0.36` of `^0.36.2`.
    fn series(&self) -> String {
        let numbers: Vec<_> = self.req.trim_start_matches('^').split('.').collect();
        let zeros = numbers.iter().take_while(|number| **number == "0").count();
        numbers[..numbers.len().min(zeros + 1)].join(".")
    }
}
