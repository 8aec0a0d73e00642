use crate::Folder;

const NAP: &str = "tree Nap { sequence { wait(2s); Snore } }\ntree Snore { hold }";

#[test]
fn draws_in_each_format() {
    let folder = Folder::with(&[("nap.tw", NAP)]);
    assert_eq!(
        folder.run("show nap.tw").fine(),
        "tree Nap\n└─ sequence\n   ├─ wait(2s)\n   └─ Snore\n\ntree Snore\n└─ hold\n"
    );
    for (format, mark) in [("dot", "digraph"), ("mermaid", "flowchart"), ("svg", "<svg")] {
        let drawing = folder.run(&format!("show nap.tw --format {format}")).fine();
        assert!(drawing.contains(mark) && drawing.contains("Snore"), "{drawing}");
    }
}

#[test]
fn picks_a_tree_and_a_file_to_write() {
    let folder = Folder::with(&[("nap.tw", NAP), ("main.tw", "use \"nap.tw\"")]);
    assert_eq!(folder.run("show main.tw --tree Snore").fine(), "tree Snore\n└─ hold\n");
    folder.run("show nap.tw --tree Snorr").fails(1, "did you mean `Snore`?");
    folder.run("show main.tw").fails(1, "it holds no tree");
    folder.run("show nap.tw -o ./nap.tw").fails(2, "would overwrite");
    folder.run("show nap.tw -o nap.png").fails(2, "cannot draw a .png file");
    folder.run("show nap.tw -o nap.svg").fine();
    assert!(folder.read("nap.svg").contains("<svg"));
}

#[test]
fn colors_only_when_asked() {
    let folder = Folder::with(&[("nap.tw", NAP)]);
    let mut command = folder.command("show nap.tw");
    assert!(command.env("CLICOLOR_FORCE", "1").output().unwrap().stdout.contains(&0x1b));
    assert!(!command.env("NO_COLOR", "1").output().unwrap().stdout.contains(&0x1b));
    folder.run_unread("show nap.tw").fine();
}

#[test]
fn warns_of_a_drawing_that_mermaid_would_refuse() {
    let wide = format!("tree Wide {{ sequence {{ {} }} }}", "hold;".repeat(501));
    let outcome = Folder::with(&[("wide.tw", &wide)]).run("show wide.tw --format mermaid");
    assert!(outcome.out.starts_with("flowchart"));
    outcome.fails(0, "warning[mermaid-limit]: the drawing has 501 edges");
}
