//! The host's queries: read-only functions that stand in expressions.

use alloc::sync::Arc;
use core::marker::PhantomData;

use super::params::read;
use super::{Context, Library, ListItem, Params};
use crate::engine::{BoundContext, Frame, Leaf, Site};
use crate::ir::HostDef;
use crate::kinds::NodeKind;
use crate::typed::full_type;
use crate::{FaultCause, FullType, List, Status, Typed, Value};

impl<C: Context + ?Sized> Library<C> {
    /// Adds a query, which can stand in any expression. It gets `&context`, so it cannot change
    /// anything, and recordings keep its answers.
    ///
    /// ```
    /// use tickwood::{Entity, Library, List, Var, param};
    ///
    /// struct Scene { covers: Vec<(Entity, f32)> }
    ///
    /// let mut library = Library::<Scene>::new();
    /// library
    ///     .list_query("Covers", (), |scene, (), list: &mut List<Entity>| {
    ///         list.extend(scene.covers.iter().map(|cover| cover.0));
    ///     })
    ///     .query("Safety", param::<Entity>("spot"), |scene, spot| {
    ///         scene.covers.iter().find(|cover| cover.0 == spot).map_or(0.0, |cover| cover.1)
    ///     });
    ///
    /// let text = "var cover: entity; tree Hide { pick_best(cover, Covers, score = Safety(cover)) }";
    /// let mut agent = library.compile(&text.parse()?)?.spawn(0);
    /// agent.tick(&mut Scene { covers: vec![(Entity(1), 0.2), (Entity(2), 0.9)] }, Default::default());
    /// assert_eq!(agent.get(Var::new("cover")), Ok(Entity(2)));
    /// # Ok::<(), tickwood::LoadError>(())
    /// ```
    pub fn query<P: Params, R: Typed>(
        &mut self,
        name: &str,
        params: P,
        answer: impl Fn(&C::Of<'_>, P::Args) -> R + Send + Sync + 'static,
    ) -> &mut Self {
        self.add_query(name, params, full_type::<R>(), move |context, args, _| {
            answer(context, args).into()
        })
    }

    /// Adds a query whose answer is a list. `fill` gets an empty one whose room is used again, so
    /// unlike a [`query`](Self::query) that returns a `Vec`, it stops allocating.
    pub fn list_query<P: Params, T: ListItem>(
        &mut self,
        name: &str,
        params: P,
        fill: impl Fn(&C::Of<'_>, P::Args, &mut List<T>) + Send + Sync + 'static,
    ) -> &mut Self {
        self.add_query(name, params, full_type::<List<T>>(), move |context, args, frame| {
            let mut list = frame.new_list().cast();
            fill(context, args, &mut list);
            list.into()
        })
    }

    fn add_query<P: Params>(
        &mut self,
        name: &str,
        params: P,
        result: FullType,
        answer: impl Fn(&C::Of<'_>, P::Args, &mut Frame) -> Value + Send + Sync + 'static,
    ) -> &mut Self {
        let definition =
            HostDef { result: Some(result), ..HostDef::new(name, NodeKind::Query, &params, None) };
        self.add(definition, Arc::new(Query(answer, PhantomData::<P>)))
    }
}

struct Query<F, P>(F, PhantomData<P>);

impl<C, F, P> Leaf<C> for Query<F, P>
where
    C: Context + ?Sized,
    F: Fn(&C::Of<'_>, P::Args, &mut Frame) -> Value + Send + Sync + 'static,
    P: Params,
{
    // The checker lets no query stand as a node.
    fn call(&self, _: BoundContext<C>, _: &mut Frame, _: Site) -> Result<Status, FaultCause> {
        Ok(Status::Failure)
    }

    fn query(
        &self,
        mut host: BoundContext<C>,
        frame: &mut Frame,
        site: Site,
    ) -> Result<Value, FaultCause> {
        let args = read::<P, C>(&mut host, frame, site)?;
        Ok(self.0(host.context, args, frame))
    }
}
