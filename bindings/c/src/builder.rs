//! Making a document from steps, for the fluent builders of other languages.

use std::sync::Arc;

use tickwood::document::{
    Arg, Expr, Hook, Item, Machine, Node, State, Target, Transition, Trigger,
};
use tickwood::{Diagnostic, Document, List, LoadError, syntax};

use crate::assemble::{Built, Part, Place, Step};
use crate::document::Loaded;
use crate::error::{Error, Result, tw_result};
use crate::objects::Object;
use crate::pointers::{Str, array};
use crate::runtime::{Runtime, tw_handle};
use crate::value::{Wanted, tw_value};

/// One of the TW_STEP_ constants. Later versions may add kinds.
pub type tw_step_kind = u32;

/// Adds the leaf `name`. Without a name, adds the nodes in `text`, such as "Chase(speed = 2)".
pub const TW_STEP_NODE: tw_step_kind = 1;
/// The same for one node, which takes what follows as its children. The name "machine" makes one.
pub const TW_STEP_BEGIN: tw_step_kind = 2;
/// Closes the node, state, hook or block that was opened last.
pub const TW_STEP_END: tw_step_kind = 3;
/// Passes an expression to the node just added or opened. `name` is optional.
pub const TW_STEP_ARG: tw_step_kind = 4;
/// Gives that node the label `name`.
pub const TW_STEP_LABEL: tw_step_kind = 5;
/// Opens the state `name`.
pub const TW_STEP_STATE: tw_step_kind = 6;
/// Opens a state's `enter`.
pub const TW_STEP_ENTER: tw_step_kind = 7;
/// Opens a state's `exit`.
pub const TW_STEP_EXIT: tw_step_kind = 8;
/// Adds a transition to the state `name`, or to "success" or "failure". Directly inside a machine,
/// it is an `any` transition.
pub const TW_STEP_TO: tw_step_kind = 9;
/// Makes that transition wait for the event `name`, or for "done", "success" or "failure".
pub const TW_STEP_ON: tw_step_kind = 10;
/// Gives it an expression as its `after`.
pub const TW_STEP_AFTER: tw_step_kind = 11;
/// Gives it an expression as its `when`.
pub const TW_STEP_WHEN: tw_step_kind = 12;
/// Gives it `force`.
pub const TW_STEP_FORCE: tw_step_kind = 13;
/// Opens its block.
pub const TW_STEP_BLOCK: tw_step_kind = 14;
/// Adds the items in `text`, such as "var hp: float = 100" or whole trees.
pub const TW_STEP_DECLARE: tw_step_kind = 15;

/// One call of a builder. An expression is `value` if that is set, and otherwise `text`.
#[repr(C)]
pub struct tw_step {
    kind: tw_step_kind,
    /// With `file`, the place of the user's call. The errors of tw_document_build and of tw_compile
    /// point there, or without a file to the step's index.
    line: u32,
    file: Str<'static>,
    /// Taken as it is, whatever it holds.
    name: Str<'static>,
    /// `.tw` text. It is parsed on its own, so it cannot reach outside its step.
    text: Str<'static>,
    value: Option<&'static tw_value>,
}

/// Makes a document from steps. Their one root becomes its first tree, named `Main` if that is free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_document_build(
    runtime: Runtime,
    steps: *const tw_step,
    count: usize,
    document: Option<&mut tw_handle>,
) -> tw_result {
    runtime.make(document, "document", |_| {
        let mut taken = Vec::new();
        // SAFETY: C's pointer, with its count.
        for (index, step) in unsafe { array(steps, count, "steps") }?.iter().enumerate() {
            let place = match step.file.optional("step.file")? {
                Some(file) => Place { file: file.into(), line: step.line },
                None => Place { file: format!("<step {index}>"), line: 0 },
            };
            Reader { step, place, taken: &mut taken }.read()?;
        }
        let (document, built) = Built::assemble(taken)?;
        Ok(Object::Document(Arc::new(Loaded { document, built: Some(built) })))
    })
}

struct Reader<'a> {
    step: &'a tw_step,
    place: Place,
    taken: &'a mut Vec<Step>,
}

impl Reader<'_> {
    fn read(mut self) -> Result {
        match self.step.kind {
            TW_STEP_NODE => self.nodes()?.into_iter().for_each(|node| self.add(Part::Leaf(node))),
            TW_STEP_BEGIN => match <[Node; 1]>::try_from(self.nodes()?) {
                Ok([node]) => self.add(Part::Parent(node)),
                Err(_) => return Err(self.refuse("only one node can be opened at a time")),
            },
            TW_STEP_END => self.add(Part::End),
            TW_STEP_ARG => {
                let mut arg = Arg::from(self.expr()?);
                arg.name = self.step.name.optional("step.name")?.map(Into::into);
                self.node()?.args.push(arg);
            }
            TW_STEP_LABEL => self.node()?.label = Some(self.name()?.into()),
            TW_STEP_STATE => self.add(Part::State(State::new(self.name()?))),
            TW_STEP_ENTER => self.add(Part::Enter(Hook::default())),
            TW_STEP_EXIT => self.add(Part::Exit(Hook::default())),
            TW_STEP_TO => self.add(Part::Transition(Transition::new(Target::named(self.name()?)))),
            TW_STEP_ON => self.transition()?.on = Some(Trigger::named(self.name()?)),
            TW_STEP_AFTER => self.transition()?.after = Some(self.expr()?),
            TW_STEP_WHEN => self.transition()?.when = Some(self.expr()?),
            TW_STEP_FORCE => self.transition()?.force = true,
            TW_STEP_BLOCK => {
                self.transition()?;
                self.add(Part::Block(Hook::default()));
            }
            TW_STEP_DECLARE => {
                for item in self.parsed(str::parse::<Document>)?.items {
                    if matches!(item, Item::Use(_)) {
                        return Err(self.refuse("steps cannot `use` a file; add its document"));
                    }
                    self.add(Part::Item(item));
                }
            }
            other => return Err(Error::argument(format!("{other} is not a kind of step"))),
        }
        Ok(())
    }

    fn add(&mut self, part: Part) {
        self.taken.push(Step { place: self.place.clone(), part });
    }

    fn refuse(&self, message: &str) -> Error {
        self.place.error(message).into()
    }

    fn name(&self) -> Result<&'static str> {
        self.step.name.required("step.name")
    }

    fn nodes(&self) -> Result<Vec<Node>> {
        match self.step.name.optional("step.name")? {
            Some("machine") => Ok(vec![Node::from_machine(Machine::default())]),
            Some(name) => Ok(vec![Node::new(name)]),
            None => self.parsed(syntax::parse_nodes),
        }
    }

    fn expr(&self) -> Result<Expr> {
        match self.step.value {
            Some(value) => Ok(Expr::literal(value.read(Wanted::ANY, List::new)?)),
            None => self.parsed(str::parse),
        }
    }

    fn parsed<T>(&self, parse: fn(&str) -> std::result::Result<T, LoadError>) -> Result<T> {
        let text = self.step.text.required("step.text")?;
        let shown = &text[..text.floor_char_boundary(80)];
        parse(text).map_err(|error| {
            let restate =
                |it: &Diagnostic| self.place.restate(it, format!("{}, in `{shown}`", it.message()));
            LoadError::from(error.diagnostics().iter().map(restate).collect::<Vec<_>>()).into()
        })
    }

    /// The node just added or opened.
    fn node(&mut self) -> Result<&mut Node> {
        match self.taken.last_mut().map(|step| &mut step.part) {
            Some(Part::Leaf(node) | Part::Parent(node)) => Ok(node),
            _ => Err(self.place.error("this must come directly after its node").into()),
        }
    }

    /// The transition just added.
    fn transition(&mut self) -> Result<&mut Transition> {
        match self.taken.last_mut().map(|step| &mut step.part) {
            Some(Part::Transition(transition)) => Ok(transition),
            _ => Err(self.place.error("this must come directly after its transition").into()),
        }
    }
}
