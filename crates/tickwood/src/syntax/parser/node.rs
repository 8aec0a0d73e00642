//! Nodes.

use alloc::format;
use alloc::vec::Vec;

use super::errors::EXPRESSION_AS_NODE;
use super::{Counted, Parsed, Parser, TokenKind};
use crate::document::{Comments, Node};
use crate::limits;

impl Parser<'_> {
    pub(in crate::syntax) fn lone_nodes(&mut self) -> Vec<Node> {
        let mut nodes = Vec::new();
        while !self.at(TokenKind::End) {
            self.part(&mut |parser| parser.node(&mut nodes));
        }
        if let Some(last) = nodes.last_mut() {
            last.comments.above.extend(self.leading().lines().map(Into::into));
        }
        nodes
    }

    /// Reads a block of nodes.
    pub(super) fn nodes(
        &mut self,
        head: Parsed,
        comments: &mut Comments,
        nodes: &mut Vec<Node>,
    ) -> Parsed {
        let result = self.block(head, comments, &mut |parser| parser.node(nodes));
        nodes.shrink_to_fit();
        result
    }

    /// Reads one node and adds it to `siblings`.
    pub(super) fn node(&mut self, siblings: &mut Vec<Node>) -> Parsed {
        self.expect_node()?;
        let is_machine = self.word() == "machine";
        let mut node = Node::new("");
        let head = self.node_head(&mut node);
        self.depth += 1;
        let result = if is_machine {
            self.machine(head, &mut node)
        } else if head.is_err() || self.at(TokenKind::OpenBrace) {
            self.nodes(head, &mut node.comments, &mut node.children)
        } else {
            Ok(())
        };
        self.depth -= 1;
        node.extent = node.span.to(self.previous.span());
        self.end_part(&mut node.comments);
        self.keep(siblings, node);
        result
    }

    fn node_head(&mut self, node: &mut Node) -> Parsed {
        node.comments = self.leading();
        (node.name, node.span) = self.spelled();
        self.args(&mut node.args, &mut node.comments)?;
        if self.at(TokenKind::Text) && self.continues() {
            let (label, _) = self.spelled();
            node.label = Some(label);
        }
        Ok(())
    }

    /// Checks that a node starts here, and that there is room for it.
    fn expect_node(&mut self) -> Parsed {
        if !self.token.is_name() {
            let is_value = matches!(
                self.token.kind,
                TokenKind::Not | TokenKind::OpenParen | TokenKind::Number
            );
            return Err(self.unexpected("a node", is_value.then_some(EXPRESSION_AS_NODE)));
        }
        if self.depth >= limits::DEPTH {
            return Err(self.too_deep("nodes", "flatten the tree; nested sequences can be one"));
        }
        let word = self.word();
        let help = match word {
            "var" | "shared" => "declare it at the top of the file, or at the top of its tree",
            "state" | "any" => "it belongs directly inside a `machine`",
            "to" => "a transition belongs directly inside a `state`",
            _ if self.at_item_keyword() => "move it to the top level, or add a missing `}` above",
            _ => return self.count(Counted::Node),
        };
        if self.at_keyword() {
            return Err(self.error(
                self.token.span(),
                &format!("`{word}` cannot stand here"),
                help,
            ));
        }
        self.count(Counted::Node)
    }
}
