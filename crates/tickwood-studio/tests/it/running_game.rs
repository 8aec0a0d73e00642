//! A small game with a live link, for the studio to connect to.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Duration;

use tickwood::{Document, Library, Population, Source, Status};
use tickwood_link::{Link, Options, PopulationGroup};

use crate::user::{SENTRY, User};

const DT: Duration = Duration::from_millis(20);

/// Two sentries, ticked on a thread of their own.
pub struct Game {
    pub address: String,
    pub hurt: Arc<AtomicBool>,
    pub sentries: Arc<Mutex<Population<bool>>>,
    over: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Game {
    pub fn start() -> Self {
        Self::start_at("127.0.0.1:0", Options::new())
    }

    pub fn start_at(address: &str, options: Options) -> Self {
        Self::with_files(address, options, SENTRY, "")
    }

    /// `used` is the text of any file that `main` uses.
    pub fn with_files(address: &str, options: Options, main: &str, used: &str) -> Self {
        let mut library = Library::<bool>::new();
        library.condition("Hurt", |hurt| *hurt);
        library.action("Flee", |_| Status::Running).action("Patrol", |_| Status::Running);
        let source = Source::new("ai/sentry.tw", main);
        let document = Document::load_with(&source, |_| Ok::<_, &str>(used)).unwrap();
        let mut sentries = library.compile(&document).unwrap().population();
        (0..2).for_each(|seed| _ = sentries.spawn(seed));
        let mut link = Link::listen_with(address, options).unwrap();
        let mut game = Self {
            address: link.address().to_string(),
            hurt: Arc::default(),
            sentries: Arc::new(Mutex::new(sentries)),
            over: Arc::default(),
            thread: None,
        };
        let hurt = game.hurt.clone();
        let sentries = game.sentries.clone();
        let over = game.over.clone();
        game.thread = Some(std::thread::spawn(move || {
            while !over.load(SeqCst) {
                std::thread::sleep(DT);
                let mut hurt = hurt.load(SeqCst);
                let sentries = &mut *sentries.lock().unwrap();
                let mut group =
                    PopulationGroup::new("sentries", &library, sentries, |it| it.run(&mut false));
                if link.serve(&mut group) {
                    link.tick("sentries", sentries, DT, |turn| _ = turn.tick(&mut hurt));
                }
            }
        }));
        game
    }

    /// Ends it, and gives the address that it had.
    pub fn quit(self) -> String {
        self.address.clone()
    }

    pub fn first_branch(&self) -> String {
        let sentries = self.sentries.lock().unwrap();
        let mut nodes = sentries.behavior().program().nodes();
        nodes.find_map(|node| node.label()).unwrap().into()
    }

    pub fn sets_alarms(&self, sentry: usize, alarms: i64) {
        let mut sentries = self.sentries.lock().unwrap();
        let id = sentries.id_at(sentry).unwrap();
        sentries.agent_mut(id).unwrap().set_value("alarms", alarms.into()).unwrap();
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        self.over.store(true, SeqCst);
        self.thread.take().map(JoinHandle::join);
    }
}

pub fn connecting(mut user: User, address: &str) -> User {
    user.chooses("Run…", "A running game…");
    user.enters(address);
    user
}

pub fn connected(user: User, game: &Game) -> User {
    let mut user = connecting(user, &game.address);
    waits_for_ticks(&mut user);
    user
}

pub fn waits_for_ticks(user: &mut User) {
    user.waits_until("a tick", |user| user.reads(": Live") && user.reads("Tick "));
    let first = user.tick();
    user.waits_until("twenty ticks", |user| user.tick() > first + 20);
}
