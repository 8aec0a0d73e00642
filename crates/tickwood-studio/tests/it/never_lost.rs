//! Random edits, saves, undos and crashes in a project, against a plain model of what the user
//! should have. `TICKWOOD_SEEDS=0..200` runs more seeds.

use egui::Key;

use crate::user::{ENEMY, User};

const STEPS: usize = 30;
/// The label of each file's sequence.
const PARENTS: [&str; 3] = ["plan", "steps", "nap"];

struct Model {
    name: &'static str,
    on_disk: String,
    /// The text after each step that can be undone, and before the first. The last is the present.
    history: Vec<String>,
    /// The text that counts as saved.
    saved: String,
    /// What the file held when the user last saw it.
    seen: String,
}

impl Model {
    fn text(&self) -> &str {
        self.history.last().unwrap()
    }

    fn is_unsaved(&self) -> bool {
        self.text() != self.saved
    }

    fn save(&mut self) {
        self.on_disk = self.text().into();
        self.saved = self.on_disk.clone();
        self.seen = self.on_disk.clone();
    }

    /// Without edits, a file follows the disk.
    fn follow_disk(&mut self) {
        if !self.is_unsaved() && self.seen != self.on_disk {
            if self.text() != self.on_disk {
                self.history.push(self.on_disk.clone());
            }
            self.save();
        }
    }

    fn recover(&mut self) {
        let work = self.is_unsaved().then(|| self.text().to_owned());
        self.history = [self.on_disk.clone()].into_iter().chain(work).collect();
        self.saved = self.on_disk.clone();
    }
}

struct Run {
    user: User,
    files: Vec<Model>,
    shown: usize,
    random: u64,
    steps: Vec<&'static str>,
}

impl Run {
    fn new(seed: u64) -> Self {
        let model = |(name, text): (&'static str, &str)| Model {
            name,
            on_disk: text.into(),
            history: vec![text.into()],
            saved: text.into(),
            seen: text.into(),
        };
        let user = User::with_project(&ENEMY);
        let files = ENEMY.into_iter().map(model).collect();
        let mut run = Self { user, files, shown: 0, random: seed, steps: Vec::new() };
        (0..ENEMY.len()).for_each(|file| run.show(file));
        run
    }

    fn below(&mut self, limit: usize) -> usize {
        self.random =
            self.random.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.random >> 33) as usize % limit
    }

    fn show(&mut self, file: usize) {
        self.shown = file;
        self.user.clicks(&format!("File {}", self.files[file].name));
    }

    fn edit(&mut self) {
        let node = format!("wait({}ms)", 101 + self.steps.len());
        self.user.presses(Key::F);
        self.user.waits(3);
        self.user.adds(&node, PARENTS[self.shown]);
        self.files[self.shown].history.push(self.user.text().into());
    }

    fn undo(&mut self) {
        self.user.commands(Key::Z);
        let history = &mut self.files[self.shown].history;
        history.truncate((history.len() - 1).max(1));
    }

    fn save(&mut self) {
        self.user.commands(Key::S);
        let overwrites = self.below(2) == 0;
        let file = &mut self.files[self.shown];
        if file.seen != file.on_disk {
            self.user.clicks(if overwrites { "Overwrite" } else { "Cancel" });
        }
        if file.seen == file.on_disk || overwrites {
            file.save();
        }
    }

    fn change_on_disk(&mut self) {
        let which = self.below(ENEMY.len());
        let file = &mut self.files[which];
        file.on_disk += &format!("\n// Step {}\n", self.steps.len());
        self.user.writes(&format!("enemy/{}", file.name), &file.on_disk);
    }

    fn crash(mut self, is_unsaved: bool) -> Self {
        self.user = self.user.after_a_crash();
        // The offer outlasts a second crash.
        if self.below(3) == 0 {
            self.user = self.user.after_a_crash();
        }
        assert_eq!(self.user.reads("unsaved changes"), is_unsaved, "{:?}", self.steps);
        if is_unsaved {
            self.user.clicks("Recover");
        }
        self.files.iter_mut().for_each(Model::recover);
        self
    }

    /// Crashes while the label of the newest node is being typed.
    fn crash_in_a_field(mut self) -> Self {
        self.edit();
        let label = format!("step {}", self.steps.len());
        self.user.presses(Key::F2);
        self.user.types(&label);
        self = self.crash(true);
        assert_eq!(self.user.studio().editor().typed(), Some(&*label), "{:?}", self.steps);
        self.user.presses(Key::Enter);
        let file = &mut self.files[self.shown];
        assert_eq!(self.user.text().replace(&format!(" \"{label}\""), ""), file.text());
        assert_ne!(self.user.text(), file.text());
        file.history.push(self.user.text().into());
        self
    }

    fn step(mut self) -> Self {
        const KINDS: [&str; 12] = [
            "edit",
            "edit",
            "edit",
            "undo",
            "undo",
            "save",
            "save",
            "turn",
            "turn",
            "theirs",
            "crash",
            "crash in a field",
        ];
        let kind = KINDS[self.below(KINDS.len())];
        self.steps.push(kind);
        let is_unsaved = self.files.iter().any(Model::is_unsaved);
        match kind {
            "edit" => self.edit(),
            "undo" => self.undo(),
            "save" => self.save(),
            "turn" => self.show((self.shown + 1) % ENEMY.len()),
            "theirs" => self.change_on_disk(),
            "crash" => self = self.crash(is_unsaved),
            _ => self = self.crash_in_a_field(),
        }
        if self.files.iter().any(|file| file.seen != file.on_disk) {
            self.user.waits(11);
            self.files.iter_mut().for_each(Model::follow_disk);
        }
        self.check();
        self
    }

    fn check(&self) {
        let steps = &self.steps;
        assert_eq!(self.user.text(), self.files[self.shown].text(), "{steps:?}");
        let is_unsaved = self.files.iter().any(Model::is_unsaved);
        assert_eq!(self.user.studio().has_unsaved_work(), is_unsaved, "{steps:?}");
        for file in &self.files {
            assert_eq!(self.user.file(&format!("enemy/{}", file.name)), file.on_disk, "{steps:?}");
        }
    }
}

#[test]
fn no_text_is_lost_in_random_edits_saves_undos_and_crashes() {
    let seeds = std::env::var("TICKWOOD_SEEDS").unwrap_or("0..2".into());
    let (first, end) = seeds.split_once("..").expect("a range such as 0..200");
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        println!("seed {seed}");
        let mut run = (0..STEPS).fold(Run::new(seed), |run, _| run.step());
        for file in 0..ENEMY.len() {
            run.show(file);
            run.check();
        }
    }
}
