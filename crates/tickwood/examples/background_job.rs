//! An action whose work is done on another thread. A halt cancels the job, and `reacquire` starts
//! it again after a load.
//!
//! `cargo run -p tickwood --example background_job`

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;
use std::time::Duration;

use tickwood::{Action, Agent, Call, Halt, Library, Status, memory, param};

const FRAME: Duration = Duration::from_millis(16);

/// The game owns the jobs, since a thread cannot be saved.
#[derive(Default)]
struct Game {
    jobs: HashMap<u64, Receiver<u32>>,
    started: u64,
    route: Vec<u32>,
}

impl Game {
    /// Stands in for a path search. The worker gives up once nobody listens.
    fn start_job(&mut self, goal: u32) -> u64 {
        let (sender, receiver) = mpsc::sync_channel(1);
        thread::spawn(move || (1..=goal).try_for_each(|waypoint| sender.send(waypoint)));
        self.started += 1;
        self.jobs.insert(self.started, receiver);
        self.route.clear();
        self.started
    }
}

struct FindRoute;

// `reacquire` gets no arguments, so the memory holds all that is needed to ask again.
memory!(
    struct Request {
        job: u64,
        goal: u32,
    }
);

impl Action<Game> for FindRoute {
    type Args = u32;
    type Memory = Request;

    fn start(&self, game: &mut Game, goal: u32, request: &mut Request, _: &mut Call) -> Status {
        *request = Request { job: game.start_job(goal), goal };
        Status::Running
    }

    fn resume(&self, game: &mut Game, _: u32, request: &mut Request, _: &mut Call) -> Status {
        let Some(job) = game.jobs.get(&request.job) else { return Status::Failure };
        match job.try_recv() {
            Ok(waypoint) => game.route.push(waypoint),
            Err(TryRecvError::Empty) => {}
            Err(TryRecvError::Disconnected) => {
                game.jobs.remove(&request.job);
                return Status::success_if(game.route.last() == Some(&request.goal));
            }
        }
        Status::Running
    }

    fn halt(&self, game: &mut Game, request: &mut Request, why: Halt, _: &mut Call) {
        game.jobs.remove(&request.job);
        println!("job {} is canceled: {why}", request.job);
    }

    fn reacquire(&self, game: &mut Game, request: &mut Request, _: &mut Call) {
        request.job = game.start_job(request.goal);
        println!("the search for {} starts again", request.goal);
    }
}

fn finish(scout: &mut Agent<Game>, game: &mut Game) -> Status {
    loop {
        match scout.tick(game, FRAME) {
            Status::Running => thread::sleep(FRAME),
            finished => return finished,
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut library = Library::<Game>::new();
    library.stateful("FindRoute", param::<u32>("goal"), FindRoute);
    let text = "event alarm\ntree Scout { guard(!received(alarm)) { FindRoute(goal = 3) } }";
    let behavior = library.compile(&text.parse()?)?;

    let mut scout = behavior.spawn(0);
    let mut game = Game::default();
    assert_eq!(scout.tick(&mut game, FRAME), Status::Running);
    assert_eq!(game.jobs.len(), 1);
    let save = scout.save();

    // The alarm interrupts the search.
    scout.send("alarm")?;
    assert_eq!(scout.tick(&mut game, FRAME), Status::Failure);
    assert!(game.jobs.is_empty());

    // Another run of the game loads the save. The action is still running, but has no job yet.
    let mut game = Game::default();
    let (mut scout, _) = behavior.restore(&save)?;
    scout.reacquire(&mut game);
    assert_eq!(game.jobs.len(), 1);

    assert_eq!(finish(&mut scout, &mut game), Status::Success);
    assert!(game.route == [1, 2, 3] && game.jobs.is_empty());
    println!("found the route {:?}", game.route);
    Ok(())
}

#[test]
fn the_job_is_canceled_and_started_again() {
    main().unwrap();
}
