//! Prints a program's IR, for whoever works on the compiler or a back end.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::{NodeInfo, TermInfo};
use crate::Status;
use crate::ir::{
    self, Control, Exits, Node, NodeId, Operation, Pc, Place, Program, Ranking, Slot, TermId,
};

impl Program {
    /// Its IR as text: an agent's bytes, the nodes, and the code that runs unobserved or observed.
    /// The text may change in any release.
    #[doc(hidden)]
    pub fn listing(&self, observed: bool) -> String {
        let listing = Listing { program: self };
        let mut lines = Vec::from([format!("state: {} bytes", self.state_bytes())]);
        listing.cells(&mut lines);
        lines.push("nodes:".into());
        let (code, operations) = ir::emit(self, observed);
        for node in &self.nodes {
            listing.node(node, code.entry[ir::Cursor::at(node.id).0 as usize], &mut lines);
        }
        lines.push(format!("code: start at {}", target(code.entry[0])));
        for (index, operation) in operations.iter().enumerate().rev() {
            lines.push(format!("  {index}: {}", listing.operation(operation)));
        }
        lines.join("\n") + "\n"
    }
}

struct Listing<'p> {
    program: &'p Program,
}

impl Listing<'_> {
    fn cells(&self, lines: &mut Vec<String>) {
        lines.push(format!("  {}: the root's cursor", at(Slot::ROOT_CURSOR)));
        lines.push(format!("  {}: the random generator", at(Slot::RANDOM)));
        for cell in &self.program.cells {
            let place = match cell.place {
                Place::Bytes(slot) => at(slot),
                Place::Text(index) => format!("text {index}"),
                Place::List(index) => format!("list {index}"),
                Place::Shared(index) => format!("shared {index}"),
            };
            let name = match &*cell.name {
                "" => format!("{:?}", cell.kind).to_lowercase(),
                name => format!("{name}: {}", cell.ty),
            };
            let owner = cell.owner.map_or(String::new(), |owner| format!(" of #{}", owner.0));
            lines.push(format!("  {place}: {name}{owner}"));
        }
    }

    fn node(&self, node: &Node, resume: Pc, lines: &mut Vec<String>) {
        let info = NodeInfo::new(self.program, node.id);
        let depth = core::iter::successors(Some(info), |it| it.parent()).count();
        let indent = "  ".repeat(depth);
        let mut line = format!("{indent}#{} {info}: resume at {}", node.id.0, target(resume));
        if self.program.fields_size(node) > 0 {
            line += &format!(", fields {}", at(node.fields));
        }
        if node.cursor_count() > 0 {
            line += &format!(", cursors {}", at(node.cursors));
        }
        lines.push(line);
        lines.extend(info.transitions().map(|transition| format!("{indent}  {transition}")));
    }

    fn operation(&self, operation: &Operation) -> String {
        match *operation {
            Operation::CallHost { host, ref args, exits, .. } => {
                let args: Vec<_> = args.iter().map(|&arg| self.term(arg)).collect();
                format!("call {}({}) {}", self.host(host), args.join(", "), branches(exits))
            }
            Operation::CallHostObserved { host, exits, .. } => {
                format!("call {} and report {}", self.host(host), branches(exits))
            }
            Operation::Test { condition, answer, exits, .. } => {
                let into = answer.map_or(String::new(), |slot| format!(" into {}", at(slot)));
                format!("test {}{into} {}", self.term(condition), branches(exits))
            }
            Operation::Assign { ref assignments, exits, .. } => {
                let mut parts = Vec::new();
                for assignment in assignments {
                    let name = &self.program.cells[assignment.variable.index()].name;
                    parts.push(format!("{name} = {}", self.term(assignment.value)));
                }
                format!("assign {} {}", parts.join(", "), branches(exits))
            }
            Operation::Send { event, exits, .. } => {
                format!("send {} {}", self.program.events[event as usize].name, branches(exits))
            }
            Operation::SendValues { occurrence, exits, .. } => {
                format!("send {} {}", self.term(occurrence), branches(exits))
            }
            Operation::PickBest { pick, exits, .. } => {
                let [score, filter] = [pick.score, pick.filter].map(|term| self.term(term));
                format!(
                    "pick {} by {score} where {filter} {}",
                    self.items(pick.items),
                    branches(exits)
                )
            }
            Operation::StoreDuration { duration, into, exits, .. } => {
                format!("{} = {} {}", at(into), self.term(duration), branches(exits))
            }
            Operation::StartTimer { duration, max, deadline, exits, .. } => {
                let max = max.map_or(String::new(), |max| format!(" to {}", self.term(max)));
                format!("{} = now + {}{max} {}", at(deadline), self.term(duration), branches(exits))
            }
            Operation::RestartTimer { duration, deadline, next } => {
                format!("{} = now + {} -> {}", at(deadline), at(duration), target(next))
            }
            Operation::IfDue { deadline, due, early, .. } => {
                format!("test now >= {} -> {} else {}", at(deadline), target(due), target(early))
            }
            Operation::StoreCount { count, into, spent, exits, .. } => {
                let count = count.map_or("forever".into(), |count| self.term(count));
                format!("{} = {count} {}, at zero {}", at(into), branches(exits), target(spent))
            }
            Operation::CountDown { runs_left, spent, next, .. } => {
                format!("{} -= 1 -> {}, at zero {}", at(runs_left), target(next), target(spent))
            }
            Operation::CountUp { count, next } => format!("{} += 1 -> {}", at(count), target(next)),
            Operation::IfRunsLeft { used, allowed, exits, .. } => {
                format!("test {} < {} {}", at(used), self.term(allowed), branches(exits))
            }
            Operation::StartOrResume { child, start } => {
                format!("resume #{} if it runs, else {}", child.0, target(start))
            }
            Operation::ResumeInside { node, afresh } => resume_inside(node, afresh),
            Operation::Watch { node, ref guards, afresh } => {
                let mut text = String::new();
                for guard in guards {
                    let condition = self.term(guard.condition);
                    let flag = at(guard.last_answer);
                    text += &format!("watch {condition} by {flag} -> {}; ", target(guard.body));
                }
                text + &resume_inside(node, afresh)
            }
            Operation::HaltInside { node, why, next } => {
                format!("halt inside #{} ({why}) -> {}", node.0, target(next))
            }
            Operation::StopInside { node, why, next, .. } => {
                format!("stop inside #{} ({why}) -> {}", node.0, target(next))
            }
            Operation::IfDecided { decision, exits, .. } => {
                format!("test decided {} {}", at(decision), branches(exits))
            }
            Operation::ResumeSlow { node, next } => {
                format!("resume inside #{} if that is slow, else {}", node.0, target(next))
            }
            Operation::Clear { field, next } => format!("{} = 0 -> {}", at(field), target(next)),
            Operation::Unsuspend { node, flag, next } => {
                format!("start #{} again if {} -> {}", node.0, at(flag), target(next))
            }
            Operation::Control { node, ref control, exits } => {
                format!("run #{} {} {}", node.0, self.control(control), branches(exits))
            }
            Operation::ReportStart { node, next } => {
                format!("report the start of #{} -> {}", node.0, target(next))
            }
            Operation::ReportFinish { node, status, next } => {
                format!("report the {status} of #{} -> {}", node.0, target(next))
            }
        }
    }

    fn control(&self, control: &Control) -> String {
        match control {
            Control::Parallel { successes, failures } => {
                format!("together until {successes} succeed or {failures} fail")
            }
            Control::ForEach(each) => {
                format!("for each {}, kept in list {}", self.items(each.items), each.kept)
            }
            Control::OnEvent { event } => {
                format!("with a handler for {}", self.program.events[*event as usize].name)
            }
            Control::Slot { choice, .. } => {
                format!("as the tree that {} names", self.term(*choice))
            }
            Control::Ensure => "and then its cleanup".into(),
            Control::Sensor(sensor) => format!("with a probe every {}", self.term(sensor.every)),
            Control::Ordered(ordered) => {
                let order = match ordered.ranking {
                    Ranking::HighestFirst => "highest first",
                    Ranking::Random => "at random",
                };
                format!(
                    "{order} by {}, on after {}",
                    self.weights(&ordered.weights),
                    ordered.goes_on_after
                )
            }
            Control::Machine { history, settles } => {
                let history = history.map(|it| format!(" with history {}", at(it.last_state)));
                format!(
                    "as a machine{}{}",
                    history.unwrap_or_default(),
                    if *settles { " that settles" } else { "" }
                )
            }
            Control::Commit => "to its end".into(),
            Control::WindDown => "with an outro if it is stopped".into(),
            Control::Suspend(suspend) => {
                format!("suspended while {}", self.term(suspend.condition))
            }
            Control::Utility(utility) => format!(
                "the best by {}, every {}",
                self.weights(&utility.weights),
                self.term(utility.every)
            ),
        }
    }

    fn weights(&self, weights: &[Option<ir::Weight>]) -> String {
        let each = weights.iter().map(|it| it.map_or("1".into(), |it| self.term(it.value)));
        format!("[{}]", each.collect::<Vec<_>>().join(", "))
    }

    fn items(&self, items: ir::Items) -> String {
        format!("{} of {}", self.program.cells[items.variable.index()].name, self.term(items.list))
    }

    fn term(&self, id: TermId) -> String {
        TermInfo::new(self.program, id).to_string()
    }

    fn host(&self, host: u32) -> &str {
        &self.program.hosts[host as usize].name
    }
}

fn resume_inside(node: NodeId, afresh: Pc) -> String {
    format!("resume inside #{}, else {}", node.0, target(afresh))
}

fn at(slot: Slot) -> String {
    format!("@{}", slot.0)
}

fn branches(exits: Exits) -> String {
    format!("-> {} else {}", target(exits.success), target(exits.failure))
}

fn target(pc: Pc) -> String {
    if !pc.is_exit() {
        return pc.0.to_string();
    }
    match pc.cursor().node() {
        Some(node) => format!("{} #{}", Status::Running, node.0),
        None => pc.cursor().answer().to_string(),
    }
}
