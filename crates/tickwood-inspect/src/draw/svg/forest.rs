//! Nodes as cards, joined into trees.

use tickwood::catalog::BuiltinId;

use super::ink::{self, BORDER, CAPTION, DETAIL, Font, Ink, LINE, PAPER, TITLE};
use super::{Picture, Scene};
use crate::colors::{Color, Family};
use crate::layout::{self, Direction, Options, Rect};
use crate::parts::{Kind, Part};
use crate::words;

/// The width of the colored block that holds a kind's icon.
const BLOCK: f32 = 30.0;
const LEADING: f32 = 15.0;

/// What one node or hook shows.
struct Card {
    family: Option<Family>,
    lines: Vec<(Font, String)>,
    tooltip: String,
}

impl Card {
    fn size(&self) -> [f32; 2] {
        let text = self.lines.iter().map(|(font, text)| font.width(text)).fold(0.0, f32::max);
        match self.family {
            Some(_) => [BLOCK + text + 22.0, (self.lines.len() as f32 * LEADING + 12.0).max(42.0)],
            None => [text + 28.0, 24.0],
        }
    }

    fn draw(&self, ink: &mut Ink, rect: Rect) {
        let left = rect.min[0];
        let [_, middle] = rect.center();
        ink.line(format!("<g><title>{}</title>", ink::escape(&self.tooltip)));
        ink.rect(rect, if self.family.is_some() { 7.0 } else { 12.0 }, PAPER, BORDER);
        let mut x = left + 14.0;
        if let Some(family) = self.family {
            let color = family.color();
            let bottom = rect.max[1];
            let block = Rect { min: rect.min, max: [left + BLOCK, bottom] };
            ink.rect(Rect { max: [left + 20.0, bottom], ..block }, 7.0, color, color);
            ink.rect(Rect { min: [left + 10.0, rect.min[1]], ..block }, 0.0, color, color);
            ink.icon(block.center(), ink::icon(family), color.ink());
            x = left + BLOCK + 10.0;
        }
        let top = middle - (self.lines.len() as f32 - 1.0) * LEADING / 2.0;
        for (index, (font, text)) in self.lines.iter().enumerate() {
            ink.text([x, top + index as f32 * LEADING], *font, text);
        }
        ink.line("</g>");
    }
}

impl Scene<'_> {
    /// The trees under `roots`, side by side. A machine is one card here.
    pub(super) fn forest(&self, roots: impl IntoIterator<Item = usize>) -> Picture {
        let mut shown: Vec<_> = roots.into_iter().map(|root| (root, None)).collect();
        let mut next = 0;
        while let Some(&(index, _)) = shown.get(next) {
            let part = &self.parts[index];
            if part.machine().is_none() {
                shown.extend(part.children.iter().map(|&child| (child, Some(next))));
            }
            next += 1;
        }
        let cards: Vec<Card> = shown.iter().map(|&(index, _)| self.card(index)).collect();
        let boxes = shown.iter().zip(&cards).map(|(&(_, parent), card)| (parent, card.size()));
        let level_gap =
            if shown.iter().any(|it| self.parts[it.0].number.is_some()) { 46.0 } else { 22.0 };
        let placed = layout::tree(boxes, Options { level_gap, ..Options::new(self.direction) });
        let mut ink = Ink::default();
        let mut above = Ink::default();
        for ((&(index, parent), card), &rect) in shown.iter().zip(&cards).zip(&placed.boxes) {
            let part = &self.parts[index];
            if let Some(parent) = parent {
                let from = (&self.parts[shown[parent].0], placed.boxes[parent]);
                join([&mut ink, &mut above], from, (part, rect), self.direction);
            }
            self.grouped(&mut above, part.span(), |ink| card.draw(ink, rect));
            self.mark_status(&mut above, part, rect, 7.0);
        }
        ink.0 += &above.0;
        Picture { ink, bounds: placed.bounds }
    }

    fn card(&self, index: usize) -> Card {
        let part = &self.parts[index];
        let (node, family) = match part.kind {
            Kind::Node(node, family) => (node, family),
            kind => {
                let name = if let Kind::Hook(hook) = kind { hook.keyword() } else { "" };
                let lines = vec![(CAPTION, format!("on {name}"))];
                return Card { family: None, lines, tooltip: "runs once".into() };
            }
        };
        let mut lines = Vec::new();
        let mut add =
            |font, text: &str| lines.extend(ink::wrap(text).into_iter().map(|it| (font, it)));
        match &node.label {
            Some(label) => {
                add(TITLE, label);
                add(DETAIL, &words::call(node));
            }
            None => {
                add(TITLE, &node.name);
                add(DETAIL, &words::arguments(&node.args));
            }
        }
        match family {
            _ if part.is_reactive() => add(CAPTION, "rechecks every tick"),
            _ if part.calls_slot => add(CAPTION, "runs its tree"),
            _ if part.builtin == Some(BuiltinId::OnEvent) => add(CAPTION, "1 for each, then 2"),
            Family::Sequence | Family::Selector => add(CAPTION, "resumes"),
            Family::Machine => add(CAPTION, &format!("see machine {}", self.machine_number(index))),
            _ => {}
        }
        Card { family: Some(family), lines, tooltip: words::head(node) }
    }
}

/// Draws the line from a parent to a child on the first ink, and the child's number on the second.
fn join(
    [lines, above]: [&mut Ink; 2],
    (parent, from): (&Part, Rect),
    (child, to): (&Part, Rect),
    direction: Direction,
) {
    let turn = |point| direction.turn(point);
    let point = |across, along| turn([across, along]).map(|it| format!("{it:.1}")).join(" ");
    let [a, _] = turn(from.center());
    let [_, start] = turn(from.max);
    let [b, _] = turn(to.center());
    let [_, end] = turn(to.min);
    // Siblings share one rail, which lies past the thickest box of their parent's level.
    let rail = end - 27.0;
    let side = (b - a).signum();
    let radius = ((b - a).abs() / 2.0).min(7.0);
    let path = if (a - b).abs() < 1.0 {
        format!("M{}L{}", point(a, start), point(a, end))
    } else {
        format!(
            "M{}L{}Q{} {}L{}Q{} {}L{}",
            point(a, start),
            point(a, rail - radius),
            point(a, rail),
            point(a + side * radius, rail),
            point(b - side * radius, rail),
            point(b, rail),
            point(b, rail + radius),
            point(b, end),
        )
    };
    lines.connector(&path, LINE, parent.is_reactive());
    if let Some(number) = child.number {
        let at = turn([b, end - 11.0]);
        let text = number.to_string();
        let size = [10.0 + 5.0 * text.len() as f32, 15.0];
        above.rect(Rect::centered(at, size), 7.5, Color(0x66, 0x70, 0x7F), "none");
        above.centered(at, Font { size: 10.0, is_bold: true, color: PAPER }, &text);
    }
}
