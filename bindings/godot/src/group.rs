//! The agents that run one behavior with one actor script, and what they share.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::rc::{Rc, Weak};

use godot::classes::Script;
use godot::prelude::*;
use tickwood::{Report, Value};

use crate::behavior::{self, TickwoodBehavior};
use crate::leaves::{self, Compiled};
use crate::runner::Runner;
use crate::{files, output};

/// The `shared var`s of all agents of one behavior, whatever their scripts. One that nobody has
/// written is missing.
pub type SharedValues = RefCell<HashMap<String, Value>>;

pub struct Group {
    /// What the link calls it.
    pub name: String,
    /// The group ends with its resource, so it must not keep that alive.
    pub behavior: InstanceId,
    pub script: Option<Gd<Script>>,
    pub shared: Rc<SharedValues>,
    /// The last version that had no errors.
    compiled: RefCell<Option<Rc<Compiled>>>,
    /// The files that a change to would matter.
    pub paths: RefCell<Vec<String>>,
    members: RefCell<BTreeMap<u32, Weak<Runner>>>,
    joined: Cell<u32>,
}

impl Group {
    pub fn new(
        name: String,
        behavior: InstanceId,
        script: Option<Gd<Script>>,
        shared: Rc<SharedValues>,
    ) -> Self {
        Self {
            name,
            behavior,
            script,
            shared,
            compiled: RefCell::default(),
            paths: RefCell::default(),
            members: RefCell::default(),
            joined: Cell::new(0),
        }
    }

    pub fn compiled(&self) -> Option<Rc<Compiled>> {
        self.compiled.borrow().clone()
    }

    /// Gives the agent its number.
    pub fn join(&self, runner: &Rc<Runner>) -> u32 {
        let number = self.joined.replace(self.joined.get().wrapping_add(1));
        self.members.borrow_mut().insert(number, Rc::downgrade(runner));
        number
    }

    pub fn leave(&self, number: u32) {
        self.members.borrow_mut().remove(&number);
    }

    /// A copy, since scripts may add and free agents while it is gone through.
    pub fn members(&self) -> Vec<(u32, Rc<Runner>)> {
        let members = self.members.borrow();
        members.iter().filter_map(|(&number, runner)| Some((number, runner.upgrade()?))).collect()
    }

    /// Compiles the behavior as it is now. Errors are printed, and change nothing.
    pub fn reload(&self) {
        let Ok(resource) = Gd::<TickwoodBehavior>::try_from_instance_id(self.behavior) else {
            return;
        };
        let files::Loaded { document, mut paths } = files::load(&behavior::source(&resource));
        let compiled = document.and_then(|it| leaves::compile(&it, None, self.script.as_ref()));
        if compiled.is_err() {
            // A syntax error hides the files that would have been read after it.
            paths.extend(self.paths.take());
            paths.sort();
            paths.dedup();
        }
        self.paths.replace(paths);
        match compiled {
            Ok(compiled) => _ = self.replace(compiled),
            Err(error) => output::load_error(&error),
        }
    }

    pub fn replace(&self, compiled: Compiled) -> Report {
        self.compiled.replace(Some(Rc::new(compiled)));
        let mut sum = Report::default();
        for (_, runner) in self.members() {
            sum.merge(runner.reload().unwrap_or_default());
        }
        sum
    }
}
