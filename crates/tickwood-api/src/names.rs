//! The paths by which users can name items, whichever private modules define them.

use std::collections::{BTreeSet, HashMap};

use rustdoc_types::{Crate, Id, Item, ItemEnum, Visibility};

use crate::{Listing, subject};

/// Stands for a type or trait that users cannot name, such as the one that seals a trait.
pub const PRIVATE: &str = "(private)";

/// One public name for each item of the workspace.
pub struct Names {
    crates: BTreeSet<String>,
    /// By the path of its definition, which is how other crates' JSON refers to it.
    public: HashMap<Vec<String>, String>,
}

impl Names {
    pub fn new(crates: &[Crate], released: &Listing) -> Self {
        // A released path comes first, so that a new re-export renames nothing.
        let released: BTreeSet<_> = released.iter().map(|line| subject(line)).collect();
        let rank = |path: &str| (!released.contains(path), path.matches("::").count());
        let mut public = HashMap::new();
        for docs in crates {
            let mut exports = Vec::from_iter(exports(docs));
            exports.sort_by_key(|(path, _)| rank(path));
            for (path, id) in exports {
                if let Some(summary) = docs.paths.get(&id).filter(|it| it.crate_id == 0) {
                    public.entry(summary.path.clone()).or_insert(path);
                }
            }
        }
        let crates = crates.iter().map(|docs| name(&docs.index[&docs.root]).into()).collect();
        Self { crates, public }
    }

    /// Other people's items go by their crate and name alone, since their modules change too.
    pub fn of(&self, docs: &Crate, id: Id) -> String {
        let Some(summary) = docs.paths.get(&id) else { return PRIVATE.into() };
        match (self.public.get(&summary.path), &summary.path[..]) {
            (Some(public), _) => public.clone(),
            (None, [owner, .., item]) if !self.crates.contains(owner) => format!("{owner}::{item}"),
            (None, [owner]) => owner.clone(),
            _ => PRIVATE.into(),
        }
    }
}

pub fn name(item: &Item) -> &str {
    item.name.as_deref().unwrap_or_default()
}

/// Every public path in the crate, with the item that it leads to. A function and a module can
/// share a path.
pub fn exports(docs: &Crate) -> BTreeSet<(String, Id)> {
    let mut found = BTreeSet::new();
    add_module(docs, docs.root, name(&docs.index[&docs.root]), &mut found);
    found
}

fn add_module(docs: &Crate, module: Id, prefix: &str, found: &mut BTreeSet<(String, Id)>) {
    let Some(ItemEnum::Module(module)) = docs.index.get(&module).map(|it| &it.inner) else {
        return;
    };
    let items = module.items.iter().map(|id| &docs.index[id]);
    for item in items.filter(|item| item.visibility == Visibility::Public) {
        let (name, id) = match &item.inner {
            ItemEnum::Use(import) => match import.id {
                Some(id) if import.is_glob => {
                    add_module(docs, id, prefix, found);
                    continue;
                }
                Some(id) => (import.name.as_str(), id),
                None => continue,
            },
            _ => (name(item), item.id),
        };
        let path = format!("{prefix}::{name}");
        add_module(docs, id, &path, found);
        found.insert((path, id));
    }
}
