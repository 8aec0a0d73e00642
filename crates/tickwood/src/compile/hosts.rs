//! Finds the host's node for each call, and puts the arguments in the order of its parameters.

use alloc::boxed::Box;
use alloc::format;
use alloc::vec::Vec;

use super::expand::{Call, Expander, Outcome};
use crate::Diagnostic;
use crate::ir::{HostDef, HostParam, Op, TermId};

impl Expander<'_> {
    /// The host's node for a declared one, and the arguments in the order of its parameters.
    pub(super) fn host(
        &mut self,
        declared: u32,
        args: &[TermId],
        call: &Call,
    ) -> Outcome<(u32, Box<[TermId]>)> {
        let signature = &self.checked.hosts[declared as usize];
        let natural = self.host_index(declared, Vec::new())?;
        let mut terms = Vec::new();
        let mut written = Vec::new();
        for index in 0..self.program.hosts[natural as usize].params.len() {
            let param = &self.program.hosts[natural as usize].params[index];
            let same =
                |at: &usize| signature.params.get(*at).is_some_and(|it| it.name == param.name());
            let given = Some(index).filter(same).or_else(|| (0..args.len()).find(same));
            terms.push(match (param, given) {
                (HostParam::Declared(_), Some(at))
                    if args.get(at).is_some_and(|it| it.given().is_some()) =>
                {
                    written.push((args[at], index as u32));
                    self.term(args[at], call)?
                }
                (param, _) => self.unwritten(&signature.name, param.clone())?,
            });
        }
        // The checker numbers terms in written order, and the order of literals does not matter.
        let has_effect = |(term, _): &&(TermId, u32)| {
            !matches!(
                self.checked.terms[term.index()].op,
                Op::Bits(_) | Op::Text(_) | Op::Constant(_)
            )
        };
        if written.iter().filter(has_effect).is_sorted() {
            return Ok((natural, terms.into()));
        }
        let mut order: Vec<u32> = (0..terms.len() as u32).collect();
        order.sort_by_cached_key(|index| {
            written.binary_search_by_key(index, |it| it.1).ok().map(|at| written[at].0)
        });
        Ok((self.host_index(declared, order)?, terms.into()))
    }

    fn host_index(&mut self, declared: u32, order: Vec<u32>) -> Outcome<u32> {
        let key = (declared, order);
        if let Some(&index) = self.hosts.get(&key) {
            return Ok(index);
        }
        let signature = &self.checked.hosts[declared as usize];
        let Some(host) = (self.find)(signature) else {
            let message =
                format!("`{}` is declared, but the host does not provide it", signature.name);
            let error = Diagnostic::error("missing-host-node", message);
            return Err(
                self.place(error.with_help("register it in the `Library`"), self.at.template)
            );
        };
        let index = self.program.hosts.len() as u32;
        self.program.hosts.push(HostDef { order: key.1.clone(), ..host });
        self.hosts.insert(key, index);
        Ok(index)
    }

    /// The term for a host's parameter that the document does not know of.
    fn unwritten(&mut self, node: &str, param: HostParam) -> Outcome<TermId> {
        let name = param.name();
        let ty = param.ty();
        if param.is_declared() {
            let default = self.checked.host_defaults.get(node).and_then(|it| it.get(name));
            return self.constant(default.cloned().unwrap_or_else(|| self.program.zero(&ty)));
        }
        let mut globals = self.checked.globals.iter();
        match globals.position(|global| &*global.name == name && global.ty == ty) {
            Some(index) => self.load(index),
            None => {
                let message = format!("the host's `{node}` reads a variable that is not declared");
                let error = Diagnostic::error("host-mismatch", message);
                Err(self
                    .place(error.with_help(format!("add `var {name}: {ty}`")), self.at.template))
            }
        }
    }
}
