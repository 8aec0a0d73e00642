//! The colony as bytes.
//!
//! A save is the magic, the version, the length of the body, the body, and a checksum of all that.
//! The body holds the world, then each group's `.tw` files and its snapshot. Numbers are
//! little-endian. Nests and rocks follow from the seed, and are left out.

use tickwood::{Context, Document, Library, Source};

use super::ant::{Ant, FULL_LOAD};
use super::land::Pile;
use super::nest::{FASTEST_SPAWNING, Nest, Tally};
use super::plane::dot;
use super::predator::Predator;
use super::state::State;
use super::{KIND, MOST_ANTS, land::Land};
use crate::checksum::Checksum;
use crate::troop::Troop;
use crate::{Point, WorldError};

const MAGIC: &[u8] = b"TWCOLONY";
const VERSION: u16 = 1;
/// No real count comes near this, and sums of counts below it cannot overflow.
const LARGEST_COUNT: u64 = 1 << 56;

type Read<T> = Result<T, WorldError>;

pub fn corrupt(cause: impl std::fmt::Display) -> WorldError {
    WorldError::Save(format!("the save is corrupt: {cause}"))
}

pub fn ensure(holds: bool, otherwise: &str) -> Read<()> {
    if holds { Ok(()) } else { Err(corrupt(otherwise)) }
}

/// A value with a place in a save.
pub trait Stored: Sized {
    fn write(&self, out: &mut Vec<u8>);
    fn read(input: &mut &[u8]) -> Read<Self>;
}

macro_rules! numbers {
    ($($ty:ty),*) => {$(
        impl Stored for $ty {
            fn write(&self, out: &mut Vec<u8>) {
                out.extend(self.to_le_bytes());
            }

            fn read(input: &mut &[u8]) -> Read<Self> {
                let (bytes, rest) = input.split_first_chunk().ok_or_else(|| corrupt("it ends early"))?;
                *input = rest;
                Ok(Self::from_le_bytes(*bytes))
            }
        }
    )*};
}

numbers!(u8, u16, u32, u64, f32);

/// Stores these fields, in this order. A change here needs a new `VERSION`.
macro_rules! records {
    ($($ty:ty { $($field:ident),* })*) => {$(
        impl Stored for $ty {
            fn write(&self, out: &mut Vec<u8>) {
                $(self.$field.write(out);)*
            }

            fn read(input: &mut &[u8]) -> Read<Self> {
                let mut record = Self::default();
                $(record.$field = Stored::read(input)?;)*
                Ok(record)
            }
        }
    )*};
}

records! {
    Ant { at, heading, home, energy, health, luck, load, busy }
    Pile { at, crumbs }
    Predator { at, heading, strength, pause }
    Nest { brood, reserves, defense, shares, owed, spawn_rate, eggs, bites }
    Tally { grown, delivered, shared, eaten, spent, lost, births, killed, starved, driven_off }
}

impl<const N: usize> Stored for [f32; N] {
    fn write(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|it| it.write(out));
    }

    fn read(input: &mut &[u8]) -> Read<Self> {
        let mut floats = [0.0; N];
        for float in &mut floats {
            *float = Stored::read(input)?;
        }
        Ok(floats)
    }
}

pub fn write_list<T: Stored>(list: &[T], out: &mut Vec<u8>) {
    (list.len() as u64).write(out);
    list.iter().for_each(|it| it.write(out));
}

pub fn read_list<T: Stored>(input: &mut &[u8]) -> Read<Vec<T>> {
    (0..u64::read(input)?).map(|_| T::read(input)).collect()
}

/// A file and those that it uses, each as text under its name without the folder.
impl Stored for Document {
    fn write(&self, out: &mut Vec<u8>) {
        (self.files().count() as u64).write(out);
        for file in self.files() {
            let path = file.source.as_ref().map_or("behavior.tw", Source::name);
            write_list(path.rsplit(['/', '\\']).next().unwrap_or(path).as_bytes(), out);
            write_list(file.to_string().as_bytes(), out);
        }
    }

    fn read(input: &mut &[u8]) -> Read<Self> {
        let mut files = (0..u64::read(input)?).map(|_| {
            let name = String::from_utf8(read_list(input)?).map_err(corrupt)?;
            Ok(Self::parse(&Source::decode(&name, &read_list(input)?)?)?)
        });
        let mut document = files.next().unwrap_or_else(|| Err(corrupt("a behavior is missing")))?;
        document.used = files.collect::<Read<_>>()?;
        Ok(document)
    }
}

pub fn write_troop<C: Context + ?Sized>(troop: &Troop<C>, out: &mut Vec<u8>) {
    troop.population.behavior().program().document().write(out);
    write_list(&troop.population.save(), out);
}

pub fn read_troop<C: Context + ?Sized>(
    group: usize,
    library: Library<C>,
    input: &mut &[u8],
) -> Read<Troop<C>> {
    let mut troop = Troop::new(KIND.groups[group], library, &Document::read(input)?)?;
    let restored = troop.population.behavior().restore_population(&read_list(input)?);
    troop.population = restored.map_err(|error| WorldError::Save(error.to_string()))?.0;
    troop.population.allow_sleep(false);
    Ok(troop)
}

impl Stored for State {
    fn write(&self, out: &mut Vec<u8>) {
        [self.seed, self.founders as u64, self.ticks, self.rng.state]
            .iter()
            .for_each(|it| it.write(out));
        write_list(&self.land.scent.cells, out);
        write_list(self.land.piles(), out);
        write_list(&self.ants, out);
        write_list(&self.predators, out);
        self.nest.write(out);
        self.tally.write(out);
    }

    fn read(input: &mut &[u8]) -> Read<Self> {
        let seed = u64::read(input)?;
        let founders = u64::read(input)?;
        ensure(founders <= MOST_ANTS as u64, "it has too many ants")?;
        let mut state = Self::barren(seed, founders as usize);
        state.ticks = u64::read(input)?;
        state.rng.state = u64::read(input)?;
        let scent = read_list(input)?;
        let piles = read_list(input)?;
        let land = &mut state.land;
        let fits = scent.len() == land.scent.cells.len() && piles.len() == land.piles().len();
        ensure(fits, "its land has the wrong size")?;
        land.scent.cells = scent;
        piles.into_iter().enumerate().for_each(|(index, pile)| land.put_pile(index, pile));
        state.ants = read_list(input)?;
        state.predators = read_list(input)?;
        state.nest = Stored::read(input)?;
        state.tally = Stored::read(input)?;
        check(&state).map(|()| state)
    }
}

/// Refuses values that no run produces, which a matching checksum does not rule out.
fn check(state: &State) -> Read<()> {
    let State { land, ants, predators, nest, tally, .. } = state;
    let part = |value: f32| (0.0..=1.0).contains(&value);
    let placed = |at: Point, heading: Point| is_on(land, at) && dot(heading, heading) < 1.1;
    let sound = |ant: &Ant| {
        let most = if ant.is_alive() { FULL_LOAD } else { 0 };
        let body = part(ant.energy) && part(ant.health) && ant.load <= most;
        body && placed(ant.at, ant.heading) && is_on(land, ant.home)
    };
    ensure(ants.iter().all(sound), "an ant is impossible")?;
    ensure(predators.iter().all(|it| placed(it.at, it.heading)), "a predator is impossible")?;
    ensure(land.piles().iter().all(|it| is_on(land, it.at)), "a pile is outside the world")?;
    let plan =
        nest.shares.into_iter().chain([nest.eggs, nest.spawn_rate / FASTEST_SPAWNING]).all(part);
    let finite = nest.owed.iter().chain([&nest.bites]).all(|it| it.is_finite());
    ensure(plan && finite, "the colony's plan is impossible")?;
    let food = [tally.delivered, tally.shared, tally.eaten, tally.spent, tally.lost];
    let rest = [state.ticks, tally.births, tally.killed, tally.starved, tally.driven_off];
    let mut counts = food.into_iter().chain(rest).chain([nest.brood, nest.reserves, nest.defense]);
    ensure(counts.all(|count| count < LARGEST_COUNT), "a count is too large")?;
    ensure(state.books().accounted_for() == tally.grown, "its food does not add up")
}

fn is_on(land: &Land, point: Point) -> bool {
    (0..2).all(|axis| (0.0..=land.size[axis]).contains(&point[axis]))
}

/// Puts the header before `body`, and the checksum after it.
pub fn seal(body: &[u8]) -> Vec<u8> {
    let mut out = MAGIC.to_vec();
    VERSION.write(&mut out);
    write_list(body, &mut out);
    Checksum::new().bytes(&out).finish().write(&mut out);
    out
}

/// The body of a save that is whole and unchanged.
pub fn unseal(save: &[u8]) -> Read<&[u8]> {
    let refuse = |message: &str| WorldError::Save(message.into());
    let short = |_| refuse("the save is cut short");
    let mut rest = save.strip_prefix(MAGIC).ok_or_else(|| refuse("this is not a saved colony"))?;
    let version = u16::read(&mut rest).map_err(short)?;
    ensure(version > 0, "its version is zero")?;
    if version > VERSION {
        return Err(WorldError::Save(format!(
            "the save has format version {version}, and this release reads up to {VERSION}: upgrade Tickwood"
        )));
    }
    let length = usize::try_from(u64::read(&mut rest).map_err(short)?).unwrap_or(usize::MAX);
    let (body, mut end) = rest.split_at(length.min(rest.len()));
    let sum = Checksum::new().bytes(&save[..save.len() - end.len()]).finish();
    ensure(u64::read(&mut end).map_err(short)? == sum, "its checksum does not match")?;
    ensure(end.is_empty(), "more bytes follow its end").map(|()| body)
}
