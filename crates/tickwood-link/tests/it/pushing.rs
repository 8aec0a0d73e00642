use tickwood_link::{File, Reply, Sources};

use crate::rig::{self, Pack, Tool, WOLF};

fn sources(tool: &mut Tool, pack: &mut Pack) -> Sources {
    tool.until(pack, "the current sources", |client| {
        let revision = client.state()?.groups[0].revision;
        client.sources("wolves").filter(|it| it.revision == revision).cloned()
    })
}

#[test]
fn a_client_is_given_the_files_and_the_manifest() {
    let mut pack = Pack::new(1);
    let sources = sources(&mut Tool::connect(&mut pack), &mut pack);
    assert_eq!((&*sources.entry, &*sources.files[1].name), ("Wolf", "ai/moves.tw"));
    assert_eq!(sources.files[0], File::new("ai/wolf.tw", WOLF));
    let document = sources.document().unwrap();
    let catalog = sources.catalog().unwrap();
    assert!(catalog.get("SeesPrey").is_some());
    assert_eq!(tickwood::check(&document, &catalog), []);
}

#[test]
fn a_push_reloads_the_agents_and_every_client_follows() {
    let mut pack = Pack::new(2);
    let mut tool = Tool::paused(&mut pack);
    let mut other = Tool::connect(&mut pack);
    tool.done(&mut pack, |it| it.watch("wolves/0"));
    tool.step(&mut pack, 1);
    let edited = WOLF.replace("when SeesPrey", "when health > 0");
    // From another folder, and without the file that it uses.
    let files = vec![File::new("/home/me/wolf.tw", &edited)];
    let Ok(Reply::Pushed { report, .. }) = tool.ask(&mut pack, |it| it.push("wolves", files))
    else {
        panic!("the push failed");
    };
    assert!(report.contains("Wander (2 agents)"), "{report}");
    tool.step(&mut pack, 1);
    assert_eq!(tool.running("wolves/0"), "machine Hunt sequence Chase");
    assert_eq!(tool.client.history("wolves/0").unwrap().moments().len(), 2);
    other.until(&mut pack, "the edit", |it| {
        (it.sources("wolves")?.files[0].text == edited).then_some(())
    });
}

#[test]
fn a_used_file_can_be_pushed_too() {
    let mut pack = Pack::new(1);
    let mut tool = Tool::paused(&mut pack);
    let files = vec![File::new("ai/wolf.tw", WOLF), File::new("ai/moves.tw", "tree Roam { Bite }")];
    tool.ask(&mut pack, |it| it.push("wolves", files)).unwrap();
    tool.step(&mut pack, 1);
    assert_eq!(pack.bites, [1]);
}

#[test]
fn a_broken_push_is_located_and_changes_nothing() {
    let mut pack = Pack::new(2);
    let mut tool = Tool::paused(&mut pack);
    let before = sources(&mut tool, &mut pack);
    let hash = pack.wolves.state_hash();
    let on_disk = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml").replace('\\', "/");
    for (text, code, line) in [
        (WOLF.replace("Bite", "Bight"), "unknown-node", 15),
        (WOLF.replace("moves.tw", &on_disk), "unreadable", 1),
    ] {
        let files = vec![File::new("wolf.tw", text)];
        let refusal = tool.ask(&mut pack, |it| it.push("wolves", files)).unwrap_err();
        let problem = &refusal.problems[0];
        assert_eq!((&*refusal.code, &*problem.code), ("bad-behavior", code));
        assert_eq!((problem.file.as_deref(), problem.line), (Some("wolf.tw"), Some(line)));
        assert!(refusal.to_string().contains(&format!("--> wolf.tw:{line}:")), "{refusal}");
    }
    for (files, code) in [
        (vec![File::new("a.tw", "tree {")], "bad-behavior"),
        (vec![File::new("a.tw", "")], "bad-behavior"),
        (vec![File::new("a.tw", " ".repeat(4 << 20))], "too-large"),
        (vec![], "bad-request"),
    ] {
        assert!(tool.refused(&mut pack, |it| it.push("wolves", files)).starts_with(code), "{code}");
    }
    assert_eq!((sources(&mut tool, &mut pack), pack.wolves.state_hash()), (before, hash));
}

#[test]
fn the_games_own_reload_is_noticed_and_its_choice_of_tree_is_kept() {
    let mut pack = Pack::new(1);
    let mut tool = Tool::connect(&mut pack);
    let roam = pack.library.compile_tree(&rig::document(WOLF), "Roam").unwrap();
    pack.wolves.reload(&roam, |it| it.run(&mut 0));
    tool.until(&mut pack, "the reload", |it| (it.sources("wolves")?.entry == "Roam").then_some(()));
    tool.ask(&mut pack, |it| it.push("wolves", vec![File::new("ai/wolf.tw", WOLF)])).unwrap();
    assert_eq!(pack.wolves.behavior().program().entry(), "Roam");
}
