//! Constants, enums, queries, fields and slots.

use tickwood::Catalog;
use tickwood_project::Project;

use crate::{codes, project, symbol, text};

const WORKER: &str = "\
enum Stance { Calm, Wary }
const courage: float = 30
const bold: [float] = [courage * 2]
slot Job(site: entity, haste: float = courage)
event hit(amount: float = courage, whence: vec2)
query Safety(spot: entity, mood: Stance = Stance.Wary): float
var moods: [Stance] = [Stance.Wary]
var duty: Job = Job.Mine
tree Worker {
  machine { state Idle { to Idle when in_state(Idle) && hit.whence.x > bold[0]; duty(site = none) } }
}
tree Mine(site: entity, haste: float) fills Job {
  sequence { check(Safety(spot = site) > hit.amount); emit(hit(amount = courage)) }
}
";

const MOD: &str = "\
use \"worker.tw\"
override const courage: float = 50
tree Nap(site: entity, haste: float) fills Job { check(site != none) }
test \"naps\" {
  answer(Safety(spot = none, mood = Stance.Wary), courage)
  set(duty = Job.Nap, moods = [Stance.Wary])
  send(hit(amount = courage))
  tick
  expect(ran(Nap), ran(duty), ran(Safety), in_state(Idle), emitted(hit(amount = 1)))
  expect(hit.amount == courage, duty != Job.Mine)
}
";

/// `padding` makes `worker.tw` large, so that its users see only a part of it.
fn colony(padding: usize) -> Project {
    let worker = format!("{WORKER}{}", "// Padding.\n".repeat(padding));
    project(&[("worker.tw", &worker), ("mod.tw", MOD), ("other.tw", "use \"worker.tw\"")])
}

#[test]
fn a_rename_reaches_every_use_of_each_sort_of_data() {
    let names = "Stance Wary courage bold Job site hit amount whence Safety spot duty Mine Idle";
    for padding in [0, 200] {
        for (old, from) in names.split(' ').flat_map(|it| [(it, "worker.tw"), (it, "mod.tw")]) {
            let mut project = colony(padding);
            assert_eq!(codes(&project, "mod.tw"), [""; 0]);
            if !text(&project, from).contains(old) {
                continue;
            }
            let rename = project.rename(from, &symbol(&project, from, old), "Other");
            project.apply(&rename.unwrap_or_else(|it| panic!("{old}: {it}"))).unwrap();
            assert!(
                text(&project, "worker.tw").starts_with(&WORKER.replace(old, "Other")),
                "{old}"
            );
            assert_eq!(text(&project, "mod.tw"), MOD.replace(old, "Other"), "{old} from {from}");
        }
    }
}

#[test]
fn a_constant_is_defined_with_its_overrides() {
    let project = colony(200);
    let files = |path| {
        let found = project.definitions(path, &symbol(&project, path, "courage"));
        Vec::from_iter(found.iter().map(|it| it.source.as_ref().unwrap().name().to_owned()))
    };
    assert_eq!(files("mod.tw"), ["mod.tw", "worker.tw"]);
    assert_eq!(files("worker.tw"), ["worker.tw"]);
}

#[test]
fn the_game_keeps_the_names_of_its_types_and_fields() {
    let manifest = "enum Stance { Calm }; slot Job(site: entity); event hit(amount: float)";
    let mut project = project(&[(
        "a.tw",
        &format!("{manifest}\ntree Mine(site: entity) fills Job {{ check(site != none) }}"),
    )]);
    project.set_catalog(Catalog::from_manifest(&manifest.parse().unwrap()));
    for at in ["Stance", "Calm", "Job", "site: entity)", "site != none", "amount"] {
        let refusal = project.rename("a.tw", &symbol(&project, "a.tw", at), "Other").unwrap_err();
        assert!(refusal.to_string().starts_with("The game knows"), "{at}: {refusal}");
    }
}

#[test]
fn what_a_user_changes_in_a_large_file_is_checked_there() {
    let padding = "// Padding.\n".repeat(200);
    let base = format!("const n: int = 1; const part: int = 6 / n\n{padding}");
    let middle = format!("use \"base.tw\"\nslot Job; var job: Job; tree Work {{ job }}\n{padding}");
    for (user, expected) in [
        ("override const n: int = 2", &[][..]),
        ("override const n: int = 0", &["constant-fault"]),
        ("tree Loop fills Job { Work }", &["recursion"]),
    ] {
        let user = format!("use \"middle.tw\"\n{user}");
        let other = "use \"middle.tw\"";
        let files = [("base.tw", &*base), ("middle.tw", &middle), ("a.tw", &user), ("b.tw", other)];
        assert_eq!(codes(&project(&files), "a.tw"), expected, "{user}");
    }
}

#[test]
fn what_is_missing_can_be_declared() {
    for (broken, title, mended) in [
        ("var s: Mood", "Declare as an enum", "enum Mood { First }\n\nvar s: Mood"),
        ("const a: int = far", "Declare as a constant", "const far: int = 0\n\nconst a: int = far"),
        (
            "tree Mine(site: entity) fills Job { hold }",
            "Declare as a slot",
            "slot Job(site: entity)\n\ntree Mine(site: entity) fills Job { hold }",
        ),
        (
            "tree A { check(Danger() > 1) }",
            "Declare as a query",
            "query Danger: float\n\ntree A { check(Danger() > 1) }",
        ),
        (
            "enum E { A }; var e: E = E.Zed",
            "Add that member",
            "enum E { A, Zed }; var e: E = E.Zed",
        ),
        (
            "enum E {\n  A // First.\n}\nvar e: E = E.Zed",
            "Add that member",
            "enum E {\n  A // First.\n  Zed\n}\nvar e: E = E.Zed",
        ),
        (
            "event e(a: int = min(1, 2)); tree A { wait(e.stun) }",
            "Add that field",
            "event e(a: int = min(1, 2), stun: duration); tree A { wait(e.stun) }",
        ),
        (
            "event e; tree A { wait(e.stun) }",
            "Add that field",
            "event e(stun: duration); tree A { wait(e.stun) }",
        ),
        (
            "slot Job(n: int); var job: Job = Job.Nap",
            "Add that tree",
            "slot Job(n: int); var job: Job = Job.Nap\n\ntree Nap(n: int) fills Job { succeed }\n",
        ),
    ] {
        let mut project = project(&[("a.tw", broken)]);
        let fixes = project.problems("a.tw")[0].fixes().to_vec();
        let fix = fixes.iter().find(|fix| fix.title() == title);
        project.apply(fix.unwrap_or_else(|| panic!("{broken}: {fixes:?}"))).unwrap();
        let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        assert_eq!(words(text(&project, "a.tw")), words(mended));
        assert_eq!(tickwood::check(&project.document("a.tw").unwrap(), &Catalog::new()), []);
    }
}

#[test]
fn completion_knows_each_sort_of_data() {
    for (typed, present, absent) in [
        ("", "query", "Safety"),
        ("override ", "const", "var"),
        ("override const ", "courage", "Worker"),
        ("override tree ", "Worker", "courage"),
        ("tree A(n: int) ", "fills", "Job"),
        ("tree A fills ", "Job", "Stance"),
        ("var a: ", "Stance", "Safety"),
        ("query Q(a: int = 1): [", "entity", "courage"),
        ("const a: [float] = [1,\n ", "courage", "duty"),
        ("action A(a: int = 1 + ", "courage", "random"),
        ("var s: Stance = Stance.", "Stance.Wary", "hit.amount"),
        ("tree A { ", "duty", "Safety"),
        ("tree A { ", "for_each", "moods"),
        ("tree A { check(hit.", "hit.amount", "Worker"),
        ("tree A { check(hit.whence.", "hit.whence.y", "hit.whence.z"),
        ("tree A { check(moods[", "Safety", "Worker"),
        ("tree A { check(moods[0].", ".x", "duty"),
        ("tree A { set(duty = Job.", "Job.Mine", "Job.Worker"),
        ("tree A { duty(", "site = ", "amount = "),
        ("tree A { emit(hit(", "amount = ", "site = "),
        ("tree A { for_each(", "duty", "moods"),
        ("tree A { machine { state S { to S when in_state(", "S", "Idle"),
        ("test \"t\" { answer(", "Safety", "Worker"),
        ("test \"t\" { answer(Safety, ", "courage", "running"),
        ("test \"t\" { send(hit(", "amount = ", "site = "),
        ("test \"t\" { expect(", "hit.amount", "Safety"),
    ] {
        let text = format!("use \"worker.tw\"\n{typed}");
        let project = project(&[("worker.tw", WORKER), ("a.tw", &text)]);
        let offered = project.completions("a.tw", text.len() as u32);
        let offered: Vec<_> = offered.iter().map(|it| it.text()).collect();
        assert!(offered.iter().any(|it| it == present), "{typed}: {offered:?}");
        assert!(offered.iter().all(|it| it != absent), "{typed}: {offered:?}");
    }
}
