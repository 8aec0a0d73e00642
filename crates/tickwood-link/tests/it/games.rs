//! Lone agents of several behaviors.

use tickwood::{Agent, AgentId, Behavior, Library};
use tickwood_link::{AgentGroup, Breakpoint, File, Group, Link, On, Place, Reply};

use crate::rig::{self, DT, Host, Pack, Tool, WOLF};

type Species = (&'static str, Behavior<u32>, Vec<Agent<u32>>);

struct Zoo {
    link: Link,
    library: Library<u32>,
    kinds: [Species; 2],
}

impl Host for Zoo {
    fn link(&self) -> &Link {
        &self.link
    }

    fn frame(&mut self) {
        let [mut wolves, mut deer] = self.kinds.each_mut().map(|(name, behavior, agents)| {
            AgentGroup::new(name, &self.library, behavior, agents, |_, it, new| {
                it.reload(new, &mut 0)
            })
        });
        if self.link.serve(&mut [&mut wolves as &mut dyn Group, &mut deer]) {
            for (name, _, agents) in &mut self.kinds {
                for (id, agent) in (0..).map(AgentId::from_bits).zip(agents) {
                    self.link.tick_agent(name, id, agent, &mut 0, DT);
                }
            }
        }
    }
}

#[test]
fn lone_agents_of_several_behaviors_are_told_apart() {
    let library = rig::library();
    let kinds = [("ai/wolf.tw", WOLF), ("deer", "tree Deer { Wander }")].map(|(name, text)| {
        let behavior = library.compile(&rig::document(text)).unwrap();
        (name, behavior.clone(), (0..3).map(|seed| behavior.spawn(seed)).collect())
    });
    let link = Link::listen_with("127.0.0.1:0", Pack::options()).unwrap();
    let zoo = &mut Zoo { link, library, kinds };
    let mut tool = Tool::paused(zoo);
    tool.done(zoo, |it| it.watch("ai/wolf.tw/1"));
    tool.done(zoo, |it| it.watch("deer/2"));
    tool.step(zoo, 1);
    tool.done(zoo, |it| it.force("ai/wolf.tw/2", "SeesPrey", Some(true)));
    tool.done(zoo, |it| {
        it.add_breakpoint(Breakpoint::new("ai/wolf.tw", Place::named("Hunt"), On::Enter))
    });
    tool.step(zoo, 9);
    assert_eq!(tool.state().hit.as_ref().unwrap().to_string(), "ai/wolf.tw/2 entered Hunt");
    assert_eq!(tool.running("ai/wolf.tw/1"), "machine Calm Roam Wander");
    assert_eq!(tool.running("ai/wolf.tw/2"), "machine Hunt sequence Chase");
    assert_eq!(tool.running("deer/2"), "Wander");
    assert_eq!(
        tool.client.history("deer/2").unwrap().last().unwrap().number(),
        tool.state().ticks - 1
    );
    assert!(zoo.link.observer("deer", AgentId::from_bits(1)).is_none());

    tool.ask(zoo, |it| it.list("ai/wolf.tw", "Calm", 1, 9)).unwrap();
    assert_eq!(tool.client.page().unwrap().agents[0].agent, "ai/wolf.tw/1");
    let files = vec![File::new("deer.tw", "tree Deer { Chase }")];
    let Ok(Reply::Pushed { report, .. }) = tool.ask(zoo, |it| it.push("deer", files)) else {
        panic!()
    };
    assert_eq!(report, "stopped: Wander (3 agents)");
    tool.step(zoo, 1);
    assert_eq!(tool.running("deer/2"), "Chase");
}

#[test]
fn a_link_can_be_an_ecs_resource() {
    fn shareable<T: Send + Sync + 'static>(link: T) -> T {
        link
    }
    assert!(shareable(Link::listen("127.0.0.1:0").unwrap()).address().ip().is_loopback());
}
