//! The editor beside the meadow, and the score.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
use tickwood::Catalog;
use tickwood_bevy::{BehaviorAsset, BehaviorReloaded, Brains};
use tickwood_editor::{Editor, Event, Options, Overlay, Panel};

use crate::looks::Mood;
use crate::meadow::{EDGE, Rabbit, RabbitBehavior, Score};

const FILE: &str = "rabbit.tw";

#[derive(Resource)]
struct PanelState {
    editor: Editor,
    /// The asset's text as the editor last saw it, to notice a change on disk.
    known: Option<String>,
    /// The rabbit whose running nodes light up.
    followed: Option<Entity>,
    /// The score under the behavior before this one.
    before: Option<Score>,
}

pub fn plugin(catalog: Catalog) -> impl Plugin {
    move |app: &mut App| {
        let mut editor = Editor::new(catalog.clone());
        let hidden = [Panel::FileButtons, Panel::DebugButtons, Panel::Minimap];
        editor.set_options(hidden.into_iter().fold(Options::new(), Options::hide));
        editor.set_panel_open(Panel::Palette, false);
        editor.set_panel_open(Panel::Inspector, false);
        app.insert_resource(PanelState { editor, known: None, followed: None, before: None })
            .add_systems(Update, (open_file, follow_a_rabbit))
            .add_systems(EguiPrimaryContextPass, (show_editor, label_creatures).chain())
            .add_observer(restart_score);
    }
}

fn open_file(
    mut state: ResMut<PanelState>,
    behavior: Res<RabbitBehavior>,
    assets: Res<Assets<BehaviorAsset>>,
) {
    let source = assets.get(&behavior.0).and_then(|asset| asset.document().source.as_ref());
    let Some(text) = source.map(|source| source.text()) else { return };
    match &state.known {
        Some(known) if known == text => return,
        Some(_) => state.editor.set_text(text),
        None => state.editor.open(FILE, text),
    }
    state.known = Some(text.into());
}

fn follow_a_rabbit(
    mut state: ResMut<PanelState>,
    rabbits: Query<Entity, With<Rabbit>>,
    brains: Res<Brains>,
) {
    state.followed = state.followed.filter(|&it| rabbits.contains(it)).or(rabbits.iter().next());
    let agent = state.followed.and_then(|rabbit| brains.agent(rabbit));
    state.editor.set_overlay(agent.map(Overlay::of_agent));
}

fn restart_score(_: On<BehaviorReloaded>, mut state: ResMut<PanelState>, mut score: ResMut<Score>) {
    state.before = Some(std::mem::take(&mut *score));
}

fn show_editor(
    mut contexts: EguiContexts,
    mut state: ResMut<PanelState>,
    behavior: Res<RabbitBehavior>,
    mut assets: ResMut<Assets<BehaviorAsset>>,
    score: Res<Score>,
    mut camera: Single<&mut Transform, With<Camera>>,
) -> Result {
    let context = contexts.ctx_mut()?;
    context.set_theme(egui::Theme::Dark);
    context.set_style_of(egui::Theme::Dark, tickwood_editor::style(egui::Theme::Dark));
    let screen = context.viewport_rect();
    let whole = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(screen);
    let mut ui = egui::Ui::new(context.clone(), "screen".into(), whole);

    let frame = egui::Frame::new().fill(ui.visuals().panel_fill);
    let side = egui::Panel::right("editor").frame(frame).default_size(620.0).show(&mut ui, |ui| {
        egui::Frame::new().inner_margin(16).show(ui, |ui| heading(ui, *score, state.before));
        state.editor.ui(ui)
    });

    // Replacing the asset is all that it takes: the rabbits move to it in mid-hop.
    if side.inner.iter().any(|event| matches!(event, Event::Edited(_)))
        && let Ok(asset) = BehaviorAsset::parse(FILE, state.editor.text())
    {
        state.known = asset.document().source.as_ref().map(|source| source.text().into());
        assets.insert(&behavior.0, asset)?;
    }

    let taken = side.response.rect.width();
    let room = Vec2::new(screen.width() - taken, screen.height()).max(Vec2::ONE);
    let scale = ((EDGE + 50.0) * 2.0 / room).max_element();
    **camera =
        Transform::from_xyz(taken / 2.0 * scale, 0.0, 0.0).with_scale(Vec3::new(scale, scale, 1.0));
    Ok(())
}

fn heading(ui: &mut egui::Ui, score: Score, before: Option<Score>) {
    ui.label(egui::RichText::new("What matters most to a rabbit?").size(22.0).strong());
    ui.label("The first branch that can run wins. Drag \"flee the fox\" in front of the others.");
    ui.add_space(8.0);
    egui::Grid::new("score").min_col_width(110.0).show(ui, |ui| {
        for title in ["", "Carrots home", "Rabbits caught", "Seconds"] {
            ui.weak(title);
        }
        ui.end_row();
        for (title, score) in [("This order", Some(score)), ("The one before", before)] {
            ui.weak(title);
            let figures = score.map(|it| [it.carrots, it.caught, it.seconds as u32]);
            for (column, color) in [0xffa22e_u32, 0xf0716a, 0xc9cdd4].into_iter().enumerate() {
                let [_, red, green, blue] = color.to_be_bytes();
                let text = figures.map_or("-".into(), |figures| figures[column].to_string());
                let color = egui::Color32::from_rgb(red, green, blue);
                ui.label(egui::RichText::new(text).size(18.0).color(color));
            }
            ui.end_row();
        }
    });
}

/// Writes over the fox its state, and over the followed rabbit the branch that it runs.
fn label_creatures(
    mut contexts: EguiContexts,
    state: Res<PanelState>,
    brains: Res<Brains>,
    creatures: Query<(Entity, &Transform, Option<&Mood>)>,
    camera: Single<(&Camera, &GlobalTransform)>,
) -> Result {
    let painter = contexts.ctx_mut()?.layer_painter(egui::LayerId::background());
    for (entity, body, mood) in creatures {
        let agent = (state.followed == Some(entity)).then(|| brains.agent(entity)).flatten();
        let branch = agent.and_then(|agent| agent.running().find_map(|node| node.label()));
        if let Some(text) = branch.or(mood.map(|mood| mood.0.as_str()))
            && let Ok(at) = camera.0.world_to_viewport(camera.1, body.translation)
        {
            let font = egui::FontId::proportional(13.0);
            let text = painter.layout_no_wrap(text.into(), font, egui::Color32::WHITE);
            let place = egui::Rect::from_center_size(egui::pos2(at.x, at.y - 34.0), text.size());
            painter.rect_filled(
                place.expand2(egui::vec2(7.0, 3.0)),
                9.0,
                egui::Color32::from_black_alpha(170),
            );
            painter.galley(place.min, text, egui::Color32::WHITE);
        }
    }
    Ok(())
}
