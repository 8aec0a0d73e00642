//! Games that implement only some of the traits.

use std::time::Duration;

use tickwood::catalog::Origin;
use tickwood::{AccessError, Entity, Library, Status};
use tickwood_npc::{Body, Movement, Navigation, PathState, Point, Senses, Ticket, vars};

/// An open field whose paths are found at once, and end at a fence at x = 100.
#[derive(Default)]
struct Field {
    position: Point,
    end: Point,
    requests: u32,
}

impl Body for Field {
    fn position(&self) -> Point {
        self.position
    }

    fn now(&self) -> Duration {
        Duration::ZERO
    }
}

impl Movement for Field {
    fn speed(&self) -> f32 {
        25.0
    }

    fn step_to(&mut self, point: Point) {
        self.position = point;
    }
}

impl Navigation for Field {
    fn is_walkable(&self, [x, _]: Point) -> bool {
        x <= 100.0
    }

    fn request_path(&mut self, [x, y]: Point) -> Ticket {
        self.end = [x.min(100.0), y];
        self.requests += 1;
        Ticket(self.requests)
    }

    fn path(&self, _: Ticket) -> PathState {
        if self.position == self.end { PathState::Walked } else { PathState::Next(self.end) }
    }

    fn advance_path(&mut self, _: Ticket) {}

    fn release_path(&mut self, _: Ticket) {}
}

impl Senses for Field {
    fn look(&self) -> Option<Entity> {
        None
    }

    fn can_see(&self, _: Entity) -> bool {
        panic!("asked about a target that was never seen")
    }

    fn locate(&self, _: Entity) -> Option<Point> {
        panic!("asked about a target that was never seen")
    }
}

fn walker(node: &str, goal: Point) -> tickwood::Agent<Field> {
    let mut library = Library::new();
    tickwood_npc::add_navigation(&mut library);
    let document = format!("tree Main {{ {node} }}").parse().unwrap();
    let mut agent = library.compile(&document).unwrap().spawn(0);
    agent.set(vars::GOAL, goal).unwrap();
    agent.set(vars::HAS_GOAL, true).unwrap();
    agent
}

/// The answer, the ticks it took, and how many paths were asked for.
fn walk(node: &str, goal: Point) -> (Status, usize, u32) {
    let mut agent = walker(node, goal);
    let mut field = Field::default();
    let mut answers = (1..50).map(|ticks| (agent.tick(&mut field, Duration::from_secs(1)), ticks));
    let (status, ticks) = answers.find(|&(status, _)| status != Status::Running).unwrap();
    (status, ticks, field.requests)
}

#[test]
fn a_game_that_answers_at_once_loses_no_tick() {
    for node in ["MoveToGoal(0)", "sequence { RequestPathfinding; FollowPath }"] {
        assert_eq!(walk(node, [50.0, 0.0]), (Status::Success, 2, 1));
    }
}

#[test]
fn a_path_that_ends_short_of_the_goal_is_no_arrival() {
    assert_eq!(walk("MoveToGoal", [200.0, 0.0]), (Status::Failure, 4, 1));
    let two_steps = "sequence { RequestPathfinding; FollowPath; HasReachedDestination }";
    assert_eq!(walk(two_steps, [200.0, 0.0]), (Status::Failure, 4, 1));
}

#[test]
fn a_group_brings_only_its_own_nodes_and_variables() {
    let mut library = Library::<Field>::new();
    tickwood_npc::add_timing(&mut library);
    let own = library.catalog().iter().filter(|node| node.origin == Origin::Host);
    let names: Vec<_> = own.map(|node| node.name.as_str()).collect();
    assert_eq!(names, ["IsWaitTimerExpired", "WaitRandomTime", "Idle"]);
    assert_eq!(
        tickwood_npc::perceive(walker("MoveToGoal", [0.0; 2]).view_mut(), &Field::default()),
        Err(AccessError::UnknownVariable("npc.target".into()))
    );
}

#[test]
fn the_game_is_never_asked_about_none() {
    let mut library = Library::<Field>::new();
    tickwood_npc::add_senses(&mut library);
    let tree = "tree Main { selector { TargetInRange(5); SetMoveGoalToTarget } }";
    let mut agent = library.compile(&tree.parse().unwrap()).unwrap().spawn(0);
    tickwood_npc::perceive(agent.view_mut(), &Field::default()).unwrap();
    assert_eq!(agent.tick(&mut Field::default(), Duration::ZERO), Status::Failure);
}
