//! Draws the meadow and its creatures from ellipses.

use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use tickwood_bevy::StateEntered;

use crate::meadow::{BURROW, Carrot, EDGE, Fox, Rabbit, scattered};

/// An ellipse: its center, its half sizes, its turn in radians, and its color.
type Blot = ([f32; 2], [f32; 2], f32, u32);

const RABBIT: &[Blot] = &[
    ([-1.0, 0.0], [17.0, 12.0], 0.0, 0x4f8a48),
    ([-14.0, 0.0], [5.0, 5.0], 0.0, 0xffffff),
    ([-2.0, 0.0], [13.0, 10.0], 0.0, 0xe2d9cc),
    ([10.0, 0.0], [8.0, 7.0], 0.0, 0xfaf6ef),
    ([0.0, 6.5], [9.5, 3.2], -0.4, 0xfaf6ef),
    ([0.0, -6.5], [9.5, 3.2], 0.4, 0xfaf6ef),
    ([-0.5, 6.7], [6.5, 1.5], -0.4, 0xf0a9b0),
    ([-0.5, -6.7], [6.5, 1.5], 0.4, 0xf0a9b0),
    ([13.0, 3.2], [1.4, 1.4], 0.0, 0x30241e),
    ([13.0, -3.2], [1.4, 1.4], 0.0, 0x30241e),
    ([17.3, 0.0], [1.5, 1.8], 0.0, 0xf0a9b0),
];

const FOX: &[Blot] = &[
    ([-3.0, 0.0], [26.0, 14.0], 0.0, 0x4f8a48),
    ([-34.0, 2.0], [17.0, 8.0], -0.15, 0xd9622b),
    ([-46.0, 4.0], [7.5, 5.5], -0.15, 0xfaf6ef),
    ([-3.0, 0.0], [21.0, 11.5], 0.0, 0xd9622b),
    ([11.0, 9.5], [7.0, 3.8], -0.9, 0x30241e),
    ([11.0, -9.5], [7.0, 3.8], 0.9, 0x30241e),
    ([25.0, 0.0], [9.0, 5.0], 0.0, 0xfaf6ef),
    ([17.0, 0.0], [10.0, 9.5], 0.0, 0xee7d3b),
    ([21.0, 4.2], [1.7, 1.7], 0.0, 0x30241e),
    ([21.0, -4.2], [1.7, 1.7], 0.0, 0x30241e),
    ([33.0, 0.0], [2.4, 2.4], 0.0, 0x30241e),
];

const CARROT: &[Blot] = &[
    ([-3.0, 11.0], [2.0, 6.0], 0.5, 0x27592c),
    ([3.0, 11.0], [2.0, 6.0], -0.5, 0x27592c),
    ([0.0, 12.0], [2.0, 7.0], 0.0, 0x2f6e35),
    ([0.0, -3.0], [3.2, 10.0], 0.0, 0xffa22e),
    ([0.0, 1.5], [4.6, 6.0], 0.0, 0xffa22e),
];

const MOUND: &[Blot] = &[
    ([0.0, -3.0], [54.0, 42.0], 0.0, 0x4f8a48),
    ([0.0, 0.0], [48.0, 37.0], 0.0, 0x9a7550),
    ([0.0, 2.0], [36.0, 27.0], 0.0, 0x7c5a3b),
    ([0.0, 0.0], [25.0, 18.0], 0.0, 0x30241e),
];

const TUFT: &[Blot] = &[
    ([-3.0, 0.0], [1.1, 4.5], 0.45, 0x4f8a48),
    ([0.0, 1.0], [1.1, 5.5], 0.0, 0x4f8a48),
    ([3.0, 0.0], [1.1, 4.5], -0.45, 0x4f8a48),
];

const FLOWER: &[Blot] =
    &[([0.0, 0.0], [3.6, 3.6], 0.0, 0xcfe3c0), ([0.0, 0.0], [1.6, 1.6], 0.0, 0xf2cf4e)];

const BUSH: &[Blot] =
    &[([0.0, 0.0], [30.0, 28.0], 0.0, 0x27502f), ([-4.0, 5.0], [19.0, 17.0], 0.0, 0x2f6038)];

/// The state that a creature's machine is in.
#[derive(Component)]
pub struct Mood(pub String);

#[derive(Resource)]
struct Paints {
    disc: Handle<Mesh>,
    colors: HashMap<u32, Handle<ColorMaterial>>,
}

#[derive(SystemParam)]
struct Painter<'w, 's> {
    commands: Commands<'w, 's>,
    paints: ResMut<'w, Paints>,
    materials: ResMut<'w, Assets<ColorMaterial>>,
}

impl Painter<'_, '_> {
    fn paint(&mut self, entity: Entity, blots: &[Blot]) {
        self.commands.entity(entity).insert(Visibility::default());
        for (layer, &([x, y], [width, height], turn, rgb)) in blots.iter().enumerate() {
            let paint =
                self.paints.colors.entry(rgb).or_insert_with(|| self.materials.add(color(rgb)));
            let paint = MeshMaterial2d(paint.clone());
            let place = Transform::from_xyz(x, y, layer as f32 * 0.01)
                .with_rotation(Quat::from_rotation_z(turn))
                .with_scale(Vec3::new(width, height, 1.0));
            self.commands.spawn((Mesh2d(self.paints.disc.clone()), paint, place, ChildOf(entity)));
        }
    }

    fn scenery(&mut self, place: Vec2, depth: f32, blots: &[Blot]) {
        let entity = self.commands.spawn(Transform::from_translation(place.extend(depth))).id();
        self.paint(entity, blots);
    }
}

fn color(rgb: u32) -> Color {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color::srgb_u8(red, green, blue)
}

pub fn plugin(app: &mut App) {
    let disc = app.world_mut().add_asset(Circle::new(1.0));
    app.insert_resource(Paints { disc, colors: default() })
        .insert_resource(ClearColor(color(0x1f3f27)))
        .add_systems(Startup, landscape)
        .add_observer(|added: On<Add, Rabbit>, mut painter: Painter| {
            painter.paint(added.entity, RABBIT)
        })
        .add_observer(|added: On<Add, Fox>, mut painter: Painter| painter.paint(added.entity, FOX))
        .add_observer(|added: On<Add, Carrot>, mut painter: Painter| {
            painter.paint(added.entity, CARROT)
        })
        .add_observer(|entered: On<StateEntered>, mut commands: Commands| {
            commands.entity(entered.entity).try_insert(Mood(entered.state.to_lowercase()));
        });
}

fn landscape(mut painter: Painter) {
    painter.commands.spawn(Camera2d);
    painter.commands.spawn(Sprite::from_color(color(0x62a356), EDGE * 2.0 + 30.0));
    painter.scenery(BURROW, 2.0, MOUND);
    for index in 0..48 {
        let jitter = Vec2::from_angle((index * index) as f32) * 22.0;
        let blots = if index % 3 == 0 { FLOWER } else { TUFT };
        painter.scenery(scattered(1000 + index) + jitter, 1.0, blots);
    }
    for step in -7..7 {
        let along = step as f32 / 7.0;
        let sway = (step as f32 * 2.4).sin() * 0.012;
        let edge = Vec2::new(along, 1.0 + sway);
        for side in [edge, edge.perp(), -edge, -edge.perp()] {
            painter.scenery(side * (EDGE + 28.0), 40.0 + along, BUSH);
        }
    }
}
