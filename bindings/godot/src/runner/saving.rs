//! An agent as bytes: its snapshot, with what Godot adds to it.
//!
//! `TWGD`, the version in two bytes, the CRC-32 of the rest in four, and `var_to_bytes` of an array:
//! the snapshot; each entity's `NodePath` from the actor, or resource path; what each running
//! action's `_save` gave; and the number of the last run. Numbers are little-endian.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use godot::builtin::AnyDictionary;
use godot::classes::ResourceLoader;
use godot::global::{Error, bytes_to_var, var_to_bytes};
use godot::prelude::*;
use tickwood::Entity;

use super::{Command, Live, News, Runner};
use crate::leaves::Runs;
use crate::{output, values};

const MAGIC: &[u8] = b"TWGD";
const VERSION: u16 = 1;

/// Godot's own limit on nesting is about this.
const DEEPEST: usize = 100;

struct Save {
    snapshot: PackedByteArray,
    places: BTreeMap<u64, Variant>,
    actions: BTreeMap<u64, Variant>,
    last_run: u64,
}

impl Runner {
    pub fn save(self: &Rc<Self>) -> PackedByteArray {
        let busy = "it was called from one of the agent's own leaves; defer the call";
        let save = self
            .start()
            .map_err(String::from)
            .and_then(|_| self.work(|live| self.gather(live)).unwrap_or(Err(busy.into())));
        let save = save.inspect_err(|cause| self.refuse("save", cause));
        save.map(|it| it.encode()).unwrap_or_default()
    }

    fn gather(&self, live: &Live) -> Result<Save, String> {
        let runs = live.objects.runs.borrow();
        let actions = self.lend(&mut live.agent.view(), || runs.save())?;
        if !actions.values().all(|it| is_plain(it, 0)) {
            return Err(
                "an action's `_save` gave an object, and only plain data can be saved".into()
            );
        }
        let mut entities = BTreeSet::new();
        live.agent.clone().remap_entities(|entity| {
            entities.insert(entity);
            entity
        });
        let actor: Gd<Node> = live.actor.node.try_to().map_err(|_| "the actor was freed")?;
        let mut places = BTreeMap::new();
        for entity in entities {
            let Some(object) = values::object(entity) else { continue };
            match place_of(&object, &actor) {
                Some(place) => _ = places.insert(entity.0, place),
                None => self.warn(&format!(
                    "`{}` has no path, and is saved as `none`",
                    object.to_variant()
                )),
            }
        }
        let snapshot = PackedByteArray::from(Vec::from(live.agent.save()));
        Ok(Save { snapshot, places, actions, last_run: runs.last_number })
    }

    pub fn restore(self: &Rc<Self>, bytes: PackedByteArray) -> Error {
        let outcome = self.start().map_err(String::from).and_then(|compiled| {
            let save = Save::decode(bytes.as_slice())?;
            let (agent, report) =
                compiled.behavior.restore(save.snapshot.as_slice()).map_err(|it| it.to_string())?;
            if self.postpones(Command::Restore(bytes)) {
                return Ok(());
            }
            if !report.is_complete() {
                self.warn(&format!("the save does not fit the behavior whole:\n{report}"));
            }
            self.work(|live| {
                live.with_scene(self, |old, scene| old.halt(scene));
                self.gather_news(live);
                self.changes.take();
                live.agent = agent;
                self.settle(live, save);
            });
            Ok(())
        });
        outcome.map_or_else(
            |cause| {
                self.refuse("restore", &cause);
                Error::ERR_INVALID_DATA
            },
            |()| Error::OK,
        )
    }

    /// Fits the restored agent into the scene.
    fn settle(&self, live: &mut Live, save: Save) {
        let actor = live.actor.node.try_to::<Gd<Node>>().ok();
        let mut found = BTreeMap::new();
        for (id, place) in save.places {
            match actor.as_ref().and_then(|actor| find(&place, actor)) {
                Some(object) => _ = found.insert(id, object),
                None => self
                    .warn(&format!("there is nothing at `{place}`, so that is restored as `none`")),
            }
        }
        live.agent.remap_entities(|entity| match found.get(&entity.0) {
            Some(object) => Entity(object.instance_id().to_i64() as u64),
            None if values::instance_id(entity).is_some() => Entity::NONE,
            None => entity,
        });
        live.adopt_agent();
        live.objects.runs.replace(Runs::restored(save.actions, save.last_run));
        self.note_states(live);
        self.news.borrow_mut().extend(self.states().into_iter().map(News::Entered));
    }

    fn warn(&self, message: &str) {
        output::warning(&format!("{}: {message}", self.describe()));
    }
}

fn place_of(object: &Gd<Object>, actor: &Gd<Node>) -> Option<Variant> {
    if let Ok(node) = object.clone().try_cast::<Node>() {
        let root = |node: &Gd<Node>| {
            std::iter::successors(Some(node.clone()), |it| it.get_parent()).last()
        };
        return (root(&node) == root(actor)).then(|| actor.get_path_to(&node).to_variant());
    }
    let path = object.clone().try_cast::<Resource>().ok()?.get_path();
    is_games_file(&path).then(|| path.to_variant())
}

/// A save must not make the game load a file that came with it, since that could hold a script.
fn is_games_file(path: &GString) -> bool {
    path.begins_with("res://") && !path.contains("..") && !path.contains("::")
}

fn find(place: &Variant, actor: &Gd<Node>) -> Option<Gd<Object>> {
    if let Ok(path) = place.try_to::<NodePath>() {
        return actor.get_node_or_null(&path).map(Gd::upcast);
    }
    let path = place.try_to::<GString>().ok().filter(is_games_file)?;
    let mut loader = ResourceLoader::singleton();
    loader.exists(&path).then(|| loader.load(&path))?.map(Gd::upcast)
}

fn is_plain(value: &Variant, depth: usize) -> bool {
    let is_fine = |it: Variant| depth < DEEPEST && is_plain(&it, depth + 1);
    match value.get_type() {
        VariantType::OBJECT | VariantType::CALLABLE | VariantType::SIGNAL | VariantType::RID => {
            false
        }
        VariantType::ARRAY => values::array(value).is_some_and(|it| it.iter_shared().all(is_fine)),
        VariantType::DICTIONARY => value
            .try_to::<AnyDictionary>()
            .is_ok_and(|it| it.iter_shared().all(|(key, value)| is_fine(key) && is_fine(value))),
        _ => true,
    }
}

impl Save {
    fn encode(&self) -> PackedByteArray {
        let table = |entries: &BTreeMap<u64, Variant>| {
            let mut table = VarDictionary::new();
            entries.iter().for_each(|(&number, value)| table.set(number as i64, value));
            table
        };
        let parts =
            vslice![self.snapshot, table(&self.places), table(&self.actions), self.last_run as i64];
        let body = var_to_bytes(&parts.iter().cloned().collect::<VarArray>().to_variant());
        let checksum = crc32fast::hash(body.as_slice()).to_le_bytes();
        [MAGIC, &VERSION.to_le_bytes(), &checksum, body.as_slice()].concat().into()
    }

    fn decode(bytes: &[u8]) -> Result<Self, String> {
        const DAMAGED: &str = "the save is cut short or damaged";
        let rest = bytes.strip_prefix(MAGIC).ok_or("these bytes are not a saved agent")?;
        let (version, rest) = rest.split_first_chunk().ok_or(DAMAGED)?;
        if u16::from_le_bytes(*version) > VERSION {
            return Err("the save is from a later release of Tickwood".into());
        }
        let (checksum, body) = rest.split_first_chunk().ok_or(DAMAGED)?;
        let is_whole = u32::from_le_bytes(*checksum) == crc32fast::hash(body);
        Ok(is_whole
            .then(|| Self::from_parts(&bytes_to_var(&body.into())))
            .flatten()
            .ok_or(DAMAGED)?)
    }

    fn from_parts(parts: &Variant) -> Option<Self> {
        let parts = values::array(parts)?;
        let number = |it: Variant| Some(it.try_to::<i64>().ok()? as u64);
        let table = |index| -> Option<BTreeMap<u64, Variant>> {
            let entries: AnyDictionary = parts.get(index)?.try_to().ok()?;
            entries.iter_shared().map(|(key, value)| Some((number(key)?, value))).collect()
        };
        Some(Self {
            snapshot: parts.get(0)?.try_to().ok()?,
            places: table(1)?,
            actions: table(2)?,
            last_run: number(parts.get(3)?)?,
        })
    }
}
