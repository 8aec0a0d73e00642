//! The list that pops up, while it is open.

use egui::Pos2;

use crate::edit::Edit;
use crate::look::Look;
use crate::sort::{Input, Sort};
use crate::{NodeRef, Place, Selection};

/// What the picked thing is for.
#[derive(Clone, Debug)]
pub(crate) enum Purpose {
    Insert(Place),
    Wrap(Vec<NodeRef>),
    Change(NodeRef),
    /// A new name, to put in a field.
    Declare {
        sorts: Vec<Sort>,
        input: Input,
    },
    /// A file to use.
    Use,
    Find,
}

#[derive(Debug)]
pub(crate) enum Pick {
    Edit(Box<Edit>),
    Show(Selection),
    /// Declares this name, for the picker's purpose.
    Declare(Sort, String),
}

/// One row of the list.
#[derive(Debug)]
pub(crate) struct Offer {
    pub look: Look,
    pub text: String,
    pub note: String,
    pub about: String,
    pub pick: Pick,
}

#[derive(Debug)]
pub(crate) struct Picker {
    pub purpose: Purpose,
    pub at: Option<Pos2>,
    pub query: String,
    /// `None` until the first frame, and after each change of the query.
    pub offers: Option<Vec<Offer>>,
    pub cursor: usize,
}

impl Picker {
    pub fn new(purpose: Purpose, at: Option<Pos2>) -> Self {
        Self { purpose, at, query: String::new(), offers: None, cursor: 0 }
    }

    pub fn append(&mut self, text: &str) {
        self.query.push_str(text);
        self.offers = None;
    }
}
