//! One agent without a game: the user answers for its conditions, actions and queries.

mod answers;
mod calls;
mod panel;
mod queries;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use egui::Ui;
use tickwood::catalog::{NodeKind, Origin};
use tickwood::program::Program;
use tickwood::{Agent, Catalog, Document, Library, Value};
use tickwood_editor::debug::{AgentList, AgentRow, Request, activity};
use tickwood_inspect::record::{Recorder, Recording};
use tickwood_inspect::script::{self, Script};

use self::answers::{Answering, Answers, Asking};
use self::calls::Call;
use self::queries::Query;
use super::{Edits, KEPT_TICKS, Listing, Source, perform};
use crate::files::first_message;

const DT: Duration = Duration::from_millis(100);
/// What a recorder calls a lone agent.
const AGENT: &str = "0";

pub struct DryRun {
    catalog: Catalog,
    /// The nodes that need no stand-in.
    library: Library<Script>,
    /// The tree to run, if not the entry.
    tree: Option<String>,
    agent: Option<Agent<Script>>,
    recorder: Recorder,
    ticks: u64,
    restarts: u64,
    /// Those for the next tick.
    answers: Answers,
    /// Those of the recorded ticks, oldest first.
    past: VecDeque<PastAnswers>,
    asking: Asking,
}

struct PastAnswers {
    since: u64,
    answers: Answers,
}

impl DryRun {
    /// It starts with the first behavior that is [applied](Source::apply).
    pub fn new(catalog: Catalog) -> Self {
        let mut library = Library::new();
        tickwood_import::add_packs(&mut library);
        let recorder = Recorder::ring(&catalog, KEPT_TICKS);
        Self {
            catalog,
            library,
            tree: None,
            agent: None,
            recorder,
            ticks: 0,
            restarts: 0,
            answers: Answers::default(),
            past: VecDeque::new(),
            asking: Asking::default(),
        }
    }

    /// The game's nodes and those that `document` declares.
    fn declared(&self, document: &Document) -> Catalog {
        let mut manifest = document.clone();
        manifest.used.push(self.catalog.manifest());
        Catalog::from_manifest(&manifest)
    }

    fn has_own(&self, name: &str) -> bool {
        self.library.catalog().get(name).is_some_and(|it| it.origin == Origin::Host)
    }

    /// The library, with conditions that answer as their switches stand.
    fn library_with_switches(&self, declared: &Catalog) -> Library<Script> {
        let mut library = self.library.clone();
        let conditions = declared.iter().filter(|it| it.kind == NodeKind::Condition);
        for condition in
            conditions.filter(|it| it.origin == Origin::Host && !self.has_own(&it.name))
        {
            let asking = self.asking.clone();
            let name = condition.name.clone();
            let holds = move |_: &Script, args: Vec<Value>| asking.holds(&name, &args);
            library.condition_with(&condition.name, condition.params.clone(), holds);
        }
        library
    }

    fn keep_answers(&mut self) {
        if self.past.back().is_none_or(|last| last.answers != self.answers) {
            self.past.push_back(PastAnswers { since: self.ticks, answers: self.answers.clone() });
        }
        while self.past.get(1).is_some_and(|next| next.since + KEPT_TICKS as u64 <= self.ticks) {
            self.past.pop_front();
        }
    }
}

impl Source for DryRun {
    fn title(&self) -> String {
        "Dry run".into()
    }

    fn edits(&self) -> Edits {
        Edits::AtOnce
    }

    fn dt(&self) -> Duration {
        DT
    }

    fn step(&mut self) {
        self.keep_answers();
        let Some(agent) = &mut self.agent else { return };
        self.asking.begin(self.answers.clone());
        self.answers.finishing.clear();
        let program = &agent.behavior().program().clone();
        let mut observer =
            Answering { asking: &self.asking, program, recorder: &mut self.recorder };
        let mut script = Script::new();
        self.answers.queries.iter().for_each(|query| query.answer_in(&mut script));
        agent.tick_observed(&mut script, DT, &mut observer);
        self.ticks += 1;
    }

    fn restart(&mut self) -> Result<(), String> {
        self.agent = self.agent.as_ref().map(|agent| agent.behavior().spawn(0));
        self.recorder = Recorder::ring(&self.catalog, KEPT_TICKS);
        self.ticks = 0;
        self.restarts += 1;
        self.answers.finishing.clear();
        self.past.clear();
        Ok(())
    }

    fn run(&self) -> u64 {
        self.restarts
    }

    fn program(&self, _: usize, _: Option<u64>) -> Option<&Arc<Program>> {
        Some(self.agent.as_ref()?.behavior().program())
    }

    fn apply(&mut self, _: usize, document: &Document) -> Result<(), String> {
        let tree = self.tree.as_deref().filter(|name| document.tree(name).is_some());
        let declared = self.declared(document);
        let library = self.library_with_switches(&declared);
        let behavior = script::compile(document, tree, &self.catalog, &library);
        let behavior = behavior.map_err(|error| first_message(&error))?;
        let mut calls = Call::all_in(behavior.program(), &declared);
        calls.retain(|call| !self.has_own(&call.name));
        self.answers.calls = calls.into();
        self.answers.queries = Query::all_in(behavior.program(), &declared, &self.answers.queries);
        match &mut self.agent {
            Some(agent) => _ = agent.reload(&behavior, &mut Script::new()),
            None => self.agent = Some(behavior.spawn(0)),
        }
        Ok(())
    }

    fn recording(&self, _: usize) -> Option<&Recording> {
        Some(self.recorder.sink())
    }

    fn watched(&self, _: usize) -> Option<&str> {
        Some(AGENT)
    }

    fn agents(&mut self, role: usize, list: &AgentList, _: Option<u64>) -> Listing {
        let agent = self.watched(role).zip(self.agent.as_ref().map(Agent::view));
        let agent = agent.filter(|(name, agent)| list.matches(name, agent.running()));
        let row = agent
            .map(|(name, agent)| AgentRow::new(name, activity(agent.running(), agent.status())));
        let rows = Vec::from_iter(row);
        Listing { total: rows.len(), rows }
    }

    fn request(&mut self, _: usize, request: Request) -> Result<(), String> {
        let agent = self.agent.as_mut().ok_or("nothing is running")?;
        perform(agent.view_mut(), request).map_err(|error| error.to_string())
    }

    fn panel_height(&self, _: f32) -> Option<f32> {
        Some(400.0)
    }

    fn panel_ui(&mut self, ui: &mut Ui, _: usize, tick: Option<u64>) -> Option<usize> {
        self.answers_ui(ui, tick);
        None
    }
}
