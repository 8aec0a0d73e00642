//! Random trees that use every built-in, and random worlds to run them in.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::TestRng;
use tickwood::{Member, Status, Value};
use tickwood_inspect::script::Reply;

use crate::run::Run;

/// The variables that a tree may write to begin with `n`.
const DATA: &str =
    "const limit: int = 5; const few: [int] = [3, 1, 2, 4]; enum Mood { Calm, Cross }
event hit(amount: int, mood: Mood); slot Job; query Items: [int]; query Score(item: int): int
var n_item: int; var n_best: int; var n_list: [int]; var n_mood: Mood; var n_job: Job\n";

/// Writes a tree in which each condition, variable and action is used once.
pub struct Author {
    rng: TestRng,
    /// How many conditions, variables and actions there are.
    counts: [usize; 3],
    called: Vec<String>,
    /// Whether to use the game's own decorator `Whim` and composite `Whims` too.
    controls: bool,
    /// Whether to use constants, queries, lists, events with values and slots too.
    data: bool,
    /// The roots of the trees that fill the slot, once it has been called.
    jobs: Option<Vec<String>>,
}

impl Author {
    pub fn new(rng: TestRng) -> Self {
        Self { rng, counts: [0; 3], called: Vec::new(), controls: false, data: false, jobs: None }
    }

    pub fn with_controls(rng: TestRng) -> Self {
        Self { controls: true, ..Self::new(rng) }
    }

    pub fn sometimes_with_data(mut self) -> Self {
        self.data = self.below(2) == 0;
        self
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.rng.next_u32() as usize % count
    }

    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.below(choices.len())]
    }

    fn fresh(&mut self, sort: usize) -> String {
        self.counts[sort] += 1;
        format!("{}{}", ["C", "v", "A"][sort], self.counts[sort] - 1)
    }

    fn atom(&mut self) -> String {
        if self.data && self.below(3) == 0 {
            let atoms = [
                "Score(n_item) < limit",
                "hit.amount > 1",
                "hit.mood == n_mood",
                "contains(n_list, 2)",
                "age() > 500ms",
                "dt() > 50ms",
            ];
            return self.pick(&atoms).into();
        }
        if self.below(2) == 0 { self.fresh(0) } else { format!("{} < 5", self.fresh(1)) }
    }

    fn predicate(&mut self) -> String {
        match self.below(8) {
            0 => format!("{} && {}", self.atom(), self.atom()),
            1 => format!("{} || !({} && {})", self.atom(), self.atom(), self.atom()),
            2 => format!("latch({}, {})", self.atom(), self.atom()),
            _ => self.atom(),
        }
    }

    fn list(&mut self) -> &'static str {
        self.pick(&["n_list", "Items", "few", "[n, 2]"])
    }

    fn data_leaf(&mut self) -> String {
        if self.below(3) == 0 {
            let list = self.list();
            let score = "Score(n_best) / (n_best % 3)";
            return format!("pick_best(n_best, {list}, {score}, where = {})", self.atom());
        }
        let leaves = [
            "emit(hit(n_item, Mood.Cross))",
            "wait_for(hit)",
            "set(n = n + hit.amount, n_mood = hit.mood)",
            "set(n_list = Items)",
            "set(n_job = none)",
            "check(n_list[1] > 1)",
        ];
        self.pick(&leaves).into()
    }

    fn data_node(&mut self, depth: usize) -> String {
        match self.below(3) {
            0 if self.jobs.is_none() => {
                self.jobs = Some(Vec::new());
                self.jobs = Some(vec![self.node(depth), self.node(depth)]);
                "n_job".into()
            }
            1 => format!("on_event(hit) {{\n{}\n{}\n}}", self.node(depth), self.node(depth)),
            _ => {
                let list = self.list();
                let on_failure = self.pick(&["stop", "continue"]);
                format!("for_each(n_item, {list}, {on_failure}) {{ {} }}", self.node(depth))
            }
        }
    }

    fn leaf(&mut self) -> String {
        if self.data && self.below(4) == 0 {
            return self.data_leaf();
        }
        match self.below(10) {
            0 => self.fresh(0),
            1 => format!("{}({})", self.pick(&["check", "wait_until"]), self.predicate()),
            2 => self
                .pick(&[
                    "wait(200ms)",
                    "wait(0s, 300ms)",
                    "wait_for(e)",
                    "emit(e)",
                    "set(n = n + 1)",
                ])
                .into(),
            3 => self.pick(&["succeed", "fail", "hold", "check(1 / (n % 2) > 0)"]).into(),
            _ => self.fresh(2),
        }
    }

    fn children(&mut self, depth: usize, weighed: bool) -> String {
        let child = |_| match weighed && self.below(2) == 0 {
            true => format!("weight({}) {{ {} }}\n", self.fresh(1), self.node(depth)),
            false => self.node(depth) + "\n",
        };
        (0..3).map(child).collect()
    }

    fn node(&mut self, depth: usize) -> String {
        let Some(depth) = depth.checked_sub(1) else { return self.leaf() };
        if self.data && self.below(3) == 0 {
            return self.data_node(depth);
        }
        let head = match self.below(if self.controls { 20 } else { 14 }) {
            14..=16 => "Whim".into(),
            17.. => return format!("Whims {{\n{}}}", self.children(depth, false)),
            0..=3 => {
                let name = self.pick(&[
                    "sequence",
                    "selector",
                    "selector",
                    "reactive_sequence",
                    "reactive_selector",
                    "parallel",
                    "parallel(success = 1, failure = 2)",
                    "race",
                ]);
                return format!("{name} {{\n{}}}", self.children(depth, false));
            }
            4 => {
                let name = self.pick(&["random_selector", "random_sequence", "utility_selector"]);
                return format!("{name} {{\n{}}}", self.children(depth, true));
            }
            5 => return format!("sensor(200ms) {{ {}; {} }}", self.leaf(), self.node(depth)),
            6 => return format!("ensure {{ {}; {} }}", self.node(depth), self.leaf()),
            7 => return self.machine(depth),
            8 => {
                let root = self.node(depth);
                self.called.push(root);
                return format!("T{}", self.called.len() - 1);
            }
            9 => {
                return format!(
                    "selector {{\nguard({}, abort = both) {{ {} }}\n{}\n}}",
                    self.predicate(),
                    self.node(depth),
                    self.node(depth)
                );
            }
            10 => format!(
                "guard({}, abort = {})",
                self.predicate(),
                self.pick(&["none", "self", "lower"])
            ),
            _ => self
                .pick(&[
                    "invert",
                    "force_success",
                    "force_failure",
                    "repeat(2)",
                    "repeat(0)",
                    "repeat(on_failure = continue)",
                    "retry(2)",
                    "cooldown(300ms)",
                    "timeout(200ms)",
                    "limit(2)",
                ])
                .into(),
        };
        format!("{head} {{ {} }}", self.node(depth))
    }

    fn transition(&mut self) -> String {
        let target = self.pick(&["S0", "S1", "S1", "S2", "success", "failure"]);
        let clauses = self.pick(&["", "", "on e", "on done", "on failure", "after 200ms"]);
        let clauses = if self.data && self.below(4) == 0 { "on hit" } else { clauses };
        format!("to {target} {clauses} when {}", self.predicate())
    }

    fn machine(&mut self, depth: usize) -> String {
        let head = format!(
            "machine(history = {}) {{\nany {} && n % 3 == 1\n",
            self.pick(&["true", "false"]),
            self.transition()
        );
        let state = |index| {
            let (to, enter, exit) = (self.transition(), self.leaf(), self.leaf());
            format!(
                "state S{index} {{\n{to}\nenter {{ {enter} }}\nexit {{ {exit} }}\n{}\n{}\n}}\n",
                self.node(depth),
                self.leaf()
            )
        };
        head + &(0..3).map(state).collect::<String>() + "}"
    }

    pub fn file(&mut self) -> String {
        let mut text = format!("tree Main {{ {} }}\nevent e\nvar n: int\n", self.node(3));
        if self.data {
            text += DATA;
        }
        for (index, root) in self.jobs.iter().flatten().enumerate() {
            text += &format!("tree J{index} fills Job {{ {root} }}\n");
        }
        if self.controls {
            text += "decorator Whim\ncomposite Whims\n";
        }
        text.extend(
            self.called
                .iter()
                .enumerate()
                .map(|(index, root)| format!("tree T{index} {{ {root} }}\n")),
        );
        text.extend((0..self.counts[0]).map(|index| format!("condition C{index}\n")));
        text.extend((0..self.counts[1]).map(|index| format!("var v{index}: int\n")));
        text.extend((0..self.counts[2]).map(|index| format!("action A{index}\n")));
        text
    }

    /// Changes the world, and gives the conditions that are true.
    pub fn stir(&mut self, run: &mut Run) -> BTreeSet<String> {
        let names = (0..self.counts[0]).map(|index| format!("C{index}"));
        let holding = names
            .filter(|name| {
                let holds = self.below(2) == 0;
                run.answer(name, holds);
                holds
            })
            .collect();
        for index in 0..self.counts[1] {
            run.set(&format!("v{index}"), 9 * self.below(2) as i64);
        }
        for index in 0..self.counts[2] {
            let statuses = [Status::Success, Status::Failure, Status::Running, Status::Running];
            run.answer(&format!("A{index}"), statuses[self.below(4)]);
        }
        (0..self.below(5).saturating_sub(2)).for_each(|_| _ = run.agent.send("e"));
        if self.data {
            self.stir_data(run);
        }
        holding
    }

    fn ints(&mut self) -> Value {
        (0..self.below(6)).map(|_| self.below(4) as i64).collect::<Vec<_>>().into()
    }

    fn stir_data(&mut self, run: &mut Run) {
        run.answer("Items", self.ints());
        for item in 0..5 {
            let score = Value::Int(self.below(9) as i64);
            run.script.answer_given("Score", &[item.into()], [score]);
        }
        if self.below(3) == 0 {
            run.set("n_list", self.ints());
        }
        if self.jobs.is_some() && self.below(2) == 0 {
            run.set("n_job", Member::new("Job", self.pick(&["J0", "J0", "J1", "J1", "none"])));
        }
        if self.counts[2] > 0 && self.below(3) == 0 {
            run.answer("A0", Reply::from(Status::Running).emitting("hit", &[("amount", 7.into())]));
        }
        for _ in 0..self.below(6).saturating_sub(2) {
            let mood = Member::new("Mood", self.pick(&["Calm", "Cross"]));
            // A tree that emits for each occurrence can fill its own queue.
            _ = run.agent.send_with("hit", (self.below(4) as i64, mood));
        }
    }
}

pub fn authors() -> impl Strategy<Value = TestRng> {
    Just(()).prop_perturb(|(), rng| rng)
}
