//! A seeded run ends in the same state on every platform, so lockstep peers can compare hashes.
//!
//! The same program is built for WebAssembly, where it must reach the same hash.

use std::error::Error;
use std::time::Duration;

use tickwood::{Library, Status};

const EXPECTED: u64 = 0xccb0_f267_bd14_7b72;

const TRADER: &str = "
var gold: float = 10
var place: vec2
event paid

tree Trader {
  machine {
    state Roaming {
      to Counting on paid when chance(0.5)
      repeat {
        random_selector {
          weight(gold / 7) { wait(50ms, 900ms) }
          cooldown(1.5s * random(0.5, 2.0)) { set(place = place + vec2(random(-1.0, 1.0), 0.1)) }
          sequence { Haggle; set(gold = gold % 9.5 + sqrt(length(place))); emit(paid) }
        }
      }
    }
    state Counting { to Roaming after 700ms }
  }
}";

fn main() -> Result<(), Box<dyn Error>> {
    let mut library = Library::<()>::new();
    library.action_with("Haggle", (), |(), (), call| {
        if call.random() < 0.3 { Status::Success } else { Status::Running }
    });
    let mut traders = library.compile(&TRADER.parse()?)?.population();
    for seed in 0..200 {
        traders.spawn(seed);
    }
    for _ in 0..500 {
        traders.tick(&mut [(); 200], Duration::from_micros(16_667));
    }
    println!("state hash: {:#018x}", traders.state_hash());
    assert_eq!(traders.state_hash(), EXPECTED);
    Ok(())
}
