//! `tickwood watch` against `tickwood sim --listen`, on a free loopback port.

use std::io::{self, BufRead, BufReader};
use std::process::Command;

use crate::{Folder, Outcome, Running, finish};

const SENTRY: &str = "var alarm: int = 0
event bell

tree Sentry {
  machine {
    state Calm {
      to Alert on bell
      to Alert when alarm > 5
      wait(1h)
    }
    state Alert {
      sequence \"Hold\" { wait(2h); PlayerVisible }
    }
  }
}
";

struct Sim {
    _running: Running,
    address: String,
    folder: Folder,
}

impl Sim {
    fn start(more: &[&str]) -> Self {
        let folder = Folder::with(&[("sentry.tw", SENTRY)]);
        let line = "sim platformer --agents 3 --behavior sentry.tw --listen 0";
        let mut running = Running(folder.command(line).args(more).spawn().unwrap());
        let mut notes = BufReader::new(running.0.stderr.take().unwrap());
        let mut line = String::new();
        notes.read_line(&mut line).unwrap();
        std::thread::spawn(move || io::copy(&mut notes, &mut io::sink()));
        let address = line.strip_prefix("listening on ").and_then(|it| it.split(';').next());
        Self { _running: running, address: address.expect(&line).into(), folder }
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = self.folder.command(&format!("watch --address {}", self.address));
        command.args(args);
        command
    }

    fn watch(&self, args: &[&str], input: &str) -> Outcome {
        finish(self.command(args), input)
    }
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        rest =
            rest.split_once(part).unwrap_or_else(|| panic!("no `{part}`, in order, in:\n{text}")).1;
    }
}

#[test]
fn a_few_ticks_end_with_the_machine_and_the_tree_in_its_state() {
    let run = Sim::start(&[]).watch(&["1", "--ticks", "3"], "");
    assert_eq!((run.code, &*run.err), (0, "watching enemies/1\n"));
    let tree = "▶ machine  running
├─ ▶ state Calm  running
│  └─ ▶ wait(1h)  running
└─ · state Alert
  from Calm to Alert on bell
  from Calm to Alert when alarm > 5
";
    assert!(run.out.ends_with(tree), "{}", run.out);
    assert!(!run.out.contains('\x1b'));
}

#[test]
fn a_script_breaks_asks_why_and_saves_a_recording() {
    let sim = Sim::start(&[]);
    let script = "\u{feff}step 2\r\nbreak enter Alert\nset alarm = 9\nresume\nwait\nshow\nwhy Alert\nvars\n\
                  list alarm > 5\ngroups\nclear Alert\nsave seen.twr\n";
    let run = sim.watch(&[], script);
    assert_eq!(run.code, 0, "{}", run.err);
    assert_has(
        &run.out,
        &[
            "paused: enemies/0 entered Alert\n",
            "└─ ▶ state Alert  running\n   └─ ▶ sequence \"Hold\"  running\n",
            "alarm = 9",
            "\nalarm ",
            "\nenemies/0  Alert / wait\nenemies  3 agents\n",
            "saved `seen.twr`\n",
        ],
    );
    let log = sim.folder.run("log seen.twr");
    assert_has(&log.out, &["alarm", "Alert"]);
    assert_eq!(sim.watch(&["--ticks", "2"], "").code, 0, "the game runs on");
}

#[test]
fn a_recording_holds_its_own_agents_and_what_a_client_did_to_them() {
    let sim = Sim::start(&["--record", "run.twr", "--record-agents", "0,1"]);
    let edited = "tree Sentry { reactive_sequence { PlayerVisible; wait(3h) } }";
    sim.folder.write("edited.tw", edited);
    let script = "pause\npush edited.tw\nforce PlayerVisible success\nstep 2\nsave seen.twr\nwatch 2\nstep\nshow\n";
    let run = sim.watch(&[], script);
    assert_eq!(run.code, 0, "{}", run.err);
    let seen = sim.folder.run("log seen.twr --node wait(3h)").fine();
    let tick = seen.split_whitespace().nth(1).unwrap();
    let [recorded, watched] = ["run", "seen"]
        .map(|name| sim.folder.run(&format!("why {name}.twr wait --agent 0 --tick {tick}")).out);
    assert_has(&recorded, &["`wait(3h)` was running", "`PlayerVisible` was true"]);
    assert_eq!(recorded, watched);
    let log = sim.folder.run("log run.twr").out;
    assert!(log.contains("enemies/1") && !log.contains("enemies/2"), "{log}");
}

#[test]
fn a_push_is_applied_or_located_and_a_forced_leaf_answers() {
    let sim = Sim::start(&[]);
    let edited = "event bell\ntree Sentry { reactive_sequence { PlayerVisible; wait(3h) } }";
    sim.folder.write("edited.tw", edited);
    sim.folder.write("broken.tw", edited.replace("Visible", "Visibel"));
    let script = "pause\npush broken.tw\npush edited.tw\nwatch 2\nsend bell\n\
                  force PlayerVisible success\nstep\nshow\nforce PlayerVisible failure\nstep\nshow\n";
    let run = sim.watch(&[], script);
    assert_eq!(run.code, 1);
    assert_has(&run.err, &["the old one stays", "broken.tw:2:35", "did you mean `PlayerVisible`?"]);
    assert_has(
        &run.out,
        &["the group `enemies` now runs `edited.tw`", "▶ wait(3h)", "✗ PlayerVisible"],
    );
}

#[test]
fn mistakes_are_named_and_the_script_goes_on() {
    let sim = Sim::start(&[]);
    let run =
        sim.watch(&[], "stpe\nstep x\nforce X\nset alrm 1\nwatch 7\nclear X\nhelp\nquit\ngroups\n");
    assert_eq!(run.code, 1);
    assert_has(
        &run.err,
        &[
            "did you mean `step`?",
            "usage: step [N]",
            "usage: force LEAF",
            "did you mean `alarm`?",
            "there is no agent `enemies/7`",
            "there is no breakpoint at `X`",
        ],
    );
    assert!(run.out.contains("why NODE") && !run.out.contains("3 agents"));
    let run = sim.watch(&["enemys"], "");
    assert_eq!(run.code, 1);
    assert_has(&run.err, &["did you mean `enemies`?"]);
}

#[test]
fn the_token_comes_from_an_option_or_the_environment() {
    let sim = Sim::start(&["--token", "acorn"]);
    let run = sim.watch(&[], "quit\n");
    assert_eq!(run.code, 1);
    assert_has(&run.err, &["it needs a token", "--token"]);
    assert_eq!(sim.watch(&["--token", "acorn"], "quit\n").code, 0);
    let mut command = sim.command(&[]);
    command.env("TICKWOOD_TOKEN", "acorn");
    assert_eq!(finish(command, "quit\n").code, 0);
}

#[test]
fn sim_does_not_listen_beyond_loopback_without_a_token() {
    // A documentation address, which no machine could bind even if the rule failed.
    let run = Folder::with(&[]).run("sim platformer --listen 192.0.2.1:7878");
    assert_eq!(run.code, 2);
    assert_has(&run.err, &["192.0.2.1:7878 needs a token"]);
}

#[test]
fn a_port_alone_is_on_loopback() {
    let sim = Sim::start(&[]);
    let port = sim.address.strip_prefix("127.0.0.1:").unwrap();
    assert_eq!(sim.folder.pipe(&format!("watch --address {port}"), "quit\n").code, 0);
    sim.folder.run("sim --listen platformer").fails(2, "write a port such as 7878");
}

#[test]
fn watch_ends_with_the_game() {
    let sim = Sim::start(&[]);
    let mut watch = sim.command(&[]).spawn().unwrap();
    let mut notes = BufReader::new(watch.stderr.take().unwrap()).lines();
    assert_eq!(notes.next().unwrap().unwrap(), "watching enemies/0");
    drop(sim);
    assert_eq!(notes.next().unwrap().unwrap(), "the game closed the link");
    assert!(watch.wait().unwrap().success());
}

#[test]
fn a_script_saves_its_recording_though_nobody_reads_the_output() {
    let sim = Sim::start(&[]);
    let unread = |input| {
        let (_, writer) = io::pipe().unwrap();
        let mut command = sim.command(&[]);
        command.stdout(writer);
        finish(command, input)
    };
    assert_eq!(unread("step 2\nshow\nsend bell\nstep 2\nsave seen.twr\n").code, 0);
    assert_has(&sim.folder.run("log seen.twr").fine(), &["Alert"]);
    assert_eq!(unread("").code, 0, "without a script it ends with its reader");
}

#[test]
fn an_origin_that_admits_everyone_or_no_one_is_warned_of() {
    let folder = Folder::with(&[]);
    let notes = |origin: &str| {
        folder.run(&format!("sim arena --ticks 1 --listen 0 --allow-origin {origin}")).err
    };
    assert_has(&notes("null"), &["warning: any web site can send the origin `null`"]);
    for origin in ["tools.example", "https://tools.example/studio", "https://*.example"] {
        assert_has(&notes(origin), &["warning: no browser sends the origin", origin]);
    }
    for origin in ["https://tools.example:443/", "http://[2001:db8::1]:8000"] {
        assert!(!notes(origin).contains("warning"), "{origin}");
    }
}

#[test]
fn a_script_sets_lists_sends_values_and_tunes_a_constant() {
    let sim = Sim::start(&[]);
    let text = "const most: int = 9; enum Mood { Calm, Cross }; event hit(by: int)
        var mood: Mood; var route: [int]; var sum: int
        tree Sentry { on_event(hit) { set(sum = sum + hit.by); guard(sum > most) { hold \"Rest\" } } }";
    sim.folder.write("data.tw", text);
    sim.folder.write("tuned.tw", "use \"data.tw\"; override const most: int = 4");
    let script = "pause\npush data.tw\nset route [1, most]\nset mood = Mood.Cross\nsend hit(2)\n\
                  send hit(by = 3)\nstep\nwhy Rest\npush tuned.tw\nstep\nwhy Rest\nvars\n";
    let run = sim.watch(&[], script);
    assert_eq!(run.code, 0, "{}", run.err);
    let said = [
        "event hit(by = 3)",
        "false (sum = 5, most = 9)",
        "true (sum = 5, most = 4)",
        "Mood.Cross\n",
        "[1, 9]\n",
    ];
    assert_has(&run.out, &said);
}
