//! What a host sees of the widget.

use egui::{Event as Input, Key, Modifiers};
use tickwood::{Catalog, Document, Library, Source, Status};
use tickwood_editor::{Editor, Event, NodeRef, Options, Overlay, Panel, Part};

use crate::fixtures::{ANT, SENTRY, UNTIDY};
use crate::user::User;

#[test]
fn the_editor_can_be_a_resource_of_a_threaded_game() {
    let editor = Editor::new(Catalog::new());
    let text = std::thread::scope(|scope| scope.spawn(|| editor.text().len()).join());
    assert_eq!(
        std::thread::spawn(move || editor.revision()).join().ok().zip(text.ok()),
        Some((0, 0))
    );
}

#[test]
fn looking_around_changes_no_byte() {
    let mut user = User::opens(UNTIDY);
    let revision = user.editor().revision();
    user.selects("wait");
    for label in
        ["Duration", "Label", "Comment", "Text view", "Source text", "Turn the layout", "Save"]
    {
        user.clicks(label);
    }
    assert_eq!(user.0.state().saved.as_deref(), Some(UNTIDY));
    assert_eq!(user.editor().revision(), revision);
}

#[test]
fn breakpoints_and_why_go_to_the_host_and_come_back_as_an_overlay() {
    let mut user = User::opens(ANT);
    let wander = Part::from(NodeRef::new("Ant", 6));
    let mut overlay = Overlay::new();
    overlay.set_status(NodeRef::new("Ant", 1), Status::Failure);
    user.editor().set_overlay(overlay.clone());
    user.selects("Wander");
    user.presses(Key::B);
    user.clicks("Why?");
    let asked = [
        Event::Selected(wander.clone().into()),
        Event::ToggleBreakpoint(wander.clone()),
        Event::Why(wander.clone()),
    ];
    assert_eq!(user.0.state().events, asked);

    overlay.set_why("An earlier branch is running.");
    user.editor().set_overlay(overlay);
    user.waits();
    assert!(user.sees("An earlier branch is running.") && user.sees("Node danger, failure"));

    user.presses_with(Modifiers::ALT, Key::ArrowUp);
    let moved = user.0.state().events.iter().find_map(|event| match event {
        Event::Edited(moves) => moves.follow(&wander),
        _ => None,
    });
    assert_eq!(moved, user.editor().find("Wander"));
}

#[test]
fn a_player_gets_only_the_nodes_and_panels_that_the_host_allows() {
    let mut user = User::opens(ANT);
    let hidden = [Panel::Text, Panel::Variables, Panel::FileButtons];
    user.editor().set_options(
        hidden.into_iter().fold(Options::new().only_nodes(["sequence", "Flee"]), Options::hide),
    );
    user.selects("Wander");
    assert!(user.sees("Add Flee") && user.sees("Trees"));
    for label in ["Add Walk", "Add wait", "Text view", "Variables", "Save", "Templates", "Extract"]
    {
        assert!(!user.sees(label), "{label}");
    }
    user.presses(Key::A);
    user.enters("Cheat");
    user.presses(Key::Escape);
    user.sends(Input::Paste("sequence { set(hunger = 0) }".into()));
    assert!(user.sees("\"set\" is not available here"));
    user.presses_with(Modifiers::COMMAND, Key::S);
    assert_eq!((user.text(), &user.0.state().saved), (ANT, &None));
}

#[test]
fn a_used_files_trees_can_be_called_and_opened_but_not_changed() {
    let text = "use \"sentry.tw\"\n\ntree Boss {\n  Attack\n}\n";
    let loaded =
        Document::load_with(&Source::new("boss.tw", text), |_| Ok::<_, String>(SENTRY)).unwrap();
    let mut user = User::opens("");
    user.editor().open("boss.tw", text);
    user.editor().set_used(loaded.used);
    user.waits();
    assert!(user.sees("No problems") && user.sees("Add Shoot"));
    user.double_clicks(user.node("Attack").center());
    user.selects("Shoot");
    user.presses(Key::Delete);
    assert!(user.sees("\"Attack\" belongs to sentry.tw. Open that file to change it"));
    assert_eq!(user.text(), text);

    user.editor().set_text(&text.replace("sentry", "other"));
    user.waits();
    assert!(user.0.state().events.contains(&Event::UsesChanged));
}

#[test]
fn export_is_asked_for_and_gives_svg() {
    let mut user = User::opens(&ANT.replace("danger", "a < b"));
    user.chooses("More", "Export SVG");
    assert_eq!(user.0.state().events, [Event::ExportSvg]);
    let svg = user.editor().svg().unwrap();
    assert!(svg.contains("<svg") && svg.contains("a &lt; b"));
}

#[test]
fn the_dirty_flag_compares_with_what_was_saved() {
    let mut editor = Editor::new(Catalog::new());
    editor.open("ant.tw", ANT);
    let revision = editor.revision();
    editor.set_text(SENTRY);
    assert!(editor.is_dirty() && editor.revision() > revision);
    editor.mark_saved();
    assert!(editor.undo() && editor.is_dirty());
    assert!(editor.redo() && !editor.is_dirty());
    editor.mark_unsaved();
    assert!(editor.is_dirty());
}

#[test]
fn a_folded_call_names_what_runs_inside_it() {
    let mut user = User::opens(ANT);
    let mut overlay = Overlay::new();
    for (tree, index) in [("Ant", 0), ("Ant", 3), ("Ant", 5), ("Travel", 0), ("Travel", 1)] {
        overlay.set_status(NodeRef::new(tree, index), Status::Running);
    }
    user.editor().set_options(Options::new().hide(Panel::Palette));
    let shows_walk =
        |user: &User| crate::canvas::painted(user).iter().any(|(text, _)| text == "Walk");
    user.waits();
    assert!(!shows_walk(&user));
    user.editor().set_overlay(overlay);
    user.waits();
    assert!(shows_walk(&user));
}

#[test]
fn a_host_without_a_debugger_shows_an_agent_and_offers_no_button_that_does_nothing() {
    let text = "tree Main { machine {\nstate Rest { to Work after 10ms }\nstate Work { hold }\n} }";
    let mut agent = Library::<()>::new().compile(&text.parse().unwrap()).unwrap().spawn(0);
    (0..3).for_each(|_| _ = agent.tick(&mut (), std::time::Duration::from_millis(10)));
    let mut user = User::opens(text);
    user.editor().set_options(Options::new().hide(Panel::DebugButtons));
    user.editor().set_overlay(Overlay::of_agent(agent.view()));
    user.waits();
    assert!(user.sees("State Rest") && user.sees("State Work, running"));
    assert!(user.sees("Node hold, running"));

    user.selects("hold");
    user.presses(Key::F9);
    assert!(!user.sees("Why?") && !user.sees("Breakpoint"));
    assert!(user.0.state().events.iter().all(|event| matches!(event, Event::Selected(_))));
}
