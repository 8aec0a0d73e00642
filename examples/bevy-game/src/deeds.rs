//! The actions, as components, and the systems that carry them out.

use bevy::prelude::*;
use tickwood_bevy::{BrainEvent, FinishAction, TickwoodSystems};

use crate::meadow::{BURROW, Carrot, Carrying, EDGE, Fox, Rabbit, Score};

const STROLL: f32 = 55.0;
const HOP: f32 = 75.0;
const POUNCE: f32 = 125.0;
const BOLT: f32 = 175.0;
const REACH: f32 = 16.0;

#[derive(Component)]
pub struct Roam {
    pub to: Vec2,
}

#[derive(Component, Clone)]
pub struct Fetch;

#[derive(Component, Clone)]
pub struct GoHome;

#[derive(Component)]
pub struct Flee {
    pub until: f32,
}

#[derive(Component, Clone)]
pub struct Chase;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (roam, fetch, go_home, flee, chase).chain().after(TickwoodSystems));
}

/// The entity that is nearest, and its place.
pub fn nearest<'a>(
    here: &Transform,
    others: impl IntoIterator<Item = (Entity, &'a Transform)>,
) -> Option<(Entity, Vec2)> {
    let distance = |there: Vec2| there.distance_squared(here.translation.xy());
    let places = others.into_iter().map(|(entity, it)| (entity, it.translation.xy()));
    places.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)))
}

/// Moves toward `goal`, and says whether that is now within reach.
fn step(body: &mut Transform, goal: Vec2, speed: f32, time: &Time) -> bool {
    let here = body.translation.xy();
    let dt = time.delta_secs();
    let next = here.move_towards(goal, speed * dt).clamp(-EDGE + REACH, EDGE - REACH);
    let heading = Quat::from_rotation_z((goal - here).to_angle());
    body.rotation = body.rotation.slerp(heading, (12.0 * dt).min(1.0));
    body.translation = next.extend(body.translation.z);
    next.distance(goal) < REACH
}

fn roam(mut commands: Commands, roamers: Query<(Entity, &mut Transform, &Roam)>, time: Res<Time>) {
    for (entity, mut body, roam) in roamers {
        if step(&mut body, roam.to, STROLL, &time) {
            commands.entity(entity).succeed::<Roam>();
        }
    }
}

type Carrots<'w, 's> = Query<'w, 's, (Entity, &'static Transform), (With<Carrot>, Without<Fetch>)>;

fn fetch(
    mut commands: Commands,
    fetchers: Query<(Entity, &mut Transform, Has<Carrying>), With<Fetch>>,
    carrots: Carrots,
    time: Res<Time>,
) {
    let mut pulled = Vec::new();
    for (entity, mut body, laden) in fetchers {
        let growing = carrots.iter().filter(|(carrot, _)| !pulled.contains(carrot));
        let Some((carrot, place)) = nearest(&body, growing).filter(|_| !laden) else {
            commands.entity(entity).fail::<Fetch>();
            continue;
        };
        if step(&mut body, place, HOP, &time) {
            pulled.push(carrot);
            let in_mouth = Transform::from_xyz(21.0, 0.0, 0.5);
            commands.entity(carrot).remove::<Carrot>().insert((ChildOf(entity), in_mouth));
            commands.entity(entity).insert(Carrying(carrot)).succeed::<Fetch>();
        }
    }
}

fn go_home(
    mut commands: Commands,
    goers: Query<(Entity, &mut Transform, Option<&Carrying>), With<GoHome>>,
    mut score: ResMut<Score>,
    time: Res<Time>,
) {
    for (entity, mut body, carrying) in goers {
        if step(&mut body, BURROW, HOP, &time) {
            if let Some(&Carrying(carrot)) = carrying {
                score.carrots += 1;
                commands.entity(carrot).despawn();
            }
            commands.entity(entity).remove::<Carrying>().succeed::<GoHome>();
        }
    }
}

fn flee(
    mut commands: Commands,
    runners: Query<(Entity, &mut Transform, &Flee)>,
    fox: Single<&Transform, (With<Fox>, Without<Flee>)>,
    time: Res<Time>,
) {
    for (entity, mut body, flee) in runners {
        let here = body.translation.xy();
        let away = here - fox.translation.xy();
        // Near the hedge it veers inward, so as not to be cornered.
        let inward = -(here / EDGE).map(|part| part.powi(7));
        let heading = (away.normalize_or(Vec2::X) + inward * 1.5).normalize_or(Vec2::X);
        step(&mut body, here + heading * BOLT, BOLT, &time);
        if away.length() > flee.until {
            commands.entity(entity).succeed::<Flee>();
        }
    }
}

type Prey<'w, 's> = Query<'w, 's, (Entity, &'static Transform), (With<Rabbit>, Without<Chase>)>;

fn chase(
    mut commands: Commands,
    hunters: Query<(Entity, &mut Transform), With<Chase>>,
    rabbits: Prey,
    mut score: ResMut<Score>,
    time: Res<Time>,
) {
    for (entity, mut body) in hunters {
        let Some((rabbit, place)) = nearest(&body, rabbits) else {
            commands.entity(entity).fail::<Chase>();
            continue;
        };
        if step(&mut body, place, POUNCE, &time) {
            score.caught += 1;
            commands.entity(rabbit).try_despawn();
            commands.entity(entity).succeed::<Chase>();
            commands.trigger(BrainEvent::new(entity, "fed"));
        }
    }
}
