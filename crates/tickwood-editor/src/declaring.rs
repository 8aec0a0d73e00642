//! Declares things for a user who types no `.tw`.

use tickwood::catalog::Accepts;
use tickwood::document::{Arg, BinaryOp, Expr, Item, Trigger};
use tickwood::{FullType, Source, Type};

use crate::edit::{Edit, tidy};
use crate::sort::{Input, Sort};
use crate::state::{Deletion, Purpose};
use crate::words::numbered;
use crate::{Editor, ItemRef, NodeRef, Selection};

impl Editor {
    /// Whether the host lets users declare such a thing.
    pub(crate) fn offers_sort(&self, sort: &Sort) -> bool {
        match sort {
            Sort::Node(_) | Sort::Query(_) => !self.options.is_limited(),
            _ => self.options.shows(sort.panel()),
        }
    }

    /// Declares something under a free name, and lets the user type a better one.
    pub(crate) fn declare(&mut self, sort: &Sort) {
        let name = self.free_name(sort.stem());
        if self.perform(sort.declaration(&name)) {
            if *sort == Sort::Tree {
                self.open_tree(&name);
            }
            self.ask_for_name(sort.reference(&name));
        }
    }

    /// Asks for the name of one of `sorts`, to be declared and put in `input`.
    pub(crate) fn offer_to_declare(&mut self, mut sorts: Vec<Sort>, input: Input, at: egui::Pos2) {
        self.commit_typing();
        sorts.retain(|sort| self.offers_sort(sort));
        self.panels.pick(Purpose::Declare { sorts, input }, Some(at));
    }

    /// Declares `name` and puts it in `input`, as one step.
    pub(crate) fn declare_for(&mut self, input: &Input, sort: &Sort, name: &str) {
        let mut declaration = sort.declaration(name);
        if let Some(mut builder) = self.inspector.builder.take_if(|it| it.input == *input) {
            if self.perform(declaration) {
                builder.set_subject(name);
            }
            self.inspector.builder = Some(builder);
            return;
        }
        let present = self.value_in(input);
        let mut value = Expr::name(name);
        let is_bool = *sort == Sort::CONDITION || *sort == Sort::Variable(Type::Bool.into());
        match (present, &mut declaration) {
            // The condition that is there is added to, and not lost.
            (Some(present), _)
                if is_bool && present.as_literal().is_none() && self.takes_condition(input) =>
            {
                value = Expr::binary(BinaryOp::And, present, value);
            }
            // The behavior stays the same, with a name for its number.
            (Some(present), Edit::AddItem(Item::Var(var))) if !is_bool => {
                var.value = self.if_constant(Some(&present), &var.full_type());
            }
            (present, Edit::AddItem(Item::Const(constant))) => {
                let kept = self.if_constant(present.as_ref(), &constant.ty);
                constant.value = kept.unwrap_or_else(|| self.zero(&constant.ty));
            }
            _ => {}
        }
        let filling = match (input, sort) {
            (Input::NewAssignment(node), Sort::Variable(ty)) => self.assignment(node, name, ty),
            _ => self.filling(input, value),
        };
        self.perform(Edit::All([declaration].into_iter().chain(filling).collect()));
    }

    /// `value`, if it is a constant expression of type `ty`.
    pub(crate) fn if_constant(&self, value: Option<&Expr>, ty: &FullType) -> Option<Expr> {
        value.filter(|value| self.buffer.evaluate(value, ty).is_ok()).cloned()
    }

    pub(crate) fn zero(&self, ty: &FullType) -> Expr {
        Expr::literal(self.buffer.domain(ty).zero())
    }

    /// Whether `input` is read as a condition, rather than written to.
    fn takes_condition(&self, input: &Input) -> bool {
        let Input::Argument { node, param } = input else { return true };
        let outline = self.buffer.outline();
        let catalog = self.buffer.catalog();
        let signature = outline.node(node).and_then(|node| catalog.get(&node.name));
        let mut params = signature.into_iter().flat_map(|signature| &signature.params);
        params.any(|it| it.name == *param && it.accepts == Accepts::Value(Type::Bool))
    }

    /// The expression that `input` holds now.
    pub(crate) fn value_in(&self, input: &Input) -> Option<Expr> {
        let outline = self.buffer.outline();
        match input {
            Input::Argument { node, param } => {
                let node = outline.node(node)?;
                self.buffer.catalog().get(&node.name)?.argument(&node.args, param).cloned()
            }
            Input::Assigned { node, index } => {
                Some(outline.node(node)?.args.get(*index)?.value.clone())
            }
            Input::After(at) => outline.transition(at)?.after.clone(),
            Input::When(at) => outline.transition(at)?.when.clone(),
            Input::NewAssignment(_) | Input::On(_) => None,
        }
    }

    /// The edit that puts `value` in `input`.
    pub(crate) fn filling(&self, input: &Input, value: Expr) -> Option<Edit> {
        let outline = self.buffer.outline();
        match input {
            Input::Argument { node, param } => {
                Some(Edit::SetArg { node: node.clone(), name: param.clone(), value: Some(value) })
            }
            Input::Assigned { node, index } => {
                let mut args = outline.node(node)?.args.clone();
                args.get_mut(*index)?.value = value;
                Some(Edit::SetArgs(node.clone(), args))
            }
            Input::On(at) | Input::After(at) | Input::When(at) => {
                let mut transition = outline.transition(at)?.clone();
                match input {
                    Input::On(_) => transition.on = Some(Trigger::named(value.as_name()?)),
                    Input::After(_) => transition.after = Some(value),
                    _ => transition.when = Some(value),
                }
                Some(Edit::SetTransition(at.clone(), transition))
            }
            Input::NewAssignment(_) => None,
        }
    }

    /// The edit that has the `set` node at `at` assign one more variable.
    pub(crate) fn assignment(&self, at: &NodeRef, name: &str, ty: &FullType) -> Option<Edit> {
        let mut args = self.buffer.outline().node(at)?.args.clone();
        args.push(Arg::named(name, self.zero(ty)));
        Some(Edit::SetArgs(at.clone(), args))
    }

    /// `stem`, with a number after it if the file or the catalog has that name.
    pub(crate) fn free_name(&self, stem: &str) -> String {
        let outline = self.buffer.outline();
        let catalog = self.buffer.catalog();
        let declares = |item: &Item, name: &str| match item {
            Item::Tree(tree) => {
                tree.vars.iter().any(|var| var.name == name)
                    || tree.params.iter().any(|param| param.name == name)
            }
            _ => item.name() == Some(name) || item.params().iter().any(|param| param.name == name),
        };
        numbered(stem, |name| {
            let mut items = outline.document.files().flat_map(|file| &file.items);
            catalog.get(name).is_some() || items.any(|item| declares(item, name))
        })
    }

    /// Removes a declaration, but asks first if anything uses it.
    pub(crate) fn remove_declaration(&mut self, name: ItemRef) {
        let mut affected = self.buffer.subject(&name);
        if let ItemRef::Param { owner, .. } = &name {
            // An argument given by its position does not mention its parameter.
            let owner = self.buffer.subject(&ItemRef::Node(owner.clone()));
            let is_elsewhere = |source: &Source| tidy(source.name()) != self.buffer.path();
            if self.uses.of(&owner, &self.buffer).iter().flat_map(|it| &it.source).any(is_elsewhere)
            {
                affected = owner;
            }
        }
        let edit = Edit::Remove(name.clone());
        // What an override replaces takes over its uses.
        let is_override = self.buffer.outline().item(&name).is_some_and(Item::overrides);
        if is_override
            || self.uses.of(&affected, &self.buffer).is_empty()
            || self.vet(&edit).is_err()
        {
            self.perform(edit);
        } else {
            self.uses.to_delete = Some(Deletion { name, affected });
        }
    }

    /// Selects a declaration, with its name ready to type over.
    pub(crate) fn ask_for_name(&mut self, name: ItemRef) {
        self.select(Selection::Item(name));
        self.focus_field("Name");
    }
}
