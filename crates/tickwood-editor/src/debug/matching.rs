//! Tells which nodes of an older document are which in the present one, any number of edits later.
//!
//! A wrong match would show a node another's past, so a node is matched only with one of its own
//! name or label, or with what it was renamed to.

use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};

use tickwood::Document;
use tickwood::document::{Item, Node};

use crate::{NodeRef, Part};

/// For each node and state of `old` that is still there, its place in `new`.
pub(super) fn between(old: &Document, new: &Document) -> HashMap<Part, Part> {
    let mut matcher = Matcher::new(Side::of(old), Side::of(new));
    // What has only moved is found wherever it stands in its tree, or else in a tree that is new.
    matcher.match_unique_branches(|entry| digest((entry.tree(), entry.branch)), |_| true);
    let old_trees: HashSet<_> = matcher.old.roots.keys().copied().collect();
    matcher.match_unique_branches(|entry| entry.branch, |tree| !old_trees.contains(tree));
    matcher.match_top_down();
    let Matcher { old, new, heirs, .. } = matcher;
    let pairs = old.entries.into_iter().zip(heirs);
    pairs.filter_map(|(entry, heir)| Some((entry.part, new.entries[heir?].part.clone()))).collect()
}

/// A node or a state.
struct Entry<'a> {
    part: Part,
    name: &'a str,
    label: Option<&'a str>,
    /// Digests: of its arguments, of all that is below it, and of all that with its own text.
    args: u64,
    below: u64,
    branch: u64,
    parent: Option<usize>,
    children: Vec<usize>,
    /// How many entries its branch has. They follow it in the list.
    size: usize,
}

impl Entry<'_> {
    fn tree(&self) -> &str {
        &self.part.node().tree
    }

    fn is_state(&self) -> bool {
        matches!(self.part, Part::State(_))
    }
}

/// One of the two documents.
#[derive(Default)]
struct Side<'a> {
    /// Parents first.
    entries: Vec<Entry<'a>>,
    roots: HashMap<&'a str, usize>,
    declared: HashSet<&'a str>,
}

impl<'a> Side<'a> {
    fn of(document: &'a Document) -> Self {
        let mut side = Self::default();
        for item in document.items_in_effect() {
            side.declared.extend(item.name());
            if let Item::Tree(tree) = item
                && let Some(root) = &tree.root
                && !side.roots.contains_key(&*tree.name)
            {
                let root = side.add_node(root, &mut NodeRef::new(&tree.name, 0));
                side.roots.insert(&tree.name, root);
            }
        }
        side
    }

    /// `next` is the node's place, and becomes that of the node after its branch.
    fn add_node(&mut self, node: &'a Node, next: &mut NodeRef) -> usize {
        let at = next.clone();
        next.index += 1;
        let args: Vec<_> = node.args.iter().map(|it| (&it.name, it.value.to_string())).collect();
        let index = self.open(at.clone().into(), &node.name, node.label.as_deref(), digest(args));
        let mut children: Vec<_> = node.children.iter().map(|it| self.add_node(it, next)).collect();
        for (position, state) in node.machine.iter().flat_map(|it| &it.states).enumerate() {
            let own = self.open(at.state(position).into(), &state.name, None, 0);
            let nodes = state.nodes().map(|it| self.add_node(it, next)).collect();
            self.close(own, nodes);
            children.push(own);
        }
        let transitions = node.machine.iter().flat_map(|it| it.transitions());
        children.extend(transitions.flat_map(|it| &it.block).map(|it| self.add_node(it, next)));
        self.close(index, children);
        index
    }

    fn open(&mut self, part: Part, name: &'a str, label: Option<&'a str>, args: u64) -> usize {
        self.entries.push(Entry {
            part,
            name,
            label,
            args,
            below: 0,
            branch: 0,
            parent: None,
            children: Vec::new(),
            size: 1,
        });
        self.entries.len() - 1
    }

    fn close(&mut self, index: usize, children: Vec<usize>) {
        children.iter().for_each(|&child| self.entries[child].parent = Some(index));
        let below = digest(Vec::from_iter(children.iter().map(|&it| self.entries[it].branch)));
        let size = self.entries.len() - index;
        let entry = &mut self.entries[index];
        entry.branch = digest((entry.is_state(), entry.name, entry.label, entry.args, below));
        entry.below = below;
        entry.children = children;
        entry.size = size;
    }
}

/// Signs that two entries under matched parents are the same one, the surest first.
#[derive(Clone, Copy)]
enum Sign {
    Branch,
    Label,
    /// They have the same name, and a child that is matched already.
    Child,
    Head,
    NameAndChildren,
    Name,
    /// The old name is declared no more, and the new one was not. States have the same nodes.
    Renamed,
}

const SIGNS: [Sign; 7] = [
    Sign::Branch,
    Sign::Label,
    Sign::Child,
    Sign::Head,
    Sign::NameAndChildren,
    Sign::Name,
    Sign::Renamed,
];

struct Matcher<'a> {
    old: Side<'a>,
    new: Side<'a>,
    /// For each old entry, the new one.
    heirs: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl<'a> Matcher<'a> {
    fn new(old: Side<'a>, new: Side<'a>) -> Self {
        let heirs = vec![None; old.entries.len()];
        let is_taken = vec![false; new.entries.len()];
        Self { old, new, heirs, is_taken }
    }

    fn pair(&mut self, old: usize, new: usize) {
        self.heirs[old] = Some(new);
        self.is_taken[new] = true;
    }

    /// Matches whole branches whose key stands once on each side.
    fn match_unique_branches(
        &mut self,
        key: impl Fn(&Entry) -> u64,
        may_enter: impl Fn(&str) -> bool,
    ) {
        let free = |(index, _): &(usize, &Entry)| self.heirs[*index].is_none();
        let old = unique(self.old.entries.iter().enumerate().filter(free), &key);
        let free = |(index, it): &(usize, &Entry)| !self.is_taken[*index] && may_enter(it.tree());
        let new = unique(self.new.entries.iter().enumerate().filter(free), &key);
        let mut pairs: Vec<_> =
            old.iter().filter_map(|(key, old)| Some(((*old)?, (*new.get(key)?)?))).collect();
        pairs.sort_unstable();
        for (old, new) in pairs {
            for step in 0..self.old.entries[old].size {
                if self.heirs[old + step].is_none() && !self.is_taken[new + step] {
                    self.pair(old + step, new + step);
                }
            }
        }
    }

    fn match_top_down(&mut self) {
        let roots = self.old.roots.iter();
        let roots = roots.filter_map(|(name, &old)| Some((old, *self.new.roots.get(name)?)));
        for (old, new) in roots.collect::<Vec<_>>() {
            self.match_among(vec![old], vec![new]);
        }
        for old in 0..self.old.entries.len() {
            if let Some(new) = self.heirs[old] {
                let children = self.old.entries[old].children.clone();
                self.match_among(children, self.new.entries[new].children.clone());
            }
        }
    }

    /// What stays unmatched may have been wrapped, unwrapped or given another type, so its children
    /// then join in.
    fn match_among(&mut self, mut old_level: Vec<usize>, mut new_level: Vec<usize>) {
        let mut old = Vec::new();
        let mut new = Vec::new();
        while !old_level.is_empty() || !new_level.is_empty() {
            old.extend(&old_level);
            new.extend(&new_level);
            for sign in SIGNS {
                old.retain(|&it: &usize| self.heirs[it].is_none());
                new.retain(|&it: &usize| !self.is_taken[it]);
                self.match_by(sign, &old, &new);
            }
            old_level.retain(|&it| self.heirs[it].is_none());
            new_level.retain(|&it| !self.is_taken[it]);
            old_level = children_of(&self.old, &old_level);
            new_level = children_of(&self.new, &new_level);
        }
    }

    /// Those that are alike are matched in their order.
    fn match_by(&mut self, sign: Sign, old: &[usize], new: &[usize]) {
        let mut waiting = HashMap::<u64, VecDeque<usize>>::new();
        for &index in new {
            if let Some(key) = key(sign, &self.new, &self.old, index, Some(index)) {
                waiting.entry(key).or_default().push_back(index);
            }
        }
        for &index in old {
            let mut children = self.old.entries[index].children.iter();
            let parent = children.find_map(|&child| self.new.entries[self.heirs[child]?].parent);
            let key = key(sign, &self.old, &self.new, index, parent);
            if let Some(heir) = key.and_then(|key| waiting.get_mut(&key)?.pop_front()) {
                self.pair(index, heir);
            }
        }
    }
}

/// `holder` is the new entry that has this one's matched children.
fn key(sign: Sign, side: &Side, other: &Side, index: usize, holder: Option<usize>) -> Option<u64> {
    let entry = &side.entries[index];
    let key = match sign {
        Sign::Branch => entry.branch,
        Sign::Label => digest(entry.label?),
        // The nodes of one state may have been moved to another, and its name says more.
        Sign::Child if entry.is_state() => return None,
        Sign::Child => digest((entry.name, holder?)),
        Sign::Head => digest((entry.name, entry.label, entry.args)),
        Sign::NameAndChildren => digest((entry.name, entry.below)),
        Sign::Name => digest(entry.name),
        Sign::Renamed => match &entry.part {
            Part::State(state) => digest((state.index, entry.below)),
            _ if side.declared.contains(entry.name) && !other.declared.contains(entry.name) => {
                entry.args
            }
            _ => return None,
        },
    };
    Some(digest((entry.is_state(), key)))
}

/// By key, the entry that has it, or `None` if several do.
fn unique<'e, 'a: 'e>(
    entries: impl Iterator<Item = (usize, &'e Entry<'a>)>,
    key: impl Fn(&Entry) -> u64,
) -> HashMap<u64, Option<usize>> {
    let mut found = HashMap::new();
    for (index, entry) in entries {
        found.entry(key(entry)).and_modify(|it| *it = None).or_insert(Some(index));
    }
    found
}

fn children_of(side: &Side, entries: &[usize]) -> Vec<usize> {
    entries.iter().flat_map(|&index| &side.entries[index].children).copied().collect()
}

fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For each old node of `Main`, its new index or a dash.
    fn heirs(old: &str, new: &str) -> String {
        let [old, new] = [old, new].map(|text| text.parse::<Document>().unwrap());
        let found = between(&old, &new);
        let heir = |index| match found.get(&NodeRef::new("Main", index).into()).map(Part::node) {
            Some(node) if node.tree == "Main" => node.index.to_string(),
            Some(node) => format!("{}.{}", node.tree, node.index),
            None => "-".into(),
        };
        let count = old.tree("Main").unwrap().nodes().count();
        (0..count).map(heir).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn nodes_are_found_again_after_each_kind_of_edit() {
        let declared = "action A; action B; action C; action D\n";
        let old = "selector { sequence { A; B }; sequence { A; wait(1s) } }";
        for (new, expected) in [
            ("selector { sequence { A; B }; sequence { A; wait(1s) } }", "0 1 2 3 4 5 6"),
            (
                "selector \"x\" { sequence \"y\" { A; B }; sequence { A; wait(1s) } }",
                "0 1 2 3 4 5 6",
            ),
            ("selector { sequence { A; B }; sequence { A \"x\"; wait(2s) } }", "0 1 2 3 4 5 6"),
            ("selector { sequence \"x\" { A; wait(2s) }; sequence { A; B; C } }", "0 4 5 6 1 2 3"),
            (
                "invert { selector { sequence { invert { A }; B }; sequence { A; wait(1s) } } }",
                "1 2 4 5 6 7 8",
            ),
            ("selector { parallel { A; B }; sequence { A; wait(1s) } }", "0 - 2 3 4 5 6"),
            ("selector { A; B; sequence { A; wait(1s) } }", "0 - 1 2 3 4 5"),
            ("selector { sequence { A; D }; sequence { A; wait(1s) } }", "0 1 2 - 4 5 6"),
            (
                "selector { Sub; sequence { A; wait(1s) } } }\ntree Sub { sequence { A; B }",
                "0 Sub.0 Sub.1 Sub.2 2 3 4",
            ),
        ] {
            let [old, new] = [old, new].map(|it| format!("{declared}tree Main {{ {it} }}"));
            assert_eq!(heirs(&old, &new), expected, "{new}");
        }
    }

    #[test]
    fn what_is_renamed_is_found_again() {
        let old = "action Walk\ntree Main { sequence { Walk; Walk } }";
        assert_eq!(heirs(old, &old.replace("Walk", "Go")), "0 1 2");
        assert_eq!(heirs(old, &old.replace("Main", "Top")), "Top.0 Top.1 Top.2");

        let old = "tree Main { machine { state A { hold }; state B { hold } } }";
        let new = old.replace("state A", "state C");
        let found = between(&old.parse().unwrap(), &new.parse().unwrap());
        assert!(found.len() == 5 && found.iter().all(|(old, new)| old == new));
        assert_eq!(heirs(old, &old.replace("state A", "state Z { hold }; state A")), "0 2 3");
    }
}
