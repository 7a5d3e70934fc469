//! The node lines of a macrocell file, checked and built into a tree, and where its root lies.

use crate::{
    base::{IBig, Point, Topology},
    format::common::{Allowance, Cause, Limit, Parsed, States, expected, golly_origin},
    quadtree::{Branch, EMPTY, LEAF_LEVEL, NodeId, Overflow, Quadtree, append},
    strings::{MAX_DIGITS, excerpt},
};

pub(crate) const SIGNATURE: &str = "[M2]";

/// Where the root's south-east quarter starts. In Golly that is (0, 1).
pub(super) fn centre_of_root(topology: Topology) -> Point {
    golly_origin(topology).plus(0, 1)
}

pub(super) fn corner_of_root(topology: Topology, level: usize) -> Point {
    let half = IBig::ONE << (level - 1);
    centre_of_root(topology).plus(-&half, -half)
}

/// A digit is less than 10/3 bits, so no pattern within the limit on digits needs a larger root.
const MAX_LEVEL: usize = MAX_DIGITS * 10 / 3;

#[derive(Clone, Copy)]
struct Node {
    level: u16,
    has_parent: bool,
    /// From the leaves' level up, its number in the tree. Below, its cells, placed as in a leaf.
    value: u32,
}

#[derive(Clone, Copy, Default)]
struct Number<'a> {
    value: usize,
    text: &'a str,
}

pub(super) struct Nodes {
    states: States,
    allowance: Allowance,
    /// In the file's order. It numbers them from 1.
    nodes: Vec<Node>,
    tree: Quadtree,
    /// What the tree may still take. The list of nodes takes no more than that.
    spare_bytes: u64,
}

impl Nodes {
    pub fn new(states: States, allowance: Allowance) -> Self {
        let spare_bytes = allowance.room_for_nodes().bytes;
        Self { states, allowance, nodes: Vec::new(), tree: Quadtree::empty(), spare_bytes }
    }

    pub fn read<'a>(&mut self, line: &'a str) -> Parsed<'a, ()> {
        if self.nodes.len() == self.allowance.nodes {
            return Err(self.allowance.limit_of(Overflow::Nodes).at(line));
        }
        let (level, value) = if line.starts_with(['.', '*', '$']) {
            (LEAF_LEVEL, append(&mut self.tree.leaves, leaf(line)?))
        } else {
            let [level, quarters @ ..] = five_numbers(line)?;
            (level.value, self.branch(level, quarters)?)
        };
        let bytes = if level > LEAF_LEVEL { size_of::<Branch>() } else { size_of::<u64>() };
        self.spare_bytes = self.spare_bytes.checked_sub(bytes as u64).ok_or(Limit::Memory)?;
        self.nodes.push(Node { level: level as u16, has_parent: false, value });
        Ok(())
    }

    fn branch<'a>(&mut self, level: Number<'a>, quarters: [Number<'a>; 4]) -> Parsed<'a, u32> {
        let Number { value: level, text } = level;
        if level == 0 {
            return Err(expected("a level of at least 1", text));
        } else if level > MAX_LEVEL {
            return Err(Limit::Digits.at(text));
        }
        let mut values = [0; 4];
        for (value, Number { value: quarter, text }) in values.iter_mut().zip(quarters) {
            let child = if level == 1 { self.cell(quarter) } else { self.child(quarter, level) };
            *value = child.map_err(|cause| cause.at(text))?;
        }
        if let Some(height) = level.checked_sub(LEAF_LEVEL + 1) {
            let levels = &mut self.tree.levels;
            levels.resize_with(levels.len().max(height + 1), || vec![[EMPTY; 4]]);
            return Ok(append(&mut levels[height], values));
        }
        let ([nw, ne, sw, se], half) = (values.map(u64::from), 1 << (level - 1));
        let bits = nw | ne << half | sw << (8 * half) | se << (9 * half);
        Ok(if level == LEAF_LEVEL { append(&mut self.tree.leaves, bits) } else { bits as u32 })
    }

    fn cell(&self, state: usize) -> Result<u32, Cause> {
        match (self.states, state) {
            (States::Marked(marked), 6) if !marked.boundary_is_dead => Err(Cause::BoundaryState),
            (States::Marked(marked), _) if state <= marked.last => Ok(state as u32 % 2),
            (_, 0 | 1) => Ok(state as u32),
            _ => Err(Cause::ManyStates(excerpt(&state.to_string()))),
        }
    }

    fn child(&mut self, number: usize, parent_level: usize) -> Result<NodeId, Cause> {
        let Some(index) = number.checked_sub(1) else { return Ok(EMPTY) };
        let child = self.nodes.get_mut(index).ok_or(Cause::UndefinedChild(number))?;
        let (level, expected) = (usize::from(child.level), parent_level - 1);
        if level != expected {
            return Err(Cause::ChildLevel { number, level, expected });
        }
        child.has_parent = true;
        Ok(child.value)
    }

    pub fn level_of_root(&self) -> usize {
        self.nodes.last().map_or(LEAF_LEVEL, |root| root.level.into())
    }

    pub fn into_tree(mut self) -> Result<Quadtree, Cause> {
        let Some((root, others)) = self.nodes.split_last() else { return Ok(self.tree) };
        // Children come before their parents, so if each has one, the root reaches them all.
        if let Some(index) = others.iter().position(|node| !node.has_parent) {
            return Err(Cause::UnreachedNode(index + 1));
        }
        self.tree.root = if usize::from(root.level) < LEAF_LEVEL {
            append(&mut self.tree.leaves, root.value.into())
        } else {
            root.value
        };
        Ok(self.tree)
    }
}

fn leaf(line: &str) -> Parsed<'_, u64> {
    let (mut bits, mut x, mut y) = (0, 0, 0);
    for (at, byte) in line.bytes().enumerate() {
        match byte {
            b'.' | b'*' if x < 8 && y < 8 => {
                bits |= u64::from(byte == b'*') << (8 * y + x);
                x += 1;
            }
            b'$' if y < 8 => (x, y) = (0, y + 1),
            _ => return Err(expected("a leaf of at most 8x8 in `.`, `*` and `$`", &line[at..])),
        }
    }
    // Every writer ends each row, so anything else is the stump of a line.
    if x > 0 { Err(Cause::EndsInLeaf.at(&line[line.len()..])) } else { Ok(bits) }
}

fn five_numbers(line: &str) -> Parsed<'_, [Number<'_>; 5]> {
    let malformed = |found| expected("a node: a leaf, or a level and four children", found);
    let (mut numbers, mut words) = ([Number::default(); 5], line.split_ascii_whitespace());
    for number in &mut numbers {
        let text = words.next().ok_or_else(|| malformed(line))?;
        *number = Number { value: text.parse().map_err(|_| malformed(text))?, text };
    }
    words.next().map_or(Ok(numbers), |_| Err(malformed(line)))
}
