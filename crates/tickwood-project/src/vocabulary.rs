//! The words of the language that no catalog describes: keywords, functions and the steps of tests.

/// One word, and what it means.
pub(crate) struct Word {
    pub name: &'static str,
    pub params: &'static [&'static str],
    pub doc: &'static str,
}

const fn word(name: &'static str, params: &'static [&'static str], doc: &'static str) -> Word {
    Word { name, params, doc }
}

pub(crate) fn keyword(name: &str) -> Option<&'static Word> {
    KEYWORDS.iter().find(|word| word.name == name)
}

pub(crate) fn function(name: &str) -> Option<&'static Word> {
    FUNCTIONS.iter().find(|word| word.name == name)
}

/// A step of a test, or an expectation.
pub(crate) fn step(name: &str) -> Option<&'static Word> {
    STEPS.iter().find(|word| word.name == name)
}

#[rustfmt::skip]
const KEYWORDS: &[Word] = &[
    word("version", &[], "The version of the language that the file is written in."),
    word("use", &[], "Adds another file's items. The path is relative to this file."),
    word("var", &[], "A variable of each agent. In a tree, each call has its own."),
    word("shared", &[], "Gives a variable one value for a group of agents."),
    word("const", &[], "A value with a name, the same for all agents."),
    word("enum", &[], "A type with these values."),
    word("slot", &[], "A kind of tree that is chosen for each agent while the game runs."),
    word("fills", &[], "Makes the tree one of those that a slot's variable can name."),
    word("override", &[], "Replaces the constant or tree of this name in the used files."),
    word("event", &[], "An event that the game sends or a node emits."),
    word("query", &[], "A game's function that only reads, and gives a value."),
    word("condition", &[], "A game's leaf that only reads, and answers Success or Failure."),
    word("action", &[], "A game's leaf that may answer Running."),
    word("instant", &[], "Says that an action always finishes in the tick it starts."),
    word("decorator", &[], "A game's node with one child."),
    word("composite", &[], "A game's node with one child or more."),
    word("tree", &[], "A named tree: any number of `var` lines, then one node."),
    word("test", &[], "A scenario for `tickwood test`. The engine ignores it."),
    word("out", &[], "Makes a parameter take a variable, to write to."),
    word("state", &[], "One state of a machine. The machine starts in its first."),
    word("at", &[], "The state's place in the editor. The engine ignores it."),
    word("any", &[], "A transition out of every state, tried before the state's own."),
    word("to", &[], "A transition to a state, or to `success` or `failure`."),
    word("on", &[], "Holds on an event, or when the state's body is `done`, a `success` or a `failure`."),
    word("after", &[], "Holds once this time has passed since the state was entered."),
    word("when", &[], "Holds while this is true."),
    word("force", &[], "Halts the state's body at once, and waits for no `commit` or `wind_down`."),
    word("enter", &[], "Nodes that each run once on entering the state."),
    word("exit", &[], "Nodes that each run once on leaving the state, or when the machine is halted."),
];

#[rustfmt::skip]
const FUNCTIONS: &[Word] = &[
    word("min", &["a", "b"], "The smaller number or duration."),
    word("max", &["a", "b"], "The larger number or duration."),
    word("abs", &["a"], "A number or duration without its sign."),
    word("clamp", &["a", "low", "high"], "`a`, kept between two bounds."),
    word("floor", &["x"], "The `int` at or below."),
    word("ceil", &["x"], "The `int` at or above."),
    word("round", &["x"], "The nearest `int`."),
    word("sqrt", &["x"], "The square root."),
    word("pow", &["x", "y"], "`x` to the power of `y`."),
    word("exp", &["x"], "e to the power of `x`."),
    word("lerp", &["a", "b", "t"], "What is `t` of the way from `a` to `b`. It is not clamped."),
    word("curve", &["x", "points"], "Straight lines through a list of `vec2`, level beyond its ends."),
    word("if", &["c", "a", "b"], "`a` if `c` holds, and else `b`. Only that side is evaluated."),
    word("len", &["list"], "How many items a list has."),
    word("contains", &["list", "x"], "Whether a list has this item."),
    word("seconds", &["d"], "A duration as a `float`."),
    word("vec2", &["x", "y"], "A vector of two parts."),
    word("vec3", &["x", "y", "z"], "A vector of three parts."),
    word("length", &["v"], "A vector's length."),
    word("distance", &["a", "b"], "The distance between two points."),
    word("entity", &["id"], "The entity with this id."),
    word("random", &["a", "b"], "A number or duration between the two, from the agent's generator."),
    word("chance", &["p"], "True with probability `p`."),
    word("received", &["e"], "Whether the event is visible in this tick."),
    word("latch", &["on", "off"], "Turns true when `on` holds, and stays so until `off` holds."),
    word("dt", &[], "The time that this tick covers."),
    word("age", &[], "The agent's time since its spawn or reset, this tick's `dt` included."),
    word("time_in_state", &[], "The time since the state that it is written in was entered."),
    word("in_state", &["Name"], "Whether this state, of a machine in the same tree, is current."),
];

#[rustfmt::skip]
const STEPS: &[Word] = &[
    word("run", &["tree"], "Picks the tree, with its arguments. The default is the file's entry."),
    word("seed", &["number"], "Starts the agent's random numbers. The default is 0."),
    word("resume", &["snapshot"], "Starts from a snapshot. `tickwood save-test` writes this."),
    word("set", &["variable = value, ..."], "Writes variables. A tree's own is `Tree.name`."),
    word("send", &["event, ..."], "Sends events, for the next tick."),
    word("emit", &["event, ..."], "Sends events from the scripted leaf."),
    word("draw", &[], "Uses up one random number."),
    word("answer", &["leaf", "answer, ..."], "Scripts one answer for each call. The last stays."),
    word("then", &["answer, ..."], "Adds later answers, with other effects, to the `answer` before it."),
    word("when_halted", &["action"], "Scripts the effects of a halt."),
    word("tick", &["count", "dt"], "Ticks. `dt` is 100 ms by default."),
    word("advance", &["duration", "dt"], "Ticks until exactly that time has passed."),
    word("expect", &["expectation, ..."], "Checks expectations. The first that fails ends the test."),
    word("ran", &["node"], "The node ran during the last step."),
    word("succeeded", &["node"], "The node succeeded during the last step."),
    word("failed", &["node"], "The node failed during the last step."),
    word("halted", &["node"], "The node was halted during the last step."),
    word("running", &["node"], "The node is running now. Without one, the tree is."),
    word("in_state", &["state"], "The state is current, in this tree or one that it calls."),
    word("actions", &["action, ..."], "Each tick of the last step called exactly these, in this order."),
    word("emitted", &["event"], "The agent sent itself this event during the last step."),
];

#[cfg(test)]
#[test]
fn each_function_is_written_as_in_the_manual() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/nodes.md");
    let page = std::fs::read_to_string(path).unwrap();
    for name in tickwood::names::functions() {
        let word = function(name).unwrap_or_else(|| panic!("`{name}` has no description"));
        let call = format!("`{name}({})`", word.params.join(", "));
        assert!(page.contains(&call), "docs/nodes.md has no {call}");
    }
}
