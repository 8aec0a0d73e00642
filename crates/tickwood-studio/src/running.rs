//! Starts and stops what runs beside the editor.

use tickwood_editor::debug::Transport;
use tickwood_worlds::Kind;

use crate::Studio;
use crate::session::Session;
use crate::sources::Game;

impl Studio {
    pub(crate) fn stop(&mut self) {
        self.session = None;
        self.files.give_back();
    }

    /// Starts a dry run of the file in view.
    pub fn dry_run(&mut self) {
        let session = Session::dry_run(&mut self.files);
        self.stop();
        self.session = Some(session);
    }

    /// Starts a world. If the file in view is written for it, that takes the place of its own.
    pub fn run_world(&mut self, kind: &'static Kind) -> Result<(), String> {
        self.stop();
        let session = Session::world(&mut self.files, kind, &self.settings);
        self.session =
            Some(session.map_err(|why| format!("The {} cannot start: {why}", kind.name()))?);
        Ok(())
    }

    /// Starts the world that a new user sees first.
    pub fn run_colony(&mut self) -> Result<(), String> {
        self.run_world(Kind::named("colony").map_err(|error| error.to_string())?)?;
        self.tell("Try it: drag \"go home\" above \"danger\", or click an ant to watch it.".into());
        Ok(())
    }

    /// Connects to a running game. If that is the one being debugged, nothing of that is lost.
    pub fn connect(&mut self, address: &str) {
        if let Some(session) = &mut self.session
            && session.game().is_some_and(|game| game.address() == address)
        {
            // Only a world can fail to restart.
            _ = session.source.restart();
            return;
        }
        self.stop();
        self.session = Some(Session::new(Game::connect(address), Transport::new()));
    }

    /// Starts what is running again, or else a dry run.
    pub(crate) fn restart(&mut self) -> Result<(), String> {
        match &mut self.session {
            Some(session) => return session.restart(&mut self.files),
            None => self.dry_run(),
        }
        Ok(())
    }
}
