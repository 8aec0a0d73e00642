//! The command, as a user meets it.

mod check;
mod convert;
mod data;
mod debug;
mod fmt;
mod hidden_characters;
mod link;
mod lsp;
mod run;
mod show;
mod sim;

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};

/// A folder to run the command in.
struct Folder(tempfile::TempDir);

#[derive(Debug)]
struct Outcome {
    code: i32,
    out: String,
    err: String,
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let code = output.status.code().expect("no signal ends the command");
        Self { code, out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Outcome {
    /// Standard output, from a run that must have gone well.
    #[track_caller]
    fn fine(self) -> String {
        assert_eq!((self.code, &*self.err), (0, ""), "{}", self.out);
        self.out
    }

    #[track_caller]
    fn fails(self, code: i32, words: &str) {
        assert!(self.code == code && self.err.contains(words), "{self:#?}");
    }
}

/// Ends the process even if the test fails.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn finish(mut command: Command, input: &str) -> Outcome {
    let mut child = command.spawn().unwrap();
    // A command that fails early does not read its input.
    _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    child.wait_with_output().unwrap().into()
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tickwood"));
        command.args(line.split_whitespace()).current_dir(&self.0);
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").env_remove("TICKWOOD_TOKEN");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, line: &str) -> Outcome {
        self.command(line).output().unwrap().into()
    }

    /// Expects this exit code and these words, and gives standard error followed by standard output.
    #[track_caller]
    fn says(&self, line: &str, code: i32, words: &str) -> String {
        let outcome = self.run(line);
        let text = outcome.err + &outcome.out;
        assert!(
            outcome.code == code && text.contains(words),
            "{line}: exit code {}\n{text}",
            outcome.code
        );
        text
    }

    fn pipe(&self, line: &str, input: &str) -> Outcome {
        finish(self.command(line), input)
    }

    /// Runs with a standard output that nobody reads.
    fn run_unread(&self, line: &str) -> Outcome {
        let (_, writer) = std::io::pipe().unwrap();
        self.command(line).stdout(writer).output().unwrap().into()
    }
}

#[test]
fn wrong_usage_exits_with_2() {
    let folder = Folder::with(&[]);
    for line in ["", "frobnicate", "fmt", "fmt --nope a.tw", "completions dos"] {
        assert_eq!(folder.run(line).code, 2, "{line}");
    }
}

#[test]
fn prints_completions() {
    let folder = Folder::with(&[]);
    assert!(folder.run("completions bash").fine().contains("--check"));
    folder.run_unread("completions zsh").fine();
}

#[test]
fn a_closed_pipe_hides_no_failure_and_leaves_no_work_undone() {
    let dig = "action Dig\ntree Main { Dig }\n";
    let folder = Folder::with(&[
        ("dig.tw", &format!("{dig}test \"ends\" {{ tick; expect(success) }}")),
        ("rest.tw", "tree Main { hold }"),
        ("typo.tw", "tree Main { Digg }"),
    ]);
    folder.run("run dig.tw --ticks 30 --record dig.twr").fine();
    for line in [
        "test dig.tw",
        "explain typo.tw",
        "doctor dig.twr --deny-warnings",
        "doctor dig.twr --deny-warnings --json",
        "replay dig.twr --with rest.tw",
    ] {
        assert_eq!(folder.run_unread(line).code, 1, "{line}");
    }
    folder.run_unread("sim arena --copy-behaviors ai").fine();
    assert_eq!(fs::read_dir(folder.path("ai")).unwrap().count(), 4);
}

#[test]
fn every_output_is_checked_before_any_work() {
    let files = [
        ("main.tw", "use \"part.tw\"\ntree Main { Part }"),
        ("part.tw", "tree Part { hold }"),
        ("locked", "kept"),
    ];
    let folder = Folder::with(&files);
    let mut permissions = fs::metadata(folder.path("locked")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("locked"), permissions).unwrap();
    for start in [
        "show main.tw --format text -o",
        "run main.tw --record",
        "sim arena --behavior main.tw --record",
        "sim arena --behavior main.tw --csv",
    ] {
        for (output, code, words) in [
            ("./main.tw", 2, "would overwrite"),
            ("part.tw", 2, "would overwrite"),
            ("absent/out", 1, "its folder does not exist"),
            (".", 1, "it is a folder"),
            ("locked", 1, "it is read-only"),
        ] {
            folder.run(&format!("{start} {output}")).fails(code, words);
        }
    }
    folder.run("run main.tw --record -").fails(2, "needs a file's name");
    folder.run("sim arena --png new --csv ./new").fails(2, "would overwrite");
    assert_eq!(fs::read_dir(folder.path(".")).unwrap().count(), files.len());
    files.iter().for_each(|(name, text)| assert_eq!(folder.read(name), *text));
}

#[test]
fn a_closed_pipe_does_not_cut_a_recording_short() {
    let folder = Folder::with(&[("blink.tw", "tree Main { repeat { wait(100ms) } }")]);
    for line in ["run blink.tw", "run blink.tw --json", "sim arena"] {
        folder.run(&format!("{line} --ticks 200 --record read.twr")).fine();
        folder.run_unread(&format!("{line} --ticks 200 --record unread.twr")).fine();
        assert_eq!(folder.bytes("unread.twr"), folder.bytes("read.twr"), "{line}");
    }
    // A run without an end of its own still ends with its reader.
    folder.run_unread("run blink.tw --watch --record endless.twr").fine();
}
