//! Measures Tickwood against other behavior-tree crates and against plain Rust.

mod costs;
mod heap;
mod mob;
mod report;
mod runtimes;
mod ticks;
mod workloads;

use std::error::Error;
use std::io::{self, Write};
use std::num::NonZero;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};

use runtimes::Runtime;
use workloads::Workload;

/// Above this the peers need tens of gigabytes, so they run only when named.
const MOST_HEAVY_AGENTS: usize = 100_000;

/// Measures Tickwood against other behavior-tree crates and against plain Rust.
///
/// A run is 200 frames, of which the last 160 are timed. Build with --release.
#[derive(Parser)]
struct Options {
    /// How many agents to tick. With --costs the default is 100000.
    #[arg(long, default_value = "10000", default_value_if("costs", "true", "100000"))]
    agents: NonZero<usize>,
    /// Only these workloads, separated by commas.
    #[arg(long, value_delimiter = ',', value_parser = workloads::ALL.map(|it| it.name))]
    workload: Vec<String>,
    /// Only these runtimes, separated by commas. Above 100,000 agents, bonsai-bt and bhv run only
    /// when named.
    #[arg(long, value_delimiter = ',', conflicts_with = "costs")]
    runtime: Vec<Runtime>,
    /// How many runs to take the best of.
    #[arg(long, default_value = "3")]
    runs: NonZero<u32>,
    /// Measure everything but ticks: spawning, saving, reloading, recording and loading.
    #[arg(long)]
    costs: bool,
    /// Print one JSON object per line.
    #[arg(long)]
    json: bool,
}

impl Options {
    fn workloads(&self) -> impl Iterator<Item = &'static Workload> {
        let named = |name| self.workload.iter().any(|it| it == name);
        workloads::ALL.iter().filter(move |it| self.workload.is_empty() || named(it.name))
    }

    fn runtimes(&self) -> Vec<Runtime> {
        let wanted = |runtime: &Runtime| match self.runtime.as_slice() {
            [] => !runtime.is_heavy() || self.agents.get() <= MOST_HEAVY_AGENTS,
            named => named.contains(runtime),
        };
        Runtime::value_variants().iter().copied().filter(wanted).collect()
    }
}

fn main() -> ExitCode {
    let options = Options::parse();
    if cfg!(debug_assertions) {
        eprintln!("warning: this is a debug build, so its times mean nothing; add --release");
    }
    let Err(error) = run(&options, &mut io::stdout().lock()) else { return ExitCode::SUCCESS };
    if error.downcast_ref::<io::Error>().is_some_and(|it| it.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    eprintln!("error: {error}");
    ExitCode::FAILURE
}

fn run(options: &Options, out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    rayon::ThreadPoolBuilder::new().num_threads(2).build_global()?;
    // Lets both threads finish starting, so that their memory is charged to no runtime.
    rayon::broadcast(|_| ());
    let agents = options.agents.get();
    let runs = options.runs.get();
    if !options.json {
        writeln!(out, "{agents} agents, best of {runs}")?;
    }
    for workload in options.workloads() {
        if options.costs {
            let costs = costs::of_crowd(workload, agents, runs)?;
            report::costs(out, workload.name, &costs, options.json)?;
        } else {
            let rows = ticks::compare(workload, &options.runtimes(), agents, runs)?;
            let print = if options.json { report::ticks_json } else { report::ticks_table };
            print(out, workload.name, &rows)?;
        }
    }
    if options.costs && options.workload.is_empty() {
        for nodes in [10_000, 100_000] {
            let costs = costs::of_loading(nodes, runs);
            report::costs(out, &format!("{nodes} nodes"), &costs, options.json)?;
        }
    }
    Ok(())
}
