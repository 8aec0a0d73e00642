//! Folds the steps into a document, and traces the compiler's errors back to their calls.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::Builder;
use super::closures::UNNAMED;
use super::step::{Caller, Closure, Part, Step};
use crate::document::{Expr, Hook, HostKind, Item, Node, Transition, Tree};
use crate::{Context, Diagnostic, Document, Library, LoadError, Source, Span};

const TREE: &str = "Main";

pub(super) struct Assembled<C: Context + ?Sized> {
    /// Each span starts at the index of its part's call in `callers`.
    marked: Document,
    callers: Vec<Caller>,
    pub library: Library<C>,
    /// The parts that wait for their `end`.
    open: Vec<(Caller, Part)>,
    root: Option<Node>,
    /// How many names have been made from each stem.
    counts: BTreeMap<&'static str, usize>,
}

impl<C: Context + ?Sized> Builder<C> {
    #[track_caller]
    pub(super) fn assemble(mut self) -> Result<Assembled<C>, Diagnostic> {
        self.balanced()?;
        let source = Some(Source::new("<builder>", ""));
        let marked = Document { source, used: self.used, ..Document::default() };

        let library = self.library.unwrap_or_default();
        let mut whole = Assembled {
            marked,
            callers: Vec::new(),
            library,
            open: Vec::new(),
            root: None,
            counts: BTreeMap::new(),
        };
        self.steps.into_iter().try_for_each(|step| whole.take(step))?;
        let Some(root) = whole.root.take() else {
            return Err(
                Caller::here().error("the behavior has no node", "add one before this call")
            );
        };
        whole.no_closure_is_hidden()?;
        let taken = whole.library.catalog().with_document(&whole.marked);
        let mut name = String::from(TREE);
        while taken.get(&name).is_some() {
            name.push('_');
        }
        whole.marked.items.push(Item::Tree(Tree { span: root.span, ..Tree::new(&name, root) }));
        Ok(whole)
    }
}

impl<C: Context + ?Sized> Assembled<C> {
    fn take(&mut self, Step { caller, mut part, closure }: Step<C>) -> Result<(), Diagnostic> {
        let mark = Span::new(self.callers.len(), self.callers.len());
        self.callers.push(caller);
        if let Some(closure) = closure {
            fill_in(&mut part, self.register(closure, caller, mark)?);
        }
        match &mut part {
            Part::Leaf(node) | Part::Parent(node) => node.move_to(mark),
            Part::Transition(it) | Part::AnyTransition(it) => it.move_to(mark),
            Part::Item(item) => item.move_to(mark),
            Part::State(state) => state.span = mark,
            Part::Enter(_) | Part::Exit(_) | Part::Block(_) | Part::End => {}
        }
        match part {
            Part::Item(item) => self.marked.items.push(item),
            Part::End => return self.open.pop().map_or(Ok(()), |(at, part)| self.place(at, part)),
            Part::Parent(_) | Part::State(_) | Part::Enter(_) | Part::Exit(_) | Part::Block(_) => {
                self.open.push((caller, part));
            }
            whole => return self.place(caller, whole),
        }
        Ok(())
    }

    /// Adds a closure to the library, and its declaration to the document. Gives its name.
    fn register(
        &mut self,
        closure: Closure<C>,
        at: Caller,
        mark: Span,
    ) -> Result<String, Diagnostic> {
        let catalog = self.library.catalog();
        let name = match closure.name {
            Some(name) if catalog.get(&name).is_some() => {
                let help = "choose another name, or add the node to a `Library` and use it by name";
                return Err(at.error(&format!("there is already a node named `{name}`"), help));
            }
            Some(name) => name,
            None => loop {
                let count = self.counts.entry(closure.stem).or_default();
                *count += 1;
                let name = format!("{}_{count}", closure.stem);
                if catalog.get(&name).is_none() {
                    break name;
                }
            },
        };
        (closure.register)(&mut self.library, &name);
        if let Some(declaration) = self.library.catalog().get(&name).and_then(|it| it.declaration())
        {
            let mut item = Item::Declaration(declaration);
            item.move_to(mark);
            self.marked.items.push(item);
        }
        Ok(name)
    }

    /// In a predicate, a variable would be read in place of the closure of its name.
    fn no_closure_is_hidden(&self) -> Result<(), Diagnostic> {
        let items = self.marked.files().flat_map(|file| &file.items);
        let declared = items.filter_map(|it| if let Item::Var(it) = it { Some(it) } else { None });
        let variables = declared.chain(self.library.catalog().variables());
        let names: BTreeSet<_> = variables.map(|variable| &variable.name).collect();
        for item in &self.marked.items {
            if let Item::Declaration(closure) = item
                && closure.kind == HostKind::Condition
                && names.contains(&closure.name)
            {
                let message = format!("there is already a variable named `{}`", closure.name);
                let at = self.callers[closure.span.start as usize];
                return Err(at.error(&message, "give the closure another name"));
            }
        }
        Ok(())
    }

    /// Puts a finished part into the one around it.
    fn place(&mut self, at: Caller, part: Part) -> Result<(), Diagnostic> {
        let refuse = |message, help| Err(at.error(message, help));
        match (self.open.last_mut().map(|(_, around)| around), part) {
            (Some(Part::Parent(Node { machine: Some(machine), .. })), part) => match part {
                Part::State(state) => machine.states.push(state),
                Part::AnyTransition(transition) => machine.any.push(transition),
                Part::Block(block) => attach(block, &mut machine.any),
                _ => {
                    return refuse(
                        "a machine holds only states and `any_to`",
                        "put this in a `state`",
                    );
                }
            },
            (Some(Part::State(state)), Part::Transition(it)) => state.transitions.push(it),
            (Some(Part::State(state)), Part::Block(block)) => attach(block, &mut state.transitions),
            (Some(Part::State(state)), Part::Enter(mut hook)) => {
                state.enter.get_or_insert_default().nodes.append(&mut hook.nodes);
            }
            (Some(Part::State(state)), Part::Exit(mut hook)) => {
                state.exit.get_or_insert_default().nodes.append(&mut hook.nodes);
            }
            (around, Part::Leaf(node) | Part::Parent(node)) => match around {
                Some(Part::Parent(parent)) => parent.children.push(node),
                Some(Part::State(state)) => state.body.push(node),
                Some(Part::Enter(hook) | Part::Exit(hook) | Part::Block(hook)) => {
                    hook.nodes.push(node)
                }
                _ if self.root.is_none() => self.root = Some(node),
                _ => {
                    let help = "wrap both in a `sequence()` or `selector()`, or move an `end()`";
                    return refuse("a behavior has one root, and this is a second", help);
                }
            },
            (_, Part::State(_) | Part::AnyTransition(_)) => {
                return refuse(
                    "this belongs directly inside a `machine`",
                    "check the `end()`s above",
                );
            }
            _ => {
                return refuse(
                    "this belongs directly inside a `state`",
                    "check the `end()`s above",
                );
            }
        }
        Ok(())
    }

    /// Runs a stage of the compiler on the finished document. If that fails, it runs again on the
    /// marked one, whose errors lead to the calls.
    pub fn try_stage<T>(
        &self,
        stage: impl Fn(&Document) -> Result<T, LoadError>,
    ) -> Result<(Document, T), LoadError> {
        let used = self.marked.used.clone();
        let document = Document { used, ..self.marked.without_spans() };
        let error = match stage(&document) {
            Ok(made) => return Ok((document, made)),
            Err(unplaced) => stage(&self.marked).err().unwrap_or(unplaced),
        };
        Err(error.diagnostics().iter().map(|found| self.trace(found)).collect::<Vec<_>>().into())
    }

    fn trace(&self, found: &Diagnostic) -> Diagnostic {
        let mark = found.place().filter(|(source, _)| Some(*source) == self.marked.source.as_ref());
        let Some(caller) = mark.and_then(|(_, span)| self.callers.get(span.start as usize)) else {
            return found.clone();
        };
        // The compiler's advice is for `.tw` text.
        let help = match (found.code(), found.help()) {
            (_, Some(help)) if help.starts_with("did you mean") => Some(help),
            ("child-count", _) => Some("a node's children stand between its call and its `end()`"),
            ("unknown-event", _) => Some("declare it with `.event(..)`"),
            ("unknown-name", _) => Some("declare it with `.var(..)`, or add its `.library(..)`"),
            ("unknown-node", _) => Some("add its `.library(..)` or `.document(..)`"),
            ("unknown-state", _) => Some("add it with `.state(..)`"),
            (_, help) => help,
        };
        caller.restate(found, found.message().into(), help)
    }
}

fn attach(block: Hook, transitions: &mut [Transition]) {
    if let Some(last) = transitions.last_mut() {
        last.block = block.nodes;
    }
}

/// Writes a closure's name into the place that was left for it.
fn fill_in(part: &mut Part, name: String) {
    match part {
        Part::Leaf(node) | Part::Parent(node) => match node.args.first_mut() {
            Some(predicate) if node.name != UNNAMED => predicate.value = Expr::name(name),
            _ => node.name = name,
        },
        Part::Transition(it) | Part::AnyTransition(it) => it.when = Some(Expr::name(name)),
        _ => {}
    }
}
