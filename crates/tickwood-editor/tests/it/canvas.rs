//! Looking around: zoom, pan, folds, the minimap and narrow windows.

use egui::{Event as Input, Key, Modifiers, MouseWheelUnit, Shape, TouchPhase, vec2};
use egui_kittest::kittest::Queryable;

use crate::fixtures::{ANT, SENTRY};
use crate::user::User;

/// A selector over `count` labeled branches of four nodes.
fn wide(count: usize) -> String {
    let branch =
        |index| format!("sequence \"b{index}\" {{ check(chance(0.5)); wait(10ms); succeed }}\n");
    format!("tree Wide {{ selector {{\n{} }} }}", (0..count).map(branch).collect::<String>())
}

/// Each text that the last frame painted, with its font.
pub fn painted(user: &User) -> Vec<(String, egui::FontId)> {
    let texts = user.0.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
        Shape::Text(text) => Some((
            text.galley.text().into(),
            text.galley.job.sections.first()?.format.font_id.clone(),
        )),
        _ => None,
    });
    texts.collect()
}

#[test]
fn only_what_is_in_view_is_drawn() {
    let shapes = |branches| {
        let mut user = User::opens(&wide(branches));
        user.presses_with(Modifiers::SHIFT, Key::C);
        assert!(user.sees("Node wait"));
        user.0.output().shapes.len()
    };
    let some = shapes(25);
    let many = shapes(500);
    assert!(many < some * 5 / 4, "{many} shapes against {some}");
}

#[test]
fn zooming_lays_text_out_afresh_and_keeps_the_spot_under_the_pointer() {
    let mut user = User::opens(ANT);
    let size =
        |user: &User| painted(user).into_iter().find(|(text, _)| text == "danger").unwrap().1.size;
    let before = user.node("danger");
    let small = size(&user);
    user.0.hover_at(before.center());
    let unit = MouseWheelUnit::Line;
    let phase = TouchPhase::Move;
    let modifiers = Default::default();
    user.sends(Input::MouseWheel { unit, delta: vec2(0.0, 5.0), phase, modifiers });
    let after = user.node("danger");
    let factor = after.width() / before.width();
    assert!(factor > 1.5 && after.center().distance(before.center()) < 1.0);
    assert!((size(&user) / small - factor).abs() < 0.1);
    user.clicks("Fit to view");
    assert_eq!(user.node("danger"), before);
}

#[test]
fn the_ground_and_the_minimap_pan() {
    let mut user = User::opens(ANT);
    assert!(!user.sees("Minimap"));
    let before = user.node("danger");
    let ground = user.finds("Canvas").min + vec2(30.0, 30.0);
    user.drags(ground, ground + vec2(20.0, 40.0));
    assert!(user.node("danger").min.distance(before.min + vec2(20.0, 40.0)) < 0.1);

    let mut user = User::opens(&wide(60));
    assert!(!user.sees("Node b0") && !user.sees("Node wait"), "a large tree opens folded");
    user.clicks_at(user.finds("Minimap").min + vec2(20.0, 8.0));
    assert!(user.sees("Node b0"));
}

#[test]
fn folds_hide_a_branch_and_follow_it_through_edits() {
    let mut user = User::opens(ANT);
    user.selects("go home");
    user.presses(Key::C);
    assert!(!user.sees("Node Full"));
    user.selects("danger");
    user.presses(Key::Delete);
    assert!(user.sees("Node go home") && !user.sees("Node Full"));
    let full = user.editor().find("Full").unwrap();
    user.editor().reveal(full);
    user.waits();
    assert!(user.sees("Node Full"));
}

#[test]
fn a_call_unfolds_in_place_even_if_it_is_recursive() {
    let mut user = User::opens("tree A { sequence { B } }\ntree B { selector { A; hold } }");
    for call in ["B", "A"] {
        user.selects(call);
        user.presses(Key::C);
    }
    assert_eq!(user.0.query_all_by_label("Node hold").count(), 1);
}

#[test]
fn unfolding_all_opens_calls_one_level_at_a_time() {
    let mut user =
        User::opens("tree A { sequence { B } }\ntree B { selector { C } }\ntree C { hold }");
    user.presses_with(Modifiers::SHIFT, Key::C);
    assert!(user.sees("Node selector") && !user.sees("Node hold"));
    user.presses_with(Modifiers::SHIFT, Key::C);
    assert!(user.sees("Node hold"));
}

#[test]
fn at_800_wide_the_canvas_keeps_its_room_and_its_place() {
    let mut user = User::opens_at(ANT, 800.0, 600.0);
    let canvas = user.finds("Canvas");
    let node = user.node("danger");
    assert!(canvas.width() > 540.0);
    user.selects("danger");
    assert_eq!((user.finds("Canvas"), user.node("danger")), (canvas, node));
    assert!(user.sees("Condition") && user.sees("Add sequence"));
    user.clicks("Side panel");
    user.clicks("Inspector");
    assert!(user.finds("Canvas").width() > 780.0);
}

#[test]
fn no_size_is_too_small_and_no_tree_too_deep() {
    let deep = format!("tree T {{ {} hold {} }}", "invert { ".repeat(250), "}".repeat(250));
    for (text, width, height) in
        [(SENTRY, 40.0, 30.0), (SENTRY, 300.0, 120.0), ("", 250.0, 90.0), (&deep, 900.0, 600.0)]
    {
        let mut user = User::opens_at(text, width, height);
        [Key::F, Key::ArrowDown, Key::F1, Key::Escape, Key::A, Key::Escape]
            .into_iter()
            .for_each(|key| user.presses(key));
        assert_eq!(user.text(), text);
    }
}

#[test]
fn the_default_fonts_have_every_glyph_that_the_editor_writes() {
    let mut user = User::opens(&SENTRY.replace("{ Run }", "{ Run; Run; Run }"));
    let mut texts = Vec::new();
    for label in
        ["State Angry", "Node Attack", "Transition on alarm", "Text view", "More", "Keys and mouse"]
    {
        user.clicks(label);
        texts.extend(painted(&user));
    }
    assert!(texts.iter().any(|(text, _)| !text.is_ascii()));
    for (text, font) in texts {
        let plain = text.replace(|c: char| c.is_ascii(), "");
        assert!(user.0.ctx.fonts_mut(|fonts| fonts.has_glyphs(&font, &plain)), "{text}");
    }
}

#[test]
fn in_a_tight_pane_decorators_stack_on_their_child_and_still_take_drops() {
    let branch = |name| {
        format!(
            "    guard(chance(0.5) && chance(0.25)) \"{name}\" {{ cooldown(1s) {{ hold \"{name} leaf\" }} }}\n"
        )
    };
    let tree = |names: [&'static str; 3]| {
        format!("tree T {{\n  selector {{\n{}  }}\n}}\n", names.map(branch).concat())
    };
    let mut user = User::opens_at(&tree(["a", "b", "c"]), 800.0, 700.0);
    user.editor().set_direction(Some(tickwood_editor::Direction::LeftRight));
    user.waits();
    assert_eq!(user.node("b").x_range(), user.node("b leaf").x_range());
    user.drags(user.node("a").center(), user.node("b leaf").center_bottom() - vec2(0.0, 3.0));
    assert_eq!(user.text(), tree(["b", "a", "c"]));
}
