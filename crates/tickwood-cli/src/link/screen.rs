//! One frame of the live screen.

use console::{Alignment, measure_text_width, pad_str, truncate_str};
use tickwood::Value;
use tickwood_inspect::record::{Change, History, Moment};

use super::session::Session;
use super::view;
use crate::terminal::{BOLD, CYAN, DIM, GREEN, Paint, RED, YELLOW, safe};

const HINT: &str = "space pause   → step   ← back   tab next agent   `help` commands   ctrl-c quit";
/// The least room for the variables beside the tree.
const SIDE: usize = 28;

/// Text that replaces the whole screen, and leaves the cursor at the prompt.
pub fn draw(session: &Session, said: &str, typed: &str, (rows, columns): (usize, usize)) -> String {
    let paint = Paint::stdout();
    let width = columns.saturating_sub(1);
    let mut lines = heading(session, paint);
    lines.push(String::new());
    let room = rows.saturating_sub(lines.len() + 2);
    let mut said: Vec<_> = said.lines().flat_map(|line| wrapped(line, width)).collect();
    if said.len() > room {
        said.truncate(room);
        said.last_mut().into_iter().for_each(|last| *last = paint.styled(DIM, "…"));
    }
    let room = room - said.len();
    let mut body = match session.moment() {
        Ok((history, moment)) => body(history, moment, room.saturating_sub(1), width, paint),
        Err(_) => vec!["No tick of this agent has come yet.".into()],
    };
    body.resize(room, String::new());
    lines.extend(body.into_iter().chain(said));
    let typed: String =
        typed.chars().skip((typed.chars().count() + 3).saturating_sub(width)).collect();
    lines.extend([paint.styled(DIM, HINT), format!("> {typed}")]);
    let shown = lines.iter().skip(lines.len().saturating_sub(rows));
    let shown: Vec<_> = shown.map(|line| truncate_str(line, width, "…") + "\x1b[K").collect();
    format!("\x1b[H{}", shown.join("\r\n"))
}

fn heading(session: &Session, paint: Paint) -> Vec<String> {
    let state = session.state();
    let (style, how) = match (&session.ended, &state.hit, session.looking_at) {
        (_, _, Some(_)) => (CYAN, "looking back".into()),
        (Some(error), ..) => (RED, error.to_string()),
        _ if session.agent_has_gone() => (RED, "this agent has gone".into()),
        (_, Some(hit), _) => (YELLOW, format!("paused: {hit}")),
        _ if state.paused => (YELLOW, "paused".into()),
        _ => (GREEN, "running".into()),
    };
    let tick =
        session.moment().map_or(state.ticks.saturating_sub(1), |(_, moment)| moment.number());
    let agent = paint.styled(BOLD, safe(&session.agent));
    let how = paint.styled(style, safe(&how));
    let breakpoints = state.breakpoints.iter().filter(|it| it.group == session.group());
    let breakpoints = breakpoints.map(|it| format!("break {} {}", it.on, it.place));
    let forced = state
        .forced
        .iter()
        .map(|it| format!("force {} {}", it.leaf, if it.answer { "success" } else { "failure" }));
    let orders = breakpoints.chain(forced).collect::<Vec<_>>().join(",  ");
    let orders = (!orders.is_empty()).then(|| paint.styled(CYAN, safe(&orders)));
    [format!("{agent}   tick {tick}   {how}")].into_iter().chain(orders).collect()
}

/// The tree, the variables beside or below it, and as many of the latest changes as then fit.
fn body(
    history: &History,
    moment: &Moment,
    room: usize,
    width: usize,
    paint: Paint,
) -> Vec<String> {
    let tree = view::tree(moment, paint);
    let tree: Vec<_> = tree.lines().collect();
    let focus = tree.iter().rposition(|line| line.contains('▶')).unwrap_or(0);
    let start = focus.saturating_sub(room / 2).min(tree.len().saturating_sub(room));
    let mut lines: Vec<String> = tree.iter().skip(start).take(room).map(|&it| it.into()).collect();

    let variables = moment.variables().map(|(it, value)| (it.name().into(), brief(value)));
    let variables = view::columns(variables);
    let variables = variables.lines().zip(moment.variables()).map(|(line, (it, _))| {
        if moment.changed(it.id()) { paint.styled(YELLOW, line) } else { line.into() }
    });
    // The choice depends on the terminal alone, so that nothing jumps as the tree changes.
    if width >= 70 + SIDE {
        let left = width - SIDE.max(width / 3);
        for (row, variable) in variables.enumerate() {
            lines.resize(lines.len().max(row + 1), String::new());
            lines[row] =
                format!("{}{variable}", pad_str(&lines[row], left, Alignment::Left, Some("… ")));
        }
    } else if moment.variables().next().is_some() {
        lines.extend([String::new()].into_iter().chain(variables));
    }

    lines.push(String::new());
    let earlier = history.moments().rev().skip_while(|it| it.number() > moment.number());
    let by_behavior = |it: &Change| !matches!(it, Change::Variable { .. });
    let changes = earlier.flat_map(|it| view::changes(it, paint, by_behavior).into_iter().rev());
    let changes: Vec<_> = changes.take(room.saturating_sub(lines.len())).collect();
    lines.extend(changes.into_iter().rev());
    lines.truncate(room);
    lines
}

/// Three decimals can be read as they change. `vars` prints them all.
fn brief(value: &Value) -> String {
    let round = |it: f64| if it.abs() < 1e9 { (it * 1000.0).round() / 1000.0 } else { it };
    match *value {
        Value::Float(it) => Value::Float(round(it)).to_string(),
        Value::Vec2(it) => Value::Vec2(it.map(round)).to_string(),
        Value::Vec3(it) => Value::Vec3(it.map(round)).to_string(),
        Value::List(_) => tickwood_inspect::values::brief(value),
        _ => value.to_string(),
    }
}

/// Breaks a long line between words. A color carries on over the break.
fn wrapped(line: &str, width: usize) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in line.split_inclusive(' ') {
        match lines.last_mut() {
            Some(last) if measure_text_width(last) + measure_text_width(word) <= width => {
                *last += word
            }
            _ => lines.push(format!("  {word}")),
        }
    }
    lines
}
