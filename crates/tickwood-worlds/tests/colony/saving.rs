//! Saves: exact, versioned, and refused when they are damaged.

use std::path::Path;

use tickwood_worlds::colony::Colony;
use tickwood_worlds::{Settings, World, WorldError};

use crate::{after, document, figure, file, run, small};

fn load(save: &[u8]) -> Result<Colony, WorldError> {
    Colony::load(save, &Settings::default())
}

fn tiny() -> Colony {
    after(600, &Settings::new(1).with_agents(40))
}

/// Gives edited bytes a matching checksum, which is their 64-bit FNV-1a hash.
fn reseal(save: &mut [u8]) {
    let (bytes, sum) = save.split_last_chunk_mut().unwrap();
    let mix = |sum: u64, &byte: &u8| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    *sum = bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix).to_le_bytes();
}

#[test]
fn a_run_that_is_saved_and_loaded_again_and_again_matches_an_unbroken_one() {
    let settings = small(1).with_behavior("ants", file("greedy.tw"));
    let mut unbroken = after(0, &settings);
    let mut broken = after(0, &settings);
    for ticks in [0, 1, 299, 7, 400, 293, 200] {
        broken = load(&broken.save().unwrap()).unwrap();
        run(&mut broken, ticks);
        run(&mut unbroken, ticks);
        assert_eq!(broken.checksum(), unbroken.checksum(), "at tick {}", unbroken.ticks());
    }
    assert!(figure(&unbroken, "births") > 0.0 && figure(&unbroken, "deaths") > 0.0);
    assert_eq!(broken.picture(), unbroken.picture());
}

#[test]
fn a_save_holds_a_rewired_behavior_with_its_timers_and_random_numbers() {
    let mut unbroken = tiny();
    let dawdler = "tree Dawdler { sequence { wait(100ms, 900ms); timeout(1s) { Wander } } }";
    unbroken.replace(0, &document(dawdler)).unwrap();
    run(&mut unbroken, 15);
    let mut loaded = load(&unbroken.save().unwrap()).unwrap();
    assert_eq!(loaded.group(0).unwrap().program().entry(), "Dawdler");
    run(&mut loaded, 100);
    run(&mut unbroken, 100);
    assert_eq!(loaded.checksum(), unbroken.checksum());
}

/// The file must go on loading in every release, so `TICKWOOD_BLESS=1` writes it only if it is missing.
#[test]
fn a_save_of_version_1_loads_and_goes_on_the_same_everywhere() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/colony/version-1.save");
    if std::env::var_os("TICKWOOD_BLESS").is_some() && !path.exists() {
        std::fs::write(&path, tiny().save().unwrap()).unwrap();
    }
    let mut colony = load(&std::fs::read(path).unwrap()).unwrap();
    assert_eq!(colony.ticks(), 600);
    run(&mut colony, 400);
    assert_eq!(
        (figure(&colony, "food_delivered"), colony.checksum()),
        (363.0, 0xab7c_f6bb_7525_d628)
    );
}

#[test]
fn each_kind_of_damage_is_named() {
    let save = tiny().save().unwrap();
    let refusal = |bytes: &[u8]| load(bytes).unwrap_err().to_string();
    let with = |at: usize, byte: u8| [&save[..at], &[byte], &save[at + 1..]].concat();
    assert_eq!(refusal(b""), "this is not a saved colony");
    assert_eq!(refusal(b"tree Main { hold }"), "this is not a saved colony");
    for length in [8, 9, 17, 18, 1000, save.len() - 1] {
        assert_eq!(refusal(&save[..length]), "the save is cut short");
    }
    assert_eq!(
        refusal(&with(8, 2)),
        "the save has format version 2, and this release reads up to 1: upgrade Tickwood"
    );
    assert_eq!(refusal(&with(8, 0)), "the save is corrupt: its version is zero");
    for at in (18..save.len()).step_by(499) {
        let flipped = refusal(&with(at, save[at] ^ 1));
        assert_eq!(flipped, "the save is corrupt: its checksum does not match");
    }
    let longer = [&save[..], b"\n"].concat();
    assert_eq!(refusal(&longer), "the save is corrupt: more bytes follow its end");
}

#[test]
fn damage_under_a_matching_checksum_is_refused_or_harmless() {
    let save = tiny().save().unwrap();
    // After the header and the counts comes the scent, in which any value is good.
    let cells = u64::from_le_bytes(save[50..58].try_into().unwrap()) as usize;
    let scent_end = 58 + 2 * cells;
    let mut refused = 0;
    let mut accepted = 0;
    for at in (18..58).chain((scent_end..scent_end + 2200).step_by(7)) {
        let mut edited = save.clone();
        edited[at] = if at % 2 == 0 { 0xff } else { 0x7f };
        reseal(&mut edited);
        match load(&edited) {
            Ok(mut colony) => {
                run(&mut colony, 3);
                assert_eq!(colony.books().grown, colony.books().accounted_for());
                accepted += 1;
            }
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 20 && accepted > 20, "{refused} refused, {accepted} accepted");
}
