//! Random projects, whose names come from a short list so that they often hide one another.

use tickwood::{Catalog, Document, LoadError, Source, syntax};
use tickwood_inspect::testing;

pub const NAMES: [&str; 26] = [
    "d", "e", "f", "V", "W", "x", "a", "b", "c", "pos", "pos.x", "T", "U", "T.a", "Go now?",
    "größe", "wait", "min", "none", "all", "both", "running", "to", "true", "machine", "enter",
];

/// The files that are run. `part.tw` may use names that only they declare.
pub const ROOTS: [&str; 2] = ["ai/one.tw", "two.tw"];

pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % count
    }

    pub fn pick<'a, T>(&mut self, options: &'a [T]) -> &'a T {
        &options[self.below(options.len())]
    }
}

/// Texts by path.
pub type Texts = Vec<(&'static str, String)>;

pub fn load(texts: &Texts, path: &str) -> Result<Document, LoadError> {
    let text = |path: &str| texts.iter().find(|file| file.0 == path).map(|file| file.1.clone());
    Document::load_with(&Source::new(path, &text(path).unwrap()), |used| text(used).ok_or("gone"))
}

/// Whether each test of a file passes, if all can be run.
pub fn verdicts(document: &Document) -> Result<Vec<bool>, LoadError> {
    let report = testing::run(document, &Catalog::new(), &tickwood::Library::new())?;
    Ok(report.outcomes().iter().map(|outcome| outcome.failure().is_none()).collect())
}

#[derive(Clone)]
struct Declared {
    /// The letter that stands for its sort in a template.
    sort: char,
    name: String,
    file: usize,
}

const DECLARATIONS: [&str; 13] = [
    "var +i: int = 2",
    "var +v: vec2 = vec2(1, 2)",
    "const +k: int = 2",
    "const +k: int = $k + 1",
    "enum +y { +m, +m }",
    "var +w: $y = ~m",
    "var +z: [int] = [1, $k]",
    "query +q(+p: int = $k): int",
    "slot +j(+u: int = $k)",
    "var +b: $j",
    "event +e(+f: int = 1)",
    "condition +c(+p: int = 1)",
    "action +a(+p: int = 2, out +o: int)",
];
const NODES: [&str; 11] = [
    "for_each($i, $z) { $a($p = $z[0] + $k, $o = $i) }",
    "pick_best($i, [1, $k, ~f], score = $q($p = $i), where = $w != ~m)",
    "on_event($e) { set($i = ~f); sequence { emit($e($f = $k)); wait(100ms) } }",
    "sequence { set($b = ~g); $b(^u = $i) }",
    "machine {\nstate +s { to $s when !in_state($s); set($w = ~m) }\n}",
    "set($i = $i + 1, $v = $v * 2)",
    "guard($x > $i || $c, abort = both) { $a($p = $i, $o = $i) }",
    "sequence { $a(1, $i); emit($e); wait(200ms) }",
    "reactive_selector { check($c($p = min($i, 3)) && entity(1) != none); $t($p = $i) }",
    "parallel(success = all) { $t; $c; check(!received($e)) }",
    "machine {\nstate +s { to $s on $e; $a($o = $i) }\n\
     state +s { to $s after 100ms when $x > 0; enter { set($i = 7) } }\nany to $s when $c\n}",
];
const RUNS: [&str; 3] = ["", "run($t)", "run($t($p = $i))"];
const STEPS: [&str; 7] = [
    "answer($q($p = $k), $k, 2)",
    "set($b = ~g); send($e($f = $k))",
    "set($w = ~m, $i = $k)",
    "set($i = 5, $l = 1); send($e)",
    "answer($c($p = 1), true)",
    "answer($a, running, success) { set($o = 4); emit($e) }",
    "when_halted($a) { set($i = 9) }",
];
const EXPECTATIONS: [&str; 10] = [
    "running",
    "$i > 2",
    "$x < 2 && $l == 1",
    "$w == ~m || ~f > $k",
    "ran($a)",
    "ran($c)",
    "!halted($t)",
    "in_state($s)",
    "actions($a)",
    "ran($a($p = 2))",
];

pub struct Generator {
    dice: Dice,
    texts: Texts,
    declared: Vec<Declared>,
    /// The file that is being added to.
    file: usize,
    /// Whether an item that brings an error is left out.
    is_sound: bool,
}

impl Generator {
    pub fn project(seed: u64, is_sound: bool) -> Texts {
        let padding =
            "// Enough text for this file to be indexed, and not checked anew.\n".repeat(40);
        let texts = vec![
            ("lib.tw", padding + "\n"),
            ("part.tw", "use \"lib.tw\"\n".into()),
            (ROOTS[0], "use \"../part.tw\"\n".into()),
            (ROOTS[1], "use \"lib.tw\"; use \"part.tw\"\n".into()),
        ];
        let mut generator =
            Self { dice: Dice(seed), texts, declared: Vec::new(), file: 0, is_sound };
        generator.fill();
        generator.texts
    }

    /// In a template, `$i` is a name of the sort `i` and `+i` declares one: an `i`nt or `v`ector
    /// variable, `e`vent, `c`ondition, `a`ction, `t`ree or `s`tate. After one of those, `$p` and
    /// `$o` are its plain and its `out` parameter, and `$l` is a tree's variable as a test names it.
    ///
    /// `k` is a constant, `q` a query and `z` a list. An enum `y` has members `m` and variables `w`,
    /// a slot `j` has a parameter `u`, trees `g` and variables `b`, and an event has a field `f`. `~m` is a name
    /// together with its owner's.
    fn fill(&mut self) {
        for template in DECLARATIONS {
            self.add(0, |_| [template.into(), String::new()]);
        }
        for template in DECLARATIONS {
            let file = self.dice.below(4);
            self.add(file, |_| [template.into(), String::new()]);
        }
        // Each root declares these for `part.tw`, which does not.
        for root in &mut self.texts[2..] {
            root.1 += "var given: int\naction Given(a: int = 2, out b: int)\n";
        }
        for (sort, name) in [('i', "given"), ('a', "Given"), ('p', "Given.a"), ('o', "Given.b")] {
            self.declared.push(Declared { sort, name: name.into(), file: 1 });
        }
        let body = |dice: &mut Dice| {
            format!("parallel {{\n{}\n{}\n}}\n}}", dice.pick(&NODES), dice.pick(&NODES))
        };
        let filling = "tree +g(^u: int = 1) fills ^j {\nvar +l: int\n";
        let plain = "tree +t(+p: int = 3) {\nvar +l: int\n";
        let overriding = "override tree $t($p: int = 4) {\nvar +l: int\n";
        self.add(0, |dice| [filling.into(), body(dice)]);
        for file in [0, 0, 1, 2, 3, 2, 3] {
            self.add(file, |dice| [plain.into(), body(dice)]);
        }
        for head in [filling, overriding] {
            let file = 1 + self.dice.below(3);
            self.add(file, |dice| [head.into(), body(dice)]);
        }
        for file in [1, 3] {
            self.add(file, |_| ["override const $k: int = 5".into(), String::new()]);
        }
        for file in [2, 3, 2, 3, 2, 3] {
            self.add(file, |dice| {
                let steps = format!("{}\n{}\ntick(3)", dice.pick(&RUNS), dice.pick(&STEPS));
                let test =
                    format!("test \"t\" {{\n{steps}\nexpect({})\n}}", dice.pick(&EXPECTATIONS));
                [test, String::new()]
            });
        }
    }

    /// Adds an item, from templates for its head and its body. A tree's head declares variables.
    fn add(&mut self, file: usize, templates: impl Fn(&mut Dice) -> [String; 2]) {
        self.file = file;
        let text = self.texts[file].1.clone();
        let declared = self.declared.clone();
        for _ in 0..20 {
            let [head, body] = templates(&mut self.dice);
            let mut own = Vec::new();
            let item = self.expand(&head, &mut own, false) + &self.expand(&body, &mut own, true);
            self.texts[file].1 = format!("{text}{item}\n");
            let may_be_wrong = !self.is_sound && self.dice.below(4) == 0;
            if may_be_wrong || self.can_run(head.starts_with("test")) {
                return;
            }
            self.declared = declared.clone();
        }
        self.texts[file].1 = text;
    }

    fn can_run(&self, with_tests: bool) -> bool {
        ROOTS.iter().all(|root| match load(&self.texts, root) {
            Ok(document) if with_tests => verdicts(&document).is_ok(),
            Ok(document) => tickwood::check(&document, &Catalog::new()).is_empty(),
            Err(_) => false,
        })
    }

    /// `own` are the parameters and variables that the item has declared.
    fn expand(&mut self, template: &str, own: &mut Vec<String>, is_body: bool) -> String {
        let mut text = String::new();
        let mut owners = Vec::new();
        let mut chars = template.chars().peekable();
        while let Some(mark) = chars.next() {
            let Some(sort) = chars.next_if(|it| "$+~^".contains(mark) && it.is_ascii_lowercase())
            else {
                text.push(mark);
                continue;
            };
            let name = if mark == '+' {
                let name = self.declare(sort, owners.last());
                own.extend("pl".contains(sort).then(|| name.clone()));
                name
            } else if mark == '~' {
                self.known(sort, None)
            } else if mark == '^' {
                // The first slot, which every file sees, and its parameter.
                let slot = self.first('j', "");
                let name = if sort == 'j' { slot } else { self.first('u', &format!("{slot}.")) };
                own.extend((sort == 'u' && !is_body).then(|| name.clone()));
                name
            } else if sort == 'i' && is_body && !own.is_empty() && self.dice.below(2) == 0 {
                self.dice.pick(own).clone()
            } else {
                self.known(sort, owners.last())
            };
            owners.extend("catqyjeg".contains(sort).then(|| name.clone()));
            text += &syntax::name(&name);
        }
        text
    }

    fn declare(&mut self, sort: char, owner: Option<&String>) -> String {
        let name = self.dice.pick(&NAMES).to_string();
        let slot = self.first('j', "");
        let owner = if sort == 'g' { Some(&slot) } else { owner };
        let full_name = match owner.filter(|_| "polmfgu".contains(sort)) {
            Some(owner) => format!("{owner}.{name}"),
            None => name.clone(),
        };
        self.declared.push(Declared { sort, name: full_name, file: self.file });
        name
    }

    /// The first name of a sort that begins with `prefix`, without that.
    fn first(&self, sort: char, prefix: &str) -> String {
        let mut of_sort = self.declared.iter().filter(|it| it.sort == sort);
        of_sort.find_map(|it| it.name.strip_prefix(prefix)).unwrap_or("a").into()
    }

    /// One of the latest few names of a sort. `x` is a part of a vector.
    fn known(&mut self, sort: char, owner: Option<&String>) -> String {
        if sort == 'x' {
            return self.known('v', None) + ".x";
        }
        let prefix =
            owner.filter(|_| "pof".contains(sort)).map_or(String::new(), |it| format!("{it}."));
        let is_visible = |it: &&Declared| it.file == self.file || it.file < self.file.min(2);
        let of_sort = self.declared.iter().rev().filter(is_visible).filter(|it| it.sort == sort);
        let names = of_sort.filter_map(|it| it.name.strip_prefix(&prefix));
        let mut names: Vec<_> = names.take(if sort == 's' { 2 } else { 4 }).collect();
        names.extend(names.is_empty().then_some("a"));
        self.dice.pick(&names).to_string()
    }
}
