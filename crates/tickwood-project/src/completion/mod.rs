//! What can be written at a place.

mod cursor;
mod offers;
mod scope;

use tickwood::catalog::Signature;
use tickwood::document::Item;
use tickwood::{FullType, Span, Type, syntax};

use self::cursor::{Block, Cursor};
use self::offers::Offers;
use self::scope::Scope;
use crate::Project;
use crate::file::File;
use crate::vocabulary::{self, Word};

/// The node, step and expectation that take an event with values.
const TAKE_OCCURRENCES: [&str; 3] = ["emit", "send", "emitted"];

/// A word that can be written at a place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completion {
    /// The word, without backticks.
    pub name: String,
    /// What sort of word it is.
    pub kind: CompletionKind,
    /// [`full_type`](Self::full_type) without its details.
    #[doc(hidden)]
    pub ty: Option<Type>,
    /// The type of its value, if it has one.
    pub full_type: Option<FullType>,
    /// Whether that is the type that the place asks for.
    pub fits: bool,
    /// Its description; may be empty.
    pub doc: String,
    /// The bytes that it replaces: what has been typed of it.
    pub span: Span,
}

/// What is being called at a place; see [`Project::signature_at`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SignatureAt {
    /// Its name, parameters and description.
    pub signature: Signature,
    /// The position of the parameter that is being given, if it has such a one.
    pub param: Option<usize>,
}

/// The sorts of [`Completion`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CompletionKind {
    /// A word of the language: a keyword, a type, an option or a step of a test.
    Keyword,
    /// A built-in node, or a node or condition of the game.
    Node,
    /// A tree.
    Tree,
    /// A built-in function.
    Function,
    /// A variable, a part of one, or a parameter of the tree around the place.
    Variable,
    /// The name of an argument.
    Argument,
    /// An event.
    Event,
    /// A state of a machine.
    State,
    /// A constant.
    Constant,
    /// An enum or a slot.
    Type,
    /// A member of an enum or a slot, by its full name: `Stance.Wary`.
    Member,
    /// A field of an event, by its full name: `hit.amount`.
    Field,
    /// A query of the game.
    Query,
}

/// What a name is wanted for, in [`Project::names`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wanted {
    /// A node: a built-in, one of the game's, a tree, or a variable of a slot's type.
    Node,
    /// A part of an expression: a variable, parameter, constant, condition, query, member, field or
    /// function.
    Value,
    /// A variable or a parameter.
    Variable,
    /// An event.
    Event,
    /// What a constant expression is made of, besides functions: a constant or a member.
    Constant,
    /// A type: a built-in one, an enum or a slot.
    Type,
}

impl Completion {
    fn new(name: &str, kind: CompletionKind) -> Self {
        Self {
            name: name.into(),
            kind,
            ty: None,
            full_type: None,
            fits: false,
            doc: String::new(),
            span: Span::default(),
        }
    }

    fn of_type(self, full_type: Option<FullType>) -> Self {
        Self { ty: full_type.as_ref().map(FullType::ty), full_type, ..self }
    }

    /// The text to write: in backticks if need be, and with ` = ` after an argument's name.
    pub fn text(&self) -> String {
        match self.kind {
            CompletionKind::Keyword => self.name.clone(),
            CompletionKind::Node if self.name == "machine" => self.name.clone(),
            CompletionKind::Argument => format!("{} = ", syntax::name(&self.name)),
            _ => syntax::name(&self.name).into(),
        }
    }
}

impl Project {
    /// All that can be written at this byte of a file, which may be half typed.
    ///
    /// They are not narrowed to what has been typed so far: each editor matches in its own way.
    pub fn completions(&self, path: &str, offset: u32) -> Vec<Completion> {
        let Some(file) = self.file(path) else { return Vec::new() };
        let cursor = Cursor::new(file, offset);
        if cursor.in_literal {
            return Vec::new();
        }
        let mut scope = self.scope(file);
        if let Some(Item::Tree(tree)) = file.item_at(offset) {
            scope.tree = Some(tree);
        }
        let call = self.call_around(path, &cursor);
        let typed = &file.source.text()[cursor.typed.range()];
        let offers = Offers { cursor: &cursor, scope, call, typed };
        let wanted = offers.wanted_type();
        let mut completions = offers.all();
        for completion in &mut completions {
            completion.fits = wanted.is_some() && completion.full_type == wanted;
            completion.span = cursor.typed;
        }
        completions
    }

    /// The names that can be used inside `tree`, or outside any, in the file at `path`. This is for
    /// a form or a palette, which has no cursor in the text.
    pub fn names(&self, path: &str, tree: Option<&str>, wanted: Wanted) -> Vec<Completion> {
        let Some(file) = self.file(path) else { return Vec::new() };
        let mut scope = self.scope(file);
        let named = scope.trees().find(|known| Some(known.name.as_str()) == tree);
        scope.tree = named;
        scope.names(wanted)
    }

    /// The node, condition, query or event whose arguments hold this byte.
    pub fn signature_at(&self, path: &str, offset: u32) -> Option<SignatureAt> {
        let mut cursor = Cursor::new(self.file(path)?, offset);
        loop {
            if let Some(Call { signature, param }) = self.call_around(path, &cursor) {
                return Some(SignatureAt { signature, param });
            }
            cursor.parens.pop()?;
        }
    }

    /// The same, for a function or a step of a test too.
    pub(crate) fn callee_at(&self, path: &str, offset: u32) -> Option<(Callee, Option<usize>)> {
        let mut cursor = Cursor::new(self.file(path)?, offset);
        loop {
            let paren = cursor.parens.last()?;
            let name = paren.callee.as_deref().unwrap_or_default();
            if let Some(Call { signature, param }) = self.call_around(path, &cursor) {
                return Some((Callee::Node(signature), param));
            }
            let in_test = matches!(cursor.block(), Block::Test | Block::Effects);
            let step = vocabulary::step(name).filter(|_| in_test);
            // In a declaration, the name before a parenthesis may be the one that it declares.
            let is_call = cursor.block() != Block::File || cursor.has_passed_assign();
            if let Some(word) = step.or(vocabulary::function(name)).filter(|_| is_call) {
                let named = |name: &String| word.params.iter().position(|param| param == name);
                let param = paren.argument.as_ref().and_then(named).unwrap_or(paren.position);
                return Some((
                    Callee::Word(word),
                    Some(param).filter(|&it| it < word.params.len()),
                ));
            }
            cursor.parens.pop();
        }
    }

    /// The call that the innermost parenthesis belongs to.
    fn call_around(&self, path: &str, cursor: &Cursor) -> Option<Call> {
        let paren = cursor.parens.last().filter(|_| cursor.takes_arguments())?;
        let callee = paren.callee.as_ref()?;
        let signature = match cursor.outer_callee() {
            Some(outer) if TAKE_OCCURRENCES.contains(&outer) => {
                self.scope(self.file(path)?).event_signature(callee)?
            }
            _ => self.signature(path, callee)?,
        };
        let param = match &paren.argument {
            Some(name) => signature.params.iter().position(|param| param.name == *name),
            None => Some(paren.position).filter(|&position| position < signature.params.len()),
        };
        Some(Call { signature, param })
    }

    fn scope<'p>(&'p self, file: &'p File) -> Scope<'p> {
        let (mut files, _) = self.used_by(file);
        files.insert(0, file);
        Scope { host: &self.host, files, tree: None }
    }
}

/// What a pair of parentheses belongs to.
pub(crate) enum Callee {
    Node(Signature),
    Word(&'static Word),
}

struct Call {
    signature: Signature,
    /// The position of the parameter that the cursor's argument is for.
    param: Option<usize>,
}
