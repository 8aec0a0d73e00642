//! Something that takes time, in a place that gives it one tick.

use tickwood::program::Role;

use super::{Id, Model, Report};

pub(super) fn children<'a>(model: &Model<'a>, id: Id) -> Vec<Report<'a>> {
    let once = model[id].roles().into_iter().filter(|&(_, role)| role.runs_once());
    once.filter_map(|(child, role)| cut_short(model, child, role)).collect()
}

fn cut_short<'a>(model: &Model<'a>, id: Id, role: Role) -> Option<Report<'a>> {
    let running = model[id].facts.running?;
    let title = model[running].title();
    let (place, remedy) = match role {
        Role::Enter => ("an `enter` block", "move it to the state's body"),
        Role::Exit => ("an `exit` block", "give it a state of its own on the way out"),
        Role::Block => ("a transition's block", "give it a state of its own on the way"),
        Role::Probe => ("the probe of a `sensor`", "run it beside the body, in a `parallel`"),
        Role::Handler => (
            "the handler of an `on_event`",
            "keep what it needs in a variable, and let the body act on that",
        ),
        _ => (
            "the cleanup of an `ensure`",
            "make it a later step of a `sequence`, or the outro of a `wind_down`, which runs to its \
             end after an interruption",
        ),
    };
    let is_hosts = model[running].builtin.is_none();
    let message = format!(
        "{title} can take more than one tick, but {place} gets only one, and is then halted"
    );
    let mut help = remedy.to_owned();
    if is_hosts {
        help += &format!("; or declare {title} an `instant action` if it always finishes at once");
    }
    Some(Report::new(model, id, message, help).about(model, [running]))
}
