//! What can be written at a place.

mod cursor;
mod offers;
mod scope;

use tickwood::catalog::Signature;
use tickwood::document::Item;
use tickwood::{Span, Type, syntax};

use self::cursor::Cursor;
use self::offers::Offers;
use self::scope::Scope;
use crate::Project;
use crate::file::File;

/// A word that can be written at a place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completion {
    /// The word, without backticks.
    pub name: String,
    /// What sort of word it is.
    pub kind: CompletionKind,
    /// The type of a variable or parameter.
    pub ty: Option<Type>,
    /// Its description; may be empty.
    pub doc: String,
    /// The bytes that it replaces: what has been typed of it.
    pub span: Span,
}

/// The sorts of [`Completion`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CompletionKind {
    /// A word of the language: a keyword, a type, an option or a step of a test.
    Keyword,
    /// A built-in node, or one of the game's.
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
}

/// What a name is wanted for, in [`Project::names`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wanted {
    /// A node: a built-in, one of the game's, or a tree.
    Node,
    /// A part of an expression: a variable, a parameter, a condition or a function.
    Value,
    /// A variable or a parameter.
    Variable,
    /// An event.
    Event,
}

impl Completion {
    fn new(name: &str, kind: CompletionKind) -> Self {
        Self { name: name.into(), kind, ty: None, doc: String::new(), span: Span::default() }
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
        let mut completions = Offers { cursor: &cursor, scope, call, typed }.all();
        for completion in &mut completions {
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

    /// The node or condition whose arguments hold this byte, and the position of the parameter
    /// that is being given, if it has such a one.
    pub fn signature_at(&self, path: &str, offset: u32) -> Option<(Signature, Option<usize>)> {
        let mut cursor = Cursor::new(self.file(path)?, offset);
        loop {
            if let Some(Call { signature, param }) = self.call_around(path, &cursor) {
                return Some((signature, param));
            }
            cursor.parens.pop()?;
        }
    }

    /// The call that the innermost parenthesis belongs to.
    fn call_around(&self, path: &str, cursor: &Cursor) -> Option<Call> {
        let paren = cursor.parens.last().filter(|_| cursor.takes_arguments())?;
        let signature = self.signature(path, paren.callee.as_ref()?)?;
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

struct Call {
    signature: Signature,
    /// The position of the parameter that the cursor's argument is for.
    param: Option<usize>,
}
