//! The project that is typed in: one file that all others use, and enemies of about 100 nodes.

use std::fmt::Write;

pub const FILES: usize = 200;
pub const SHARED: &str = "shared.tw";
/// How many of each sort of declaration the shared file has.
const SORTS: usize = 40;

pub fn enemy_name(index: usize) -> String {
    format!("enemies/enemy{index}.tw")
}

pub fn shared() -> String {
    let mut text = String::from("enum Stance { Calm, Wary, Hostile }\n\n");
    text += "var health: float = 100\nvar stance: Stance\nevent damaged(amount: float)\n";
    for n in 0..SORTS {
        write!(
            text,
            "
var count{n}: int
// Whether target {n} is within the range.
condition Sees{n}(range: float = 10)
// Moves in way {n}.
action Move{n}(speed: float = 1)
// Strikes in way {n}.
action Strike{n}

tree Fight{n}(reach: float) {{
  sequence {{
    Move{n}(speed = reach)
    timeout(2s) {{ Strike{n} }}
    set(count{n} = count{n} + 1)
  }}
}}
"
        )
        .unwrap();
    }
    text
}

pub fn enemy(index: usize) -> String {
    const STATES: usize = 7;
    let mut text = format!(
        "use \"../{SHARED}\"

const courage: float = {index}

tree Enemy{index} {{
  on_event(damaged) {{
    set(health = health - damaged.amount, stance = Stance.Hostile)
    machine {{
"
    );
    for state in 0..STATES {
        let next = (state + 1) % STATES;
        let n = (index + 5 * state) % SORTS;
        write!(
            text,
            "      state Phase{state} {{
        to Phase{next} after 9s when count{n} > {state}
        reactive_selector {{
          guard(stance == Stance.Hostile && health < courage) {{ Move{n}(speed = 3) }}
          guard(Sees{n}(range = {state})) {{
            cooldown(2s) {{ Fight{n}(reach = 2) }}
          }}
          sequence {{
            Move{n}
            wait(1s, max = 2s)
            retry(3) {{ Strike{n} }}
            set(count{n} = 0)
            wait(500ms)
            Move{n}(speed = 0.5)
          }}
        }}
      }}
"
        )
        .unwrap();
    }
    text + "    }\n  }\n}\n"
}
