//! Keeps a list once, however often ticks read it.

use std::collections::{HashMap, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tickwood::{List, Value};

use super::wire::same_items;
use super::{Step, Tick};

/// A shorter list is not worth looking up. Frozen, as is the next: a file's reader must remember
/// the lists that its writer did.
const LONG: usize = 4;
/// How many items the remembered lists may have together.
const MOST_ITEMS: usize = 1 << 18;

/// A list in a file.
#[derive(Serialize, Deserialize)]
pub(super) enum StoredList {
    New(List),
    /// The long list that was new after this many others.
    Known(u64),
}

/// The newest long lists, oldest first.
#[derive(Clone, Debug, Default)]
pub(super) struct RecentLists {
    lists: VecDeque<List>,
    /// How many came before the first.
    forgotten: u64,
    items: usize,
    by_digest: HashMap<u64, u64>,
}

impl RecentLists {
    /// Takes the lists out of these values, and leaves empty ones.
    pub fn store<'v>(&mut self, values: impl Iterator<Item = &'v mut Value>) -> Vec<StoredList> {
        // A loop reads the same list for each item, so it is first looked for by its address.
        // Holding it here keeps that address from being used again.
        let mut seen: HashMap<usize, (List, u64)> = HashMap::new();
        let mut stored = Vec::new();
        for list in lists_in(values).map(std::mem::take) {
            if list.len() < LONG {
                stored.push(StoredList::New(list));
                continue;
            }
            let at_hand = seen.get(&address(&list)).map(|&(_, number)| number);
            let known = at_hand.filter(|&it| it >= self.forgotten).or_else(|| self.find(&list));
            stored.push(known.map_or_else(|| StoredList::New(list.clone()), StoredList::Known));
            let number = known.unwrap_or_else(|| self.add(list.clone()));
            seen.insert(address(&list), (list, number));
        }
        stored
    }

    /// The reverse of [`store`](Self::store), unless a list is not known.
    pub fn load(&mut self, stored: Vec<StoredList>) -> Option<Vec<List>> {
        let load = |stored| match stored {
            StoredList::New(list) => {
                if list.len() >= LONG {
                    self.add(list.clone());
                }
                Some(list)
            }
            StoredList::Known(number) => self.get(number).cloned(),
        };
        stored.into_iter().map(load).collect()
    }

    /// Lets the tick's lists share their memory with equal ones that came before.
    pub fn share(&mut self, tick: &mut Tick) {
        let is_long = |value: &Value| matches!(value, Value::List(list) if list.len() >= LONG);
        let mut steps = Vec::new();
        if tick.steps.iter().filter_map(Step::value).any(is_long) {
            steps = tick.steps.to_vec();
        }
        let mut seen: HashMap<usize, (List, List)> = HashMap::new();
        for list in lists_in(values_in(tick, &mut steps)).filter(|list| list.len() >= LONG) {
            let (_, shared) =
                seen.entry(address(list)).or_insert_with(|| (list.clone(), self.first_like(list)));
            *list = shared.clone();
        }
        if !steps.is_empty() {
            tick.steps = Arc::from(steps);
        }
    }

    fn first_like(&mut self, list: &List) -> List {
        let number = self.find(list).unwrap_or_else(|| self.add(list.clone()));
        self.get(number).unwrap_or(list).clone()
    }

    fn get(&self, number: u64) -> Option<&List> {
        self.lists.get(usize::try_from(number.checked_sub(self.forgotten)?).ok()?)
    }

    fn find(&self, list: &List) -> Option<u64> {
        let number = *self.by_digest.get(&digest(list))?;
        same_items(self.get(number)?.values(), list.values()).then_some(number)
    }

    fn add(&mut self, list: List) -> u64 {
        let number = self.forgotten + self.lists.len() as u64;
        self.items += list.len();
        self.by_digest.insert(digest(&list), number);
        self.lists.push_back(list);
        while self.items > MOST_ITEMS
            && let Some(oldest) = self.lists.pop_front()
        {
            self.items -= oldest.len();
            self.by_digest.remove(&digest(&oldest));
            self.forgotten += 1;
        }
        number
    }
}

/// The values of a tick whose steps are kept apart, in the order that a file has them.
pub(super) fn values_in<'t>(
    tick: &'t mut Tick,
    steps: impl IntoIterator<Item = &'t mut Step>,
) -> impl Iterator<Item = &'t mut Value> {
    let at_start = tick.start.iter_mut().flat_map(|start| &mut start.variables);
    let written = tick.written.iter_mut().map(|(_, value)| value);
    at_start.chain(written).chain(steps.into_iter().filter_map(Step::value_mut))
}

pub(super) fn lists_in<'v>(
    values: impl Iterator<Item = &'v mut Value>,
) -> impl Iterator<Item = &'v mut List> {
    values.filter_map(|value| if let Value::List(list) = value { Some(list) } else { None })
}

/// Where its items are, if it is long enough to be worth sharing.
pub(super) fn shared_address(list: &List) -> Option<usize> {
    (list.len() >= LONG).then(|| address(list))
}

fn address(list: &List) -> usize {
    list.values().as_ptr().addr()
}

fn digest(list: &List) -> u64 {
    let mut hasher = DefaultHasher::new();
    for item in list.values() {
        match item {
            Value::Bool(it) => it.hash(&mut hasher),
            Value::Int(it) | Value::Duration(it) => it.hash(&mut hasher),
            Value::Float(it) => it.to_bits().hash(&mut hasher),
            Value::Vec2(it) => it.map(f64::to_bits).hash(&mut hasher),
            Value::Vec3(it) => it.map(f64::to_bits).hash(&mut hasher),
            Value::Entity(it) => it.hash(&mut hasher),
            Value::Text(it) => it.hash(&mut hasher),
            Value::Enum(it) => it.name().hash(&mut hasher),
            other => other.to_string().hash(&mut hasher),
        }
    }
    hasher.finish()
}
