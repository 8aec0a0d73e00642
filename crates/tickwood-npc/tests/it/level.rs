//! The grid, sight, noise and path search.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tickwood::Entity;
use tickwood_npc::level::{Actor, Cell, Grid, Level, Tile};
use tickwood_npc::{Movement, Navigation, PathState, Point, Senses, Ticket};

use crate::rig::{DOOR, DT, GAP, ROOMS};

fn rooms() -> (Level, Entity) {
    let mut level = Level::new(Grid::parse(ROOMS, 10.0).unwrap());
    let guard = level.add(Actor::new(0, [15.0, 5.0]).with_enemy(1));
    (level, guard)
}

/// Advances until the search ends, and counts the ticks.
fn search(level: &mut Level, id: Entity, goal: Point) -> (Ticket, usize) {
    let ticket = level.npc(id).request_path(goal);
    let ended = (1..1000).find(|_| {
        level.advance(DT);
        level.npc(id).path(ticket) != PathState::Searching
    });
    (ticket, ended.expect("the search ends"))
}

#[test]
fn a_bad_map_is_refused_with_its_place() {
    let error = |map, size| Grid::parse(map, size).unwrap_err().to_string();
    assert_eq!(error("\n \n", 1.0), "the map is empty");
    assert_eq!(error("..", 0.0), "the cell size must be a positive number, not 0");
    assert_eq!(error("..\n...", 1.0), "line 2 of the map has 3 cells, but the first row has 2");
    assert!(error("..\n  .é", 1.0).starts_with("line 2, column 4 of the map: 'é' is not"));
}

#[test]
fn a_map_from_any_editor_reads_the_same() {
    assert_eq!(Grid::parse("\u{feff}.#\r\n\t/+\r\n", 1.0), Grid::parse(".#\n/+", 1.0));
}

#[test]
fn sight_needs_range_the_cone_and_a_clear_line() {
    let (mut level, guard) = rooms();
    let thief = level.add(Actor::new(1, [75.0, 5.0]));
    assert_eq!(level.npc(guard).look(), Some(thief));
    let blind = |change: fn(&mut Level, Entity, Entity)| {
        let mut level = level.clone();
        change(&mut level, guard, thief);
        level.npc(guard).look().is_none()
    };
    assert!(blind(|level, _, _| level.set_tile(DOOR, Tile::ClosedDoor)));
    assert!(blind(|level, guard, _| level[guard].sight = 59.0));
    assert!(blind(|level, guard, _| level[guard].facing = [0.0, 1.0]));
    assert!(blind(|level, _, thief| level[thief].health = 0.0));
    assert!(!blind(|level, _, thief| level[thief].position = [5.0, 5.0]), "felt at its back");
}

#[test]
fn a_noise_lasts_one_tick_and_walls_muffle_it() {
    let (mut level, guard) = rooms();
    let mut heard = |at, radius, source| {
        level.make_noise(at, radius, source);
        level.advance(DT);
        let heard = level.npc(guard).listen();
        level.advance(DT);
        assert_eq!(level.npc(guard).listen(), None);
        heard
    };
    assert_eq!(heard([75.0, 5.0], 70.0, None), Some([75.0, 5.0]));
    assert_eq!(heard([75.0, 25.0], 70.0, None), None);
    assert_eq!(heard([75.0, 25.0], 130.0, None), Some([75.0, 25.0]));
    assert_eq!(heard([75.0, 5.0], 70.0, Some(guard)), None);
}

#[test]
fn a_smaller_budget_takes_more_ticks_to_find_the_same_path() {
    let with_budget = |cells| {
        let (mut level, guard) = rooms();
        level.set_search_budget(cells);
        let ticks = search(&mut level, guard, [75.0, 25.0]).1;
        (ticks, level.path_ahead(guard).collect::<Vec<_>>())
    };
    let (visits, path) = with_budget(1);
    assert!((7..20).contains(&visits), "A* visits under half of the 42 open cells: {visits}");
    assert_eq!(with_budget(3), (visits.div_ceil(3), path.clone()));
    assert_eq!(with_budget(500), (1, path));
}

#[test]
fn a_closing_door_blocks_only_the_paths_through_it() {
    let (mut level, guard) = rooms();
    let (through, _) = search(&mut level, guard, [75.0, 5.0]);
    let (beside, _) = search(&mut level, guard, [15.0, 45.0]);
    level.set_tile(DOOR, Tile::ClosedDoor);
    assert_eq!(level.npc(guard).path(through), PathState::Lost);
    assert_eq!(level.npc(guard).path(beside), PathState::Next([15.0, 45.0]));
}

#[test]
fn a_search_notices_doors_that_move_while_it_runs() {
    for (before, after) in [(Tile::OpenDoor, Tile::ClosedDoor), (Tile::ClosedDoor, Tile::OpenDoor)]
    {
        let (mut level, guard) = rooms();
        level.set_tile(GAP, Tile::Wall);
        level.set_tile(DOOR, before);
        level.set_search_budget(2);
        let ticket = level.npc(guard).request_path([75.0, 5.0]);
        level.advance(DT);
        level.set_tile(DOOR, after);
        (0..50).for_each(|_| level.advance(DT));
        let found = matches!(level.npc(guard).path(ticket), PathState::Next(_));
        assert_eq!(found, after.is_open());
    }
}

#[test]
fn a_goal_off_the_ground_has_no_path() {
    for goal in [[45.0, 15.0], [-5.0, 5.0], [f32::MAX, 0.0], [f32::NAN, 0.0]] {
        let (mut level, guard) = rooms();
        let (ticket, _) = search(&mut level, guard, goal);
        assert_eq!(level.npc(guard).path(ticket), PathState::NotFound);
    }
}

#[test]
fn an_actor_off_the_ground_gets_an_answer() {
    for start in [[-5.0, 5.0], [-500.0, 5.0], [f32::MAX, 0.0], [f32::NAN, 0.0]] {
        let (mut level, guard) = rooms();
        level[guard].position = start;
        let (ticket, _) = search(&mut level, guard, [15.0, 15.0]);
        assert_eq!(level.npc(guard).path(ticket), PathState::NotFound);
    }
}

#[test]
fn a_ticket_serves_only_its_owner() {
    let (mut level, guard) = rooms();
    let other = level.add(Actor::new(0, [5.0, 5.0]));
    let (ticket, _) = search(&mut level, guard, [15.0, 45.0]);
    assert_eq!(level.npc(other).path(ticket), PathState::Lost);
    level.npc(other).release_path(ticket);
    assert_eq!(level.open_requests(), 1);
    level.npc(guard).release_path(ticket);
    assert_eq!(level.open_requests(), 0);
}

#[test]
fn releasing_an_actors_paths_lets_the_next_in_line_be_served() {
    let (mut level, guard) = rooms();
    let other = level.add(Actor::new(0, [5.0, 5.0]));
    level.set_search_budget(2);
    level.npc(guard).request_path([75.0, 25.0]);
    level.npc(guard).request_path([75.0, 35.0]);
    let ticket = level.npc(other).request_path([15.0, 5.0]);
    level.advance(DT);
    level.release_paths(guard);
    level.advance(DT);
    assert_eq!(level.npc(other).path(ticket), PathState::Next([15.0, 5.0]));
    assert_eq!(level.open_requests(), 1);
}

/// Whether a flood from one cell reaches the other.
fn connected(grid: &Grid, from: Cell, to: Cell) -> bool {
    let mut seen = vec![from];
    let mut next = 0;
    while let Some(&[x, y]) = seen.get(next) {
        for cell in [[x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]] {
            if grid.tile(cell).is_open() && !seen.contains(&cell) {
                seen.push(cell);
            }
        }
        next += 1;
    }
    seen.contains(&to)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), ..Default::default() })]

    #[test]
    fn a_path_exists_when_a_flood_gets_through_and_stays_on_open_ground(
        map in "([.]{1}|[.#]{1}){64}",
        from in [0f32..80.0, 0f32..80.0],
        to in [0f32..80.0, 0f32..80.0],
    ) {
        let rows: Vec<_> = (0..8).map(|row| &map[row * 8..][..8]).collect();
        let mut grid = Grid::parse(&rows.join("\n"), 10.0).unwrap();
        grid.set(grid.cell_at(from), Tile::Floor);
        let expected = connected(&grid, grid.cell_at(from), grid.cell_at(to));
        let mut level = Level::new(grid);
        let id = level.add(Actor::new(0, from));
        let (ticket, _) = search(&mut level, id, to);
        let mut npc = level.npc(id);
        while let PathState::Next(next) = npc.path(ticket) {
            let here = npc.actor().position;
            for step in 0..=50 {
                let point = [0, 1].map(|i| here[i] + (next[i] - here[i]) * step as f32 / 50.0);
                prop_assert!(npc.is_walkable(point));
            }
            npc.step_to(next);
            npc.advance_path(ticket);
        }
        prop_assert_eq!(npc.path(ticket), if expected { PathState::Walked } else { PathState::NotFound });
        prop_assert_eq!(npc.actor().position, if expected { to } else { from });
    }
}
