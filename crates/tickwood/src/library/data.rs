//! The variables, events and types that a host gives every behavior.

use alloc::vec::Vec;

use super::{Context, Library, Params};
use crate::document::{self, EventDecl, Item, SlotDecl};
use crate::ir::HostParam;
use crate::typed::full_type;
use crate::{Document, Enum, Typed, Var};

impl<C: Context + ?Sized> Library<C> {
    /// Gives every behavior of this library a variable. A file may declare it again, with another
    /// starting value.
    pub fn var<T: Typed>(&mut self, var: Var<T>, initial: T) -> &mut Self {
        self.catalog.insert_variable(var.declaration(initial, false));
        self
    }

    /// Gives every behavior of this library a `shared var`.
    pub fn shared_var<T: Typed>(&mut self, var: Var<T>, initial: T) -> &mut Self {
        self.catalog.insert_variable(var.declaration(initial, true));
        self
    }

    /// Gives every behavior of this library an event, so that the host can always send it.
    pub fn event(&mut self, name: &str) -> &mut Self {
        self.event_with(name, ())
    }

    /// The same with fields, which are declared as [parameters](Params) are.
    ///
    /// ```
    /// use tickwood::{Entity, Library, Var, param};
    ///
    /// let mut library = Library::<()>::new();
    /// library.event_with("damaged", (param::<f32>("amount"), param::<Entity>("by")));
    /// let text = "var hp: float = 100
    ///     tree Main { on_event(damaged) { set(hp = hp - damaged.amount); hold } }";
    /// let mut agent = library.compile(&text.parse()?)?.spawn(0);
    ///
    /// for _pellet in 0..3 {
    ///     agent.send_with("damaged", (10.0, Entity(7)))?;
    /// }
    /// agent.tick(&mut (), Default::default());
    /// assert_eq!(agent.get(Var::new("hp")), Ok(70.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn event_with(&mut self, name: &str, fields: impl Params) -> &mut Self {
        self.catalog.insert_event(EventDecl { fields: declared(&fields), ..EventDecl::new(name) });
        self
    }

    /// Gives every behavior of this library an enum from [`map_enum!`](crate::map_enum), and checks
    /// files against it. Only one that nothing else here uses needs this.
    pub fn enumeration<E: Enum>(&mut self) -> &mut Self {
        self.catalog.insert_rust_enum(&full_type::<E>());
        self
    }

    /// Gives every behavior of this library a slot from [`slot!`](crate::slot), with the parameters
    /// of the trees that fill it.
    pub fn slot<S: Enum>(&mut self, params: impl Params) -> &mut Self {
        self.catalog.insert_data(&Item::Slot(SlotDecl {
            params: declared(&params),
            ..SlotDecl::new(S::NAME)
        }));
        self
    }

    /// Gives every behavior of this library the variables, events, enums and slots that `manifest` declares, for
    /// a host that only learns of them at run time.
    pub fn declare(&mut self, manifest: &Document) -> &mut Self {
        for item in manifest.items_in_effect() {
            self.catalog.insert_data(item);
        }
        self
    }
}

fn declared(params: &impl Params) -> Vec<document::Param> {
    let declaration = |param: &HostParam| match param {
        HostParam::Declared(spec) => spec.declaration(),
        HostParam::Variable(name, ty) => {
            Some(document::Param::new(*name, ty.ty()).with_type(ty.clone()))
        }
    };
    params.describe().iter().filter_map(declaration).collect()
}
