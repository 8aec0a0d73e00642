//! A tick in text formats, such as the link's JSON.
//!
//! A reader refuses a kind of step that it does not know, but passes over an unknown field. So
//! for a behavior that the first release can compile, `steps` has only that release's kinds, and
//! notes travel in a field beside it.

use std::collections::HashMap;
use std::time::Duration;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use tickwood::program::{NodeId, VariableId};
use tickwood::{List, Status, Text, Value};

use super::lists::shared_address;
use super::{Start, Step, Tick, wire};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Tick")]
struct TextTick {
    agent: Text,
    number: u64,
    previous: u64,
    dt: Duration,
    start: Option<Box<Start>>,
    #[serde(with = "wire")]
    written: Vec<(VariableId, Value)>,
    steps: Vec<Step>,
    status: Status,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    notes: Vec<Note>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    same_lists: Vec<SameList>,
}

/// A step whose list is left empty, since an earlier one has it. Both are places in `steps`.
#[derive(Serialize, Deserialize)]
struct SameList {
    step: usize,
    like: usize,
}

/// A loop may read a long list once for each of its items.
fn take_repeated_lists(steps: &mut [Step]) -> Vec<SameList> {
    let mut first_places = HashMap::new();
    let mut repeated = Vec::new();
    for (step, value) in steps.iter_mut().map(Step::value_mut).enumerate() {
        let Some(Value::List(list)) = value else { continue };
        let Some(address) = shared_address(list) else { continue };
        let like = *first_places.entry(address).or_insert(step);
        if like != step {
            *list = List::new();
            repeated.push(SameList { step, like });
        }
    }
    repeated
}

fn put_back(steps: &mut [Step], SameList { step, like }: SameList) -> Option<()> {
    let list = steps.get(like)?.value()?.clone();
    *steps.get_mut(step)?.value_mut()? = list;
    Some(())
}

/// A [`Step::Noted`], and its place.
#[derive(Serialize, Deserialize)]
struct Note {
    /// How many of `steps` come before it.
    after: usize,
    #[serde(with = "wire")]
    node: NodeId,
    name: Text,
    #[serde(with = "wire")]
    value: Value,
}

pub(super) fn serialize<S: Serializer>(tick: &Tick, to: S) -> Result<S::Ok, S::Error> {
    if !to.is_human_readable() {
        return tick.serialize(to);
    }
    let Tick { agent, number, previous, dt, start, written, steps: all, status } = tick.clone();
    let mut steps = Vec::with_capacity(all.len());
    let mut notes = Vec::new();
    for step in all.iter().cloned() {
        match step {
            Step::Noted { node, name, value } => {
                notes.push(Note { after: steps.len(), node, name, value });
            }
            step => steps.push(step),
        }
    }
    let same_lists = take_repeated_lists(&mut steps);
    TextTick { agent, number, previous, dt, start, written, steps, status, notes, same_lists }
        .serialize(to)
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Tick, D::Error> {
    if !from.is_human_readable() {
        return Tick::deserialize(from);
    }
    let TextTick {
        agent,
        number,
        previous,
        dt,
        start,
        written,
        mut steps,
        status,
        notes,
        same_lists,
    } = TextTick::deserialize(from)?;
    for same in same_lists {
        put_back(&mut steps, same).ok_or_else(|| D::Error::custom("a list has no such step"))?;
    }
    let mut notes = notes.into_iter().peekable();
    let mut all = Vec::with_capacity(steps.len() + notes.len());
    for (position, step) in steps.into_iter().map(Some).chain([None]).enumerate() {
        while let Some(Note { node, name, value, .. }) = notes.next_if(|it| it.after == position) {
            all.push(Step::Noted { node, name, value });
        }
        all.extend(step);
    }
    if notes.next().is_some() {
        return Err(D::Error::custom("a note has no place among the tick's steps"));
    }
    Ok(Tick { agent, number, previous, dt, start, written, steps: all.into(), status })
}
