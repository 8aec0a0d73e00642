//! Serving one of the demo worlds.

use tickwood_link::{File, Link};
use tickwood_worlds::{Kind, Settings, World};

use crate::rig::{Host, Pack, Tool};

struct Sim {
    link: Link,
    world: Box<dyn World>,
}

impl Host for Sim {
    fn link(&self) -> &Link {
        &self.link
    }

    fn frame(&mut self) {
        self.link.step_world(&mut *self.world);
    }
}

#[test]
fn a_world_serves_all_its_groups_and_watching_changes_nothing() {
    let kind = Kind::named("arena").unwrap();
    let create = || kind.create(&Settings::new(1)).unwrap();
    let link = Link::listen_with("127.0.0.1:0", Pack::options()).unwrap();
    let sim = &mut Sim { link, world: create() };
    let mut tool = Tool::paused(sim);
    assert!(tool.state().groups.iter().map(|it| &it.name).eq(kind.groups()));
    let agents: Vec<_> = kind.groups().iter().map(|group| format!("{group}/0")).collect();
    agents.iter().for_each(|agent| tool.done(sim, |it| it.watch(agent)));
    tool.step(sim, 20);
    assert_eq!(tool.state().ticks, sim.world.ticks());
    assert!(agents.iter().all(|agent| tool.client.history(agent).is_some()));

    let mut unwatched = create();
    (0..sim.world.ticks()).for_each(|_| unwatched.step());
    assert_eq!(sim.world.checksum(), unwatched.checksum());

    let push = |text| vec![File::new("idle.tw", text)];
    let refusal = tool.ask(sim, |it| it.push("guards", push("tree Idle { Nap }"))).unwrap_err();
    assert_eq!(refusal.problems[0].column, Some(13));
    tool.ask(sim, |it| it.push("guards", push("tree Idle { wait(9s) }"))).unwrap();
    assert_eq!(sim.world.group(0).unwrap().program().entry(), "Idle");
}
