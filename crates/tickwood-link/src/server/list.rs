//! Finding and describing agents that nobody need be watching.

use std::cmp::Ordering;

use tickwood::program::{NodeInfo, Program};
use tickwood::{AgentId, AgentRef, Value};

use super::{Group, lookup};
use crate::protocol::Search;
use crate::{AgentInfo, AgentState, Page, Refusal, Variable};

/// One request looks at this many agents at most, so that a search takes a little of many frames.
const SCAN: usize = 8192;
const PAGE: usize = 1000;
const FILTER_BYTES: usize = 256;

type Holds = fn(Ordering) -> bool;

/// Longer signs first, each with the orderings that satisfy it.
const COMPARISONS: [(&str, Holds); 7] = [
    ("<=", Ordering::is_le),
    (">=", Ordering::is_ge),
    ("==", Ordering::is_eq),
    ("!=", Ordering::is_ne),
    ("<", Ordering::is_lt),
    (">", Ordering::is_gt),
    ("=", Ordering::is_eq),
];

enum Term<'a> {
    Id(AgentId),
    Running(&'a str),
    Compare(&'a str, Holds, Value),
}

pub(super) fn page(group: &dyn Group, search: &Search) -> Result<Page, Refusal> {
    if search.filter.len() > FILTER_BYTES {
        return Err(Refusal::new("bad-filter", format!("a filter may have {FILTER_BYTES} bytes")));
    }
    let terms = split(&search.filter).map(|text| Term::parse(text, group));
    let terms: Vec<_> = terms.collect::<Result<_, _>>()?;
    let mut page = Page { group: group.name().into(), agents: Vec::new(), next: None };
    for (scanned, (place, id)) in group.ids_from(search.from).enumerate() {
        if scanned == SCAN || page.agents.len() >= search.limit.min(PAGE) {
            page.next = Some(place);
            break;
        }
        let agent = group.agent(id).filter(|&it| terms.iter().all(|term| term.holds(id, it)));
        page.agents.extend(agent.map(|agent| info(group.name(), id, agent)));
    }
    Ok(page)
}

/// Splits at the commas that are not inside a value.
fn split(filter: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let mut quoted = false;
    let parts = filter.split(move |c| {
        quoted ^= c == '"';
        if !quoted {
            depth += i32::from(matches!(c, '(' | '[')) - i32::from(matches!(c, ')' | ']'));
        }
        c == ',' && depth == 0 && !quoted
    });
    parts.map(str::trim).filter(|part| !part.is_empty())
}

impl<'a> Term<'a> {
    fn parse(text: &'a str, group: &dyn Group) -> Result<Self, Refusal> {
        if let Some(at) = text.find(['<', '>', '=', '!']) {
            let (name, rest) = text.split_at(at);
            let mut signs = COMPARISONS.iter();
            if let Some((value, holds)) =
                signs.find_map(|&(sign, holds)| Some((rest.strip_prefix(sign)?, holds)))
            {
                return Self::comparison(name.trim(), holds, value.trim(), group.program());
            }
        }
        let id = text.strip_prefix(group.name()).and_then(|it| it.strip_prefix('/'));
        Ok(lookup::id(id.unwrap_or(text)).map_or(Self::Running(text), Self::Id))
    }

    fn comparison(
        name: &'a str,
        holds: Holds,
        text: &str,
        program: &Program,
    ) -> Result<Self, Refusal> {
        let variable = lookup::variable(program, name)?;
        let ty = variable.ty();
        let value = lookup::value(text, variable, program)?;
        if order(&ty.zero(), &value).is_none() && ty != value.ty() {
            let message = format!("`{name}` has the type `{ty}`, and `{text}` does not");
            return Err(Refusal::new("bad-value", message));
        }
        Ok(Self::Compare(name, holds, value))
    }

    fn holds(&self, id: AgentId, agent: AgentRef) -> bool {
        match self {
            Self::Id(wanted) => id == *wanted,
            Self::Running(part) => agent.running().any(|node| {
                has_part(node.name(), part) || node.label().is_some_and(|it| has_part(it, part))
            }),
            Self::Compare(name, holds, value) => {
                agent.value(name).is_ok_and(|own| match order(&own, value) {
                    Some(order) => holds(order),
                    None if own == *value => holds(Ordering::Equal),
                    None => holds(Ordering::Less) && holds(Ordering::Greater),
                })
            }
        }
    }
}

fn order(a: &Value, b: &Value) -> Option<Ordering> {
    match (a, b) {
        (Value::Int(a), Value::Int(b)) | (Value::Duration(a), Value::Duration(b)) => Some(a.cmp(b)),
        (Value::Float(a), Value::Float(b)) => a.partial_cmp(b),
        (Value::Float(a), &Value::Int(b)) => a.partial_cmp(&(b as f64)),
        (&Value::Int(a), Value::Float(b)) => (a as f64).partial_cmp(b),
        (Value::Text(a), Value::Text(b)) => Some(a.cmp(b)),
        _ => None,
    }
}

fn has_part(text: &str, part: &str) -> bool {
    text.as_bytes().windows(part.len()).any(|it| it.eq_ignore_ascii_case(part.as_bytes()))
}

fn info(group: &str, id: AgentId, agent: AgentRef) -> AgentInfo {
    let tells = |node: &NodeInfo| lookup::is_state(node) || node.children().len() == 0;
    let names = agent.running().filter(tells).map(|node| node.label().unwrap_or(node.name()));
    let doing = format!("{:.200}", names.collect::<Vec<_>>().join(" / "));
    AgentInfo { agent: format!("{group}/{id}"), status: agent.status(), doing }
}

pub(super) fn state(group: &str, id: AgentId, agent: AgentRef) -> AgentState {
    let variables = agent.variables();
    AgentState {
        info: info(group, id, agent),
        running: agent.running().map(|node| node.id().index()).collect(),
        variables: variables
            .map(|(it, value)| Variable { name: it.name().into(), value: value.to_string() })
            .collect(),
    }
}
