//! Finds the generated code that fits a program, and tells the build what a declaration cannot.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::{Context, Library};
use crate::engine::{ErasedLeaf, Generated};
use crate::ir::{HostParam, Operation, Program, digest};
use crate::{Text, syntax};

/// The comment of a manifest after which the others are for the generator.
pub(crate) const NOTES_HEADING: &str = " Generated code needs the lines below.";
/// Begins the first of those, which gives their version.
pub(crate) const VERSION_NOTE: &str = " version: ";
/// Games store manifests, so a change to the notes raises this and gets a golden file.
pub(crate) const NOTES_VERSION: u32 = 1;
/// Begins one that gives the bytes of an action's memory: `Walk(4)`.
pub(crate) const MEMORY_NOTE: &str = " memory: ";
/// Begins one that gives the position at which a node is passed a variable: `Near(range = 1)`.
pub(crate) const VARIABLE_NOTE: &str = " variable: ";

/// The leaves of one [`leaves!`](crate::leaves), and the code that has them inlined.
pub(crate) struct InlinedSet<C: Context + ?Sized> {
    pub leaves: BTreeMap<Text, Arc<dyn ErasedLeaf<C>>>,
    pub code: Vec<&'static dyn Generated<C>>,
}

impl<C: Context + ?Sized> Library<C> {
    /// A copy whose behaviors all run in the interpreter, to compare [generated code](crate::leaves) with.
    pub fn without_generated_code(&self) -> Self {
        Self { inlined: Vec::new(), ..self.clone() }
    }

    /// The node that was added last, by its name.
    pub(crate) fn last_added(&self) -> Option<(Text, Arc<dyn ErasedLeaf<C>>)> {
        let (definition, leaf, _) = self.nodes.get(self.last.as_str())?;
        Some((definition.name.clone(), leaf.clone()))
    }

    pub(super) fn generated_for(
        &self,
        program: &Program,
        operations: &[Operation],
    ) -> Option<&'static dyn Generated<C>> {
        // Code that has inlined a leaf must not run once another has taken that name.
        let is_current = |set: &&Arc<InlinedSet<C>>| {
            program.hosts.iter().all(|host| {
                let inlined = set.leaves.get(&host.name);
                inlined.is_none_or(|leaf| Arc::ptr_eq(leaf, &self.nodes[&host.name].1))
            })
        };
        let mut candidates =
            self.inlined.iter().filter(is_current).flat_map(|set| &set.code).peekable();
        let wanted = candidates.peek().map(|_| digest(program, operations))?;
        candidates.find(|code| code.digest() == wanted).copied()
    }

    /// The comments that end a manifest, with all else that decides an agent's layout.
    pub(super) fn notes_for_the_build(&self) -> Vec<String> {
        let mut notes = Vec::new();
        for (definition, ..) in self.nodes.values() {
            let name = syntax::name(&definition.name);
            if definition.tracked {
                notes.push(format!("{MEMORY_NOTE}{name}({})", definition.memory.size));
            }
            for (position, param) in definition.params.iter().enumerate() {
                if let HostParam::Variable(variable, _) = param {
                    let variable = syntax::name(variable);
                    notes.push(format!("{VARIABLE_NOTE}{name}({variable} = {position})"));
                }
            }
        }
        if !notes.is_empty() {
            notes.splice(..0, [NOTES_HEADING.into(), format!("{VERSION_NOTE}{NOTES_VERSION}")]);
        }
        notes
    }
}
