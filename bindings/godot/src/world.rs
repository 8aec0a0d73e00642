//! All the groups of a running game, and the work that each frame brings.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;
use std::time::{Duration, Instant};

use godot::classes::{Engine, Os, Script};
use godot::prelude::*;

use crate::behavior::{self, TickwoodBehavior};
use crate::group::Group;
use crate::script::ErrorWatch;
use crate::{clock, files, link, manifests, output};

const LOOK_EVERY: Duration = Duration::from_millis(250);

thread_local! {
    /// It begins with the first agent. It is never borrowed while a script runs.
    static WORLD: RefCell<Option<World>> = const { RefCell::new(None) };
    static IS_CLOSED: Cell<bool> = const { Cell::new(false) };
}

struct World {
    /// By the ids of the behavior and the script.
    groups: BTreeMap<(InstanceId, Option<InstanceId>), Rc<Group>>,
    /// How many groups have been named after each file.
    names: HashMap<String, u32>,
    last_look: Instant,
    _errors: ErrorWatch,
}

/// The group for these two, which is compiled when it is first asked for.
pub fn group(resource: &Gd<TickwoodBehavior>, script: Option<Gd<Script>>) -> Option<Rc<Group>> {
    if IS_CLOSED.get() {
        return None;
    }
    if WORLD.with_borrow(Option::is_none) {
        let _errors = ErrorWatch::new();
        let last_look = Instant::now();
        WORLD.set(Some(World {
            groups: BTreeMap::new(),
            names: HashMap::new(),
            last_look,
            _errors,
        }));
        link::open();
    }
    let key = (resource.instance_id(), script.as_ref().map(Gd::instance_id));
    if let Some(known) = WORLD.with_borrow(|world| world.as_ref()?.groups.get(&key).cloned()) {
        return Some(known);
    }
    let group = WORLD.with_borrow_mut(|world| Some(world.as_mut()?.add(resource, script)))?;
    group.reload();
    Some(group)
}

impl World {
    fn add(&mut self, resource: &Gd<TickwoodBehavior>, script: Option<Gd<Script>>) -> Rc<Group> {
        let behavior = resource.instance_id();
        let sibling = self.groups.range((behavior, None)..).next();
        let sibling = sibling.filter(|(_, group)| group.behavior == behavior);
        let shared = sibling.map(|(_, group)| group.shared.clone()).unwrap_or_default();

        let path = GString::from(behavior::source(resource).name());
        let stem = path.get_file().get_basename().to_string();
        let count = self.names.entry(stem.clone()).or_default();
        *count += 1;
        let name = if *count == 1 { stem } else { format!("{stem}~{count}") };

        let key = (behavior, script.as_ref().map(Gd::instance_id));
        let group = Rc::new(Group::new(name, behavior, script, shared));
        self.groups.insert(key, group.clone());
        group
    }
}

pub fn tree() -> Option<Gd<SceneTree>> {
    Engine::singleton().get_main_loop()?.try_cast().ok()
}

pub fn groups() -> Vec<Rc<Group>> {
    let mut groups = WORLD.with_borrow(|world| {
        world.iter().flat_map(|world| world.groups.values().cloned()).collect::<Vec<_>>()
    });
    groups.retain(|group| group.behavior.lookup_validity());
    groups
}

pub fn reload_users_of(resource: &Gd<TickwoodBehavior>) {
    reload_users(&resource.get_path().to_string(), Some(resource.instance_id()));
}

fn reload_users(path: &str, behavior: Option<InstanceId>) {
    for group in groups() {
        let uses_it = group.paths.borrow().iter().any(|it| it == path);
        if uses_it || Some(group.behavior) == behavior {
            group.reload();
        }
    }
}

pub fn end_frame() {
    let is_due = WORLD.with_borrow_mut(|world| {
        let due = world.as_mut().filter(|world| world.last_look.elapsed() >= LOOK_EVERY);
        due.map(|world| world.last_look = Instant::now()).is_some()
    });
    link::follow_tree();
    clock::keep_running();
    if is_due {
        forget_unloaded();
        if Os::singleton().is_debug_build() {
            reload_changed_files();
        }
    }
}

fn forget_unloaded() {
    let unloaded: Vec<_> = WORLD.with_borrow_mut(|world| {
        let is_gone = |_: &_, group: &mut Rc<Group>| !group.behavior.lookup_validity();
        world.iter_mut().flat_map(|world| world.groups.extract_if(.., is_gone)).collect()
    });
    drop(unloaded);
}

fn reload_changed_files() {
    let paths: BTreeSet<String> =
        groups().iter().flat_map(|it| it.paths.borrow().clone()).collect();
    for path in paths {
        // A manifest's text does not come from its file.
        if manifests::script_path(&path).is_some() || !files::has_changed(&path) {
            continue;
        }
        match files::loaded(&path) {
            Some(mut resource) => match files::source_on_disk(&path) {
                Ok(source) => resource.set("text", &source.text().to_variant()),
                Err(error) => output::load_error(&error),
            },
            None => reload_users(&path, None),
        }
    }
}

pub fn close() {
    IS_CLOSED.set(true);
    link::close();
    drop(WORLD.take());
}
