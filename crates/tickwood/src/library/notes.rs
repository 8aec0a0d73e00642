//! Conditions that tell an observer the values that they compare.

use core::marker::PhantomData;

use super::params::read;
use super::{Context, Params};
use crate::engine::{BoundContext, Frame, Leaf, Site};
use crate::ir::NodeId;
use crate::observe::{Observer, Trace};
use crate::{FaultCause, Status, Typed};

/// Where a condition notes the values that it compares, so that a recording can say
/// "`HealthBelow(35)` was false (health = 100)". Arguments and variables need no note.
///
/// [`Library::condition_noting`](super::Library::condition_noting) has an example.
pub struct Notes<'a> {
    pub(super) node: NodeId,
    pub(super) observer: Option<&'a mut dyn Observer>,
}

impl Notes<'_> {
    /// With a constant `None`, so that the notes vanish where the closure is inlined.
    #[inline(always)]
    pub(crate) fn unheard(node: NodeId) -> Self {
        Self { node, observer: None }
    }

    /// Tells the observer, if there is one, that `name` has this value. Gives the value back.
    #[inline]
    pub fn note<T: Typed + Clone>(&mut self, name: &str, value: T) -> T {
        if let Some(observer) = &mut self.observer {
            let value = &value.clone().into();
            observer.observe(&Trace::Noted { node: self.node, name, value });
        }
        value
    }

    /// Whether an observer gets the notes. If not, there is no need to work out their values.
    #[inline]
    pub fn is_observed(&self) -> bool {
        self.observer.is_some()
    }

    /// [`note`](Self::note) for a value whose type is only known at run time.
    pub fn note_value(&mut self, name: &str, value: &crate::Value) {
        if let Some(observer) = &mut self.observer {
            observer.observe(&Trace::Noted { node: self.node, name, value });
        }
    }
}

impl core::fmt::Debug for Notes<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Notes").field("node", &self.node).finish_non_exhaustive()
    }
}

pub(super) struct NotingCondition<F, P>(pub F, pub PhantomData<P>);

impl<C, F, P> Leaf<C> for NotingCondition<F, P>
where
    C: Context + ?Sized,
    F: Fn(&C::Of<'_>, P::Args, &mut Notes) -> bool + Send + Sync + 'static,
    P: Params,
{
    #[inline(always)]
    fn call(
        &self,
        mut host: BoundContext<C>,
        frame: &mut Frame,
        site: Site,
    ) -> Result<Status, FaultCause> {
        let args = read::<P, C>(&mut host, frame, site)?;
        Ok(Status::success_if(self.0(host.context, args, &mut Notes::unheard(site.node))))
    }

    fn call_observed(
        &self,
        mut host: BoundContext<C>,
        frame: &mut Frame,
        site: Site,
    ) -> Result<Status, FaultCause> {
        let args = read::<P, C>(&mut host, frame, site)?;
        let observer = frame.observer.as_deref_mut().map(|it| it as &mut dyn Observer);
        let mut notes = Notes { node: site.node, observer };
        Ok(Status::success_if(self.0(host.context, args, &mut notes)))
    }
}
