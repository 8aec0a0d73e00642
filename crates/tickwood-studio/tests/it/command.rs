//! The command line.

use std::process::Command;

/// Runs the studio without a display, and gives its complaint.
fn complaint(arguments: &[&str]) -> String {
    let home = tempfile::tempdir().unwrap();
    let mut studio = Command::new(env!("CARGO_BIN_EXE_tickwood-studio"));
    studio
        .current_dir(&home)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .args(["--drafts", "drafts"])
        .args(arguments);
    let output = studio.output().unwrap();
    assert!(matches!(output.status.code(), Some(1 | 2)), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_so_and_names_the_alternatives() {
    let said = complaint(&[]);
    for words in ["no display", "cargo run -p tickwood-web", "tickwood show", "tickwood sim"] {
        assert!(said.contains(words), "{said}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_folder_is_a_good_argument() {
    assert!(complaint(&["."]).contains("no display"));
}

#[test]
fn bad_arguments_are_named() {
    assert!(complaint(&["gone.tw"]).contains("gone.tw cannot be opened: there is no such file"));
    assert!(complaint(&["--world", "colonie"]).contains("did you mean `colony`?"));
    assert!(complaint(&["--world", "arena", "--agents", "999999999"]).contains("at most"));
}
