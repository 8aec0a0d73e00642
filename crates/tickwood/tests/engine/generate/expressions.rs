//! Random expressions of a given type. Some of them fault at run time.

use tickwood::Type::{self, Bool, Duration, Entity, Enum, Float, Int, List, Text, Vec2};

use super::{EVENTS, Randomness, Writer, data};

impl Writer {
    pub(super) fn expr(&mut self, ty: Type) -> String {
        let depth = self.dice.pick(&[0, 0, 0, 1, 1, 2]);
        self.term(ty, depth)
    }

    /// A variable or `out` parameter.
    pub(super) fn variable(&mut self, ty: Type) -> String {
        let fitting = self.names.iter().filter(|it| it.ty == ty && it.writable);
        self.dice.pick(&fitting.collect::<Vec<_>>()).name.clone()
    }

    /// Keeps numbers small, so that timers and counts stay within a short run.
    pub(super) fn assignment(&mut self) -> String {
        if self.wants_data() {
            return self.data_assignment();
        }
        let ty = self.dice.pick(&[Int, Int, Int, Float, Bool, Duration, Text, Vec2, Entity]);
        let name = self.variable(ty);
        let value = self.expr(ty);
        match ty {
            Int => format!("{name} = ({name} + {value}) % 5"),
            Float => format!("{name} = clamp({value}, -4.0, 4.0)"),
            Duration => format!("{name} = min({value}, 900ms)"),
            _ => format!("{name} = {value}"),
        }
    }

    /// Fills in a template, where `B`, `I`, `F`, `D`, `T`, `V` and `E` stand for smaller terms.
    fn term(&mut self, ty: Type, depth: usize) -> String {
        if depth == 0 {
            return self.atom(ty);
        }
        let random = self.randomness == Randomness::With && self.dice.one_in(6);
        let templates: &[&str] = match ty {
            _ if matches!(ty, Enum | List) || self.wants_data() => data::templates(ty),
            Bool if random => &["chance(0.5)"],
            Int if random => &["random(0, 4)"],
            Float if random => &["random(-1.0, 2.0)"],
            Bool => &[
                "!B",
                "(B && B)",
                "(B || B)",
                "latch(B, B)",
                "latch(B, B)",
                "(I < I)",
                "(I >= I)",
                "(I == I)",
                "(F > I)",
                "(F <= F)",
                "(D < D)",
                "(B != B)",
                "(T == T)",
                "(E != E)",
                "(distance(V, V) < 4.9)",
            ],
            Int => &[
                "(I + I)",
                "(I - I)",
                "(I * I)",
                "(I / I)",
                "(I % I)",
                "-(I)",
                "min(I, I)",
                "max(I, I)",
                "abs(I)",
                "clamp(I, 0, 3)",
                "(I * 4611686018427387904 % 3)",
            ],
            Float => &["I", "(F + I)", "(F - F)", "(F * F)", "(F / F)", "abs(F)", "max(F, I)"],
            Duration => &["(D + D)", "(D - D)", "(D * I)", "(D / 2)", "(D * 1.5)", "min(D, D)"],
            Vec2 => &["vec2(I, 1.5)"],
            _ => return self.atom(ty),
        };
        let holes = [Bool, Int, Float, Duration, Text, Vec2, Entity, List, Enum];
        let template = self.dice.pick(templates);
        let fill = |letter: char| match "BIFDTVELW".find(letter) {
            Some(hole) => {
                let depth = self.dice.below(depth);
                self.term(holes[hole], depth)
            }
            None => letter.into(),
        };
        template.chars().map(fill).collect()
    }

    fn atom(&mut self, ty: Type) -> String {
        if self.dice.one_in(3) {
            let fitting: Vec<_> = self.names.iter().filter(|it| it.ty == ty).collect();
            return self.dice.pick(&fitting).name.clone();
        }
        if self.wants_data()
            && let Some(atom) = self.data_atom(ty)
        {
            return atom;
        }
        let choices = match ty {
            Bool if self.has_events && self.dice.one_in(4) => {
                return format!("received({})", self.dice.pick(&EVENTS));
            }
            Bool => "C1 C1 C1 C2 C2 C3 C3 Above(n) true false",
            Int => "-1 0 1 2 2 3 3",
            Float => "0.0 0.5 1.0 2.5",
            Duration => "0s 100ms 150ms 200ms 300ms 300ms 450ms 1s",
            Text => "\"calm\" \"alert\" \"\"",
            Vec2 => "vec2(0,0) vec2(1.5,-2)",
            Enum => "Mood.Calm Mood.Wary Mood.Angry",
            List => "[1,2,3] [0] [2,2] [3,-1]",
            _ => "none entity(1) entity(2)",
        };
        self.dice.word(choices).into()
    }
}
