//! Measures the ant colony, and prints the tables of docs/colony.md.
//!
//! `cargo run --release -p tickwood-worlds --features rayon --example colony -- foragers`,
//! or `colonies`, or `speed`.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use tickwood_worlds::colony::{Colony, Phase};
use tickwood_worlds::{Kind, Settings, World, WorldError};

const SEEDS: [u64; 5] = [1, 2, 3, 4, 5];
const TICKS: u64 = 6000;

/// Ticks before the timing starts, so that trails have formed.
const WARM_UP: u64 = 1000;
const ROUNDS: usize = 9;
const ANT_TICKS_PER_ROUND: usize = 1_000_000;

fn main() -> Result<ExitCode, WorldError> {
    match std::env::args().nth(1).as_deref() {
        Some("foragers") => compare(
            "ants",
            &["forager.tw", "no-trails.tw", "cautious.tw", "greedy.tw"],
            ["food_delivered", "killed"],
        )?,
        Some("colonies") => {
            compare("colony", &["growth.tw", "colony.tw", "reserves.tw"], ["ants", "reserves"])?;
        }
        Some("speed") => speed()?,
        _ => {
            eprintln!("say what to measure: foragers, colonies or speed");
            return Ok(ExitCode::from(2));
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Runs each file as the behavior of `group` with each seed, and prints a table for each figure.
fn compare(group: &str, files: &[&str], figures: [&str; 2]) -> Result<(), WorldError> {
    let mut tables = figures.map(|figure| {
        let seeds: String = SEEDS.iter().map(|seed| format!(" Seed {seed} |")).collect();
        format!("| `{figure}` |{seeds} Mean |\n|---|{}\n", "--:|".repeat(SEEDS.len() + 1))
    });
    for file in files {
        let document = Kind::named("colony")?.document(file)?;
        let mut ends = Vec::new();
        for seed in SEEDS {
            let settings = Settings::new(seed).with_behavior(group, document.clone());
            let mut colony = Colony::new(&settings)?;
            (0..TICKS).for_each(|_| colony.step());
            ends.extend(colony.figures());
        }
        for (figure, table) in figures.iter().zip(&mut tables) {
            let values = ends.iter().filter(|it| it.name == *figure).map(|it| it.value);
            let mean = values.clone().sum::<f64>() / SEEDS.len() as f64;
            let cells: String = values.map(|value| format!(" {value} |")).collect();
            *table += &format!("| `{file}` |{cells} {mean:.0} |\n");
        }
    }
    println!("{}", tables.join("\n"));
    Ok(())
}

/// Times the sizes in turn, so that a busy spell of the machine spoils rounds rather than a size.
fn speed() -> Result<(), WorldError> {
    let mut runs = Vec::new();
    for ants in [10_000, 100_000] {
        let mut colony = Colony::new(&Settings::new(1).with_agents(ants))?;
        (0..WARM_UP).for_each(|_| colony.step());
        if cfg!(feature = "rayon") {
            let twin = Colony::load(&colony.save()?, &Settings::default().with_threads(2))?;
            runs.push((ants, 2, twin, Vec::new()));
        }
        runs.push((ants, 1, colony, Vec::new()));
    }
    runs.sort_by_key(|&(ants, threads, ..)| (threads, ants));
    for _ in 0..ROUNDS {
        for (ants, _, colony, rounds) in &mut runs {
            rounds.push(time(colony, ANT_TICKS_PER_ROUND / *ants));
        }
    }
    println!("| Ants at the start | Threads used | ns per ant and tick | Of that, in the engine |");
    println!("|--:|--:|--:|--:|");
    for (ants, _, colony, rounds) in runs {
        let fastest = rounds.into_iter().min_by(|(a, _), (b, _)| a.total_cmp(b));
        if let Some((cost, share)) = fastest {
            println!("| {ants} | {} | {cost:.0} | {:.0}% |", colony.threads_used(), 100.0 * share);
        }
    }
    Ok(())
}

/// The nanoseconds for each living ant and tick, and the share of them spent deciding.
fn time(colony: &mut Colony, ticks: usize) -> (f64, f64) {
    let mut whole = Duration::ZERO;
    let mut deciding = Duration::ZERO;
    let mut turns = 0;
    for _ in 0..ticks {
        turns += colony.group(0).map_or(0, |ants| ants.len());
        let mut since = Instant::now();
        colony.step_in_phases(|phase| {
            let took = std::mem::replace(&mut since, Instant::now()).elapsed();
            whole += took;
            deciding += if phase == Phase::Decide { took } else { Duration::ZERO };
        });
    }
    (whole.as_nanos() as f64 / turns as f64, deciding.div_duration_f64(whole))
}
