//! Random valid documents over the nodes of `support::library`.

pub mod daily;
pub mod data;
pub mod edits;
mod expressions;

use tickwood::{Document, Type};

use crate::support::dice::Dice;

/// The variables of every document.
pub const VARS: [(&str, Type, &str); 8] = [
    ("n", Type::Int, "1"),
    ("m", Type::Int, "3"),
    ("x", Type::Float, "0.5"),
    ("b", Type::Bool, "false"),
    ("d", Type::Duration, "200ms"),
    ("t", Type::Text, "\"calm\""),
    ("p", Type::Vec2, "vec2(3, 4)"),
    ("who", Type::Entity, "none"),
];

pub const EVENTS: [&str; 3] = ["e1", "e2", "e3"];

/// The words that a document's nodes are drawn from.
struct Style {
    branches: &'static str,
    leaves: &'static str,
    /// More of each, for a document with data.
    data_branches: &'static str,
    data_leaves: &'static str,
}

const STYLES: [Style; 5] = [
    // Everything.
    Style {
        branches: "sequence sequence selector selector reactive_sequence reactive_selector \
            parallel race utility_selector invert force_success force_failure repeat retry \
            cooldown timeout limit guard guard sensor ensure machine machine Twice Rotate Restart",
        leaves: "A1 A2 A3 A1 A2 Move P1 I1 C1 C2 Above Measure check set set wait wait_until \
            wait_for emit succeed fail hold call call call",
        data_branches: "for_each for_each on_event",
        data_leaves: "pick_best job job Haul Gather set set emit",
    },
    // Interrupts inside interrupts.
    Style {
        branches: "sequence selector selector selector reactive_sequence reactive_selector guard \
            timeout cooldown repeat retry limit invert force_failure ensure",
        leaves: "A1 A2 A3 A1 A2 A3 C1 C2 C3 wait call",
        data_branches: "for_each",
        data_leaves: "job job Haul set",
    },
    // Machines and events.
    Style {
        branches: "machine machine machine sequence parallel guard reactive_selector timeout ensure",
        leaves: "A1 A2 A3 I1 emit wait wait_for check set call",
        data_branches: "on_event on_event machine for_each",
        data_leaves: "emit emit set Haul Move job",
    },
    // What lets an agent sleep, and what must keep it awake.
    Style {
        branches: "sequence sequence sequence selector repeat retry timeout cooldown parallel race \
            sensor ensure machine machine guard reactive_sequence utility_selector Rotate",
        leaves: "wait wait wait wait wait_for wait_for hold I1 I1 A2 emit set call",
        data_branches: "for_each on_event",
        data_leaves: "wait wait pick_best job set",
    },
    // What a batched tick can batch.
    Style {
        branches: "sequence selector reactive_sequence reactive_selector invert force_success \
            force_failure",
        leaves: "P1 P2 P3 P1 P2 P3 I1 C1 C2 C3 C1 C2 wait succeed fail",
        data_branches: "sequence selector",
        data_leaves: "Gather set check job",
    },
];

#[derive(Clone, Copy, PartialEq)]
pub enum Randomness {
    /// Only what the model can run.
    Without,
    With,
}

/// The text for `seed`. Low seeds give small documents, so the first failure is easy to read.
pub fn document(seed: u64, randomness: Randomness) -> String {
    let mut writer = Writer::new(seed, randomness);
    let mut trees = Vec::new();
    let size = 2 + writer.dice.below(2 + (seed as usize / 8).min(28));
    for index in 0..writer.dice.below(4).min(size / 4) {
        trees.push(writer.callee(format!("T{index}"), size / 3));
    }
    let mut events = EVENTS.map(|name| format!("event {name}\n")).concat();
    if writer.has_data {
        trees.push(writer.jobs(size / 3) + data::DECLARATIONS);
        events = data::EVENT_DECLARATIONS.into();
    }
    writer.names = writer.globals();
    writer.states.clear();
    let events = if writer.has_events { events.as_str() } else { "" };
    format!("{}{events}tree Main {{ {} }}\n{}", variables(), writer.node(size), trees.concat())
}

/// Whether it is one of those with constants, enums, lists, fields and slots.
pub fn has_data(document: &Document) -> bool {
    document.items.iter().any(|item| item.name() == Some("Mood"))
}

/// The text that declares [`VARS`].
pub fn variables() -> String {
    VARS.map(|(name, ty, value)| format!("var {name}: {ty} = {value}\n")).concat()
}

struct Writer {
    dice: Dice,
    style: &'static Style,
    randomness: Randomness,
    /// Half the documents declare none, since a population ticks those by a shorter way.
    has_events: bool,
    /// Nearly half have none, since those take shorter ways too.
    has_data: bool,
    /// What the current tree can read.
    names: Vec<Name>,
    callees: Vec<Callee>,
    /// Inside a hook, where no machine may stand.
    in_hook: bool,
    /// Handlers stay small and hold no others, since each may run 256 times in a tick.
    in_handler: bool,
    /// The current tree's states so far. With data, no two have one name.
    states: Vec<String>,
    machines_around: usize,
    /// Whether the slot can be called yet.
    has_jobs: bool,
    jobs_have_machine: bool,
}

#[derive(Clone)]
pub struct Name {
    name: String,
    ty: Type,
    writable: bool,
}

#[derive(Clone)]
struct Callee {
    name: String,
    params: Vec<Name>,
    has_machine: bool,
}

impl Writer {
    fn new(seed: u64, randomness: Randomness) -> Self {
        Self {
            dice: Dice(seed),
            style: &STYLES[seed as usize % STYLES.len()],
            randomness,
            has_events: seed.is_multiple_of(2),
            has_data: seed % 7 >= 3,
            names: Vec::new(),
            callees: Vec::new(),
            in_hook: false,
            in_handler: false,
            states: Vec::new(),
            machines_around: 0,
            has_jobs: false,
            jobs_have_machine: false,
        }
    }

    /// One that writes new parts for `document`.
    fn for_edits(document: &Document, dice: &mut Dice) -> Self {
        let mut writer = Self::new(dice.roll(), Randomness::With);
        writer.has_events = document.items.iter().any(|item| item.name() == Some("e1"));
        writer.has_data = has_data(document);
        writer.has_jobs = writer.has_data;
        writer.names = writer.globals();
        writer
    }

    fn globals(&self) -> Vec<Name> {
        let mut names =
            VARS.map(|(name, ty, _)| Name { name: name.into(), ty, writable: true }).to_vec();
        if self.has_data {
            names.extend(data::names(self.has_events));
        }
        names
    }

    /// The root of a tree that has these parameters and the variable `local`.
    fn root(&mut self, params: &[Name], size: usize) -> String {
        let own =
            [params, &[Name { name: "local".into(), ty: Type::Int, writable: true }]].concat();
        self.names = [self.globals(), own.clone(), own].concat();
        self.states.clear();
        self.node(size)
    }

    fn has_machine(&self, root: &str) -> bool {
        let calls_machine = self.callees.iter().any(|it| it.has_machine && root.contains(&it.name));
        calls_machine || root.contains("machine")
    }

    /// A tree that later trees may call.
    fn callee(&mut self, name: String, size: usize) -> String {
        let mut params = Vec::new();
        let mut written = Vec::new();
        for index in 0..self.dice.below(3) {
            let ty = if self.wants_data() {
                self.dice.pick(&[Type::Enum, Type::List])
            } else {
                self.dice.pick(&[Type::Bool, Type::Int, Type::Float, Type::Duration])
            };
            let param = Name { name: format!("a{index}"), ty, writable: self.dice.one_in(3) };
            let out = if param.writable { "out " } else { "" };
            written.push(format!("{out}a{index}: {}", data::written(ty)));
            params.push(param);
        }
        written.push("extra: int = 2".into());
        let extra = Name { name: "extra".into(), ty: Type::Int, writable: false };
        let root = self.root(&[&params[..], &[extra]].concat(), size);
        let has_machine = self.has_machine(&root);
        let text =
            format!("tree {name}({}) {{ var local: int = 1; {root} }}\n", written.join(", "));
        self.callees.push(Callee { name, params, has_machine });
        text
    }

    /// About `size` nodes.
    fn node(&mut self, size: usize) -> String {
        if size <= 1 {
            return self.leaf();
        }
        let branches =
            if self.wants_data() { self.style.data_branches } else { self.style.branches };
        let kind = match self.dice.word(branches) {
            "on_event" if !self.has_events || self.in_handler => "for_each",
            "on_event" => return self.on_event(size),
            "machine" if self.in_hook => "parallel",
            "machine" => return self.machine(size),
            "utility_selector" if self.randomness == Randomness::With => {
                self.dice.word("utility_selector random_selector random_sequence")
            }
            kind => kind,
        };
        let count = match kind {
            "sensor" | "ensure" => 2,
            "parallel" | "race" | "Rotate" => self.dice.within(1..4),
            _ if kind.contains("se") && !kind.starts_with("force") => self.dice.within(2..5),
            _ => 1,
        };
        let head = self.head(kind, count);
        let children: Vec<_> =
            self.split(size - 1, count).into_iter().map(|size| self.child(kind, size)).collect();
        format!("{head} {{ {} }}", children.join("; "))
    }

    fn split(&mut self, size: usize, parts: usize) -> Vec<usize> {
        let shares: Vec<usize> = (0..parts).map(|_| self.dice.pick(&[1, 2, 6])).collect();
        let total: usize = shares.iter().sum();
        shares.iter().map(|share| (size * share).div_ceil(total)).collect()
    }

    fn child(&mut self, parent: &str, size: usize) -> String {
        let weighs = parent.starts_with("random") || parent.starts_with("utility");
        let watches = parent == "selector" && self.style.branches.contains("guard");
        let head = match () {
            () if weighs && !self.dice.one_in(4) => format!("weight({})", self.expr(Type::Float)),
            () if watches && self.dice.one_in(2) => {
                format!(
                    "guard({}, abort = {})",
                    self.expr(Type::Bool),
                    self.dice.word("lower both")
                )
            }
            () => return self.node(size),
        };
        format!("{head} {{ {} }}", self.node(size.saturating_sub(1)))
    }

    /// A node's name, arguments and label.
    fn head(&mut self, kind: &str, children: usize) -> String {
        let args = match kind {
            "repeat" | "retry" | "parallel" | "Move" if self.dice.one_in(3) => String::new(),
            "repeat" => {
                let count = self.expr(Type::Int);
                let option = self.dice.word("stop continue");
                format!("{count}, on_failure = {option}")
            }
            "parallel" => {
                let [success, failure] = [(); 2].map(|()| 1 + self.dice.below(children));
                format!("success = {success}, failure = {failure}")
            }
            "cooldown" => {
                format!(
                    "{}, from = {}",
                    self.expr(Type::Duration),
                    self.dice.word("success finish")
                )
            }
            "guard" => {
                let abort = self.dice.word("self self none lower both");
                format!("{}, abort = {abort}", self.expr(Type::Bool))
            }
            "wait" if self.randomness == Randomness::With && self.dice.one_in(4) => {
                "100ms, 700ms".into()
            }
            "Move" if self.dice.one_in(2) => {
                format!("sneak = {}, steps = {}", self.expr(Type::Bool), self.expr(Type::Int))
            }
            "retry" | "limit" | "Move" | "Above" => self.expr(Type::Int),
            "Restart" => self.dice.within(1..4).to_string(),
            "timeout" | "sensor" | "wait" => self.expr(Type::Duration),
            "check" | "wait_until" => self.expr(Type::Bool),
            "emit" if self.has_data => self.occurrence(),
            "wait_for" | "emit" => self.dice.pick(&EVENTS).into(),
            "Measure" => format!("{}, {}", self.variable(Type::Int), self.expr(Type::Int)),
            "set" => self.some(1..3, Self::assignment).join(", "),
            _ => self.data_args(kind),
        };
        let label = if self.dice.one_in(10) { self.dice.pick(&[" \"a\"", " \"b\""]) } else { "" };
        if args.is_empty() { format!("{kind}{label}") } else { format!("{kind}({args}){label}") }
    }

    fn leaf(&mut self) -> String {
        let leaves = if self.wants_data() { self.style.data_leaves } else { self.style.leaves };
        let kind = self.dice.word(leaves);
        let can_work = self.has_jobs && !(self.in_hook && self.jobs_have_machine);
        if matches!(kind, "emit" | "wait_for") && !self.has_events || kind == "job" && !can_work {
            return self.leaf();
        }
        if matches!(kind, "call" | "job") && self.in_handler {
            return self.leaf();
        }
        if kind != "call" {
            return self.head(kind, 0);
        }
        let allowed = self.callees.iter().filter(|it| !(self.in_hook && it.has_machine));
        let allowed: Vec<Callee> = allowed.cloned().collect();
        if allowed.is_empty() {
            return self.leaf();
        }
        let callee = self.dice.pick(&allowed);
        let argument =
            |it: &Name| if it.writable { self.variable(it.ty) } else { self.expr(it.ty) };
        let mut args: Vec<_> = callee.params.iter().map(argument).collect();
        if self.dice.one_in(3) {
            args.push(format!("extra = {}", self.expr(Type::Int)));
        }
        format!("{}({})", callee.name, args.join(", "))
    }

    fn machine(&mut self, size: usize) -> String {
        let first = if self.has_data { self.states.len() } else { 0 };
        let names: Vec<_> =
            (0..self.dice.within(1..4)).map(|it| format!("S{}", first + it)).collect();
        let states = &names[..];
        self.states.extend_from_slice(states);
        self.machines_around += 1;
        let mut parts = self.some(0..2, |it| format!("any {}", it.transition(states)));
        for (name, size) in states.iter().zip(self.split(size - 1, states.len())) {
            let mut lines = self.some(0..4, |it| it.transition(states));
            for hook in ["enter", "exit"] {
                if self.dice.one_in(3) {
                    self.in_hook = true;
                    let nodes = self.some(1..3, |it| it.node(size / 3));
                    self.in_hook = false;
                    lines.push(format!("{hook} {{ {} }}", nodes.join("; ")));
                }
            }
            let nodes = self.dice.pick(&[0, 1, 1, 1, 1, 2, 3]);
            lines.extend(self.split(size, nodes).into_iter().map(|size| self.node(size)));
            parts.push(format!("state {name} {{ {} }}", lines.join("; ")));
        }
        self.machines_around -= 1;
        let history = if self.dice.one_in(3) { "(history = true)" } else { "" };
        format!("machine{history} {{ {} }}", parts.join("; "))
    }

    fn transition(&mut self, states: &[String]) -> String {
        let mut text = if self.dice.one_in(6) {
            format!("to {}", self.dice.word("success failure"))
        } else {
            format!("to {}", self.dice.pick(states))
        };
        for clause in self.dice.word("o o o o a a w w oa ow aw oaw -").chars() {
            text += &match clause {
                'o' if self.has_events && self.dice.below(3) > 0 => {
                    format!(" on {}", self.dice.pick(&EVENTS))
                }
                'o' => format!(" on {}", self.dice.word("done done success failure")),
                'a' => format!(" after {}", self.expr(Type::Duration)),
                'w' => format!(" when {}", self.expr(Type::Bool)),
                _ => String::new(),
            };
        }
        text
    }

    fn some(
        &mut self,
        count: std::ops::Range<usize>,
        mut write: impl FnMut(&mut Self) -> String,
    ) -> Vec<String> {
        (0..self.dice.within(count)).map(|_| write(self)).collect()
    }
}
