//! The node lines of a macrocell file, checked and built into a tree.

use crate::{
    format::{Cause, Limit, printable::Excerpt, world::States},
    limits::MAX_DIGITS,
    quadtree::{EMPTY, LEAF_LEVEL, MAX_NODES, NodeId, Quadtree, append},
};

/// A digit is less than 10/3 bits, so no pattern within the limit on digits needs a larger root.
const MAX_LEVEL: usize = MAX_DIGITS * 10 / 3;

#[derive(Clone, Copy)]
struct Node {
    level: u16,
    has_parent: bool,
    /// From the leaves' level up, its number in the tree. Below, its cells, placed as in a leaf.
    value: u32,
}

pub(super) struct Nodes {
    states: States,
    /// In the file's order. It numbers them from 1.
    nodes: Vec<Node>,
    tree: Quadtree,
}

impl Nodes {
    pub fn new(states: States) -> Self {
        Self { states, nodes: Vec::new(), tree: Quadtree::empty() }
    }

    pub fn read(&mut self, line: &str) -> Result<(), Cause> {
        if self.nodes.len() == MAX_NODES {
            return Err(Limit::Nodes.into());
        }
        let (level, value) = if line.starts_with(['.', '*', '$']) {
            (LEAF_LEVEL, append(&mut self.tree.leaves, leaf(line)?))
        } else {
            let [level, quarters @ ..] = five_numbers(line)?;
            (level, self.branch(level, quarters)?)
        };
        self.nodes.push(Node { level: level as u16, has_parent: false, value });
        Ok(())
    }

    fn branch(&mut self, level: usize, quarters: [usize; 4]) -> Result<u32, Cause> {
        if level == 0 {
            return Err(Cause::expected("a level of at least 1", "0"));
        } else if level > MAX_LEVEL {
            return Err(Limit::Digits.into());
        }
        let mut values = [0; 4];
        for (value, quarter) in values.iter_mut().zip(quarters) {
            *value = if level == 1 { self.cell(quarter)? } else { self.child(quarter, level)? };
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
            (States::History { boundary_is_dead: false }, 6) => Err(Cause::BoundaryState),
            (States::History { .. }, 0..=6) | (_, 0 | 1) => Ok(state as u32 % 2),
            _ => Err(Cause::ManyStates(Excerpt::of(&state.to_string()))),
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

fn leaf(line: &str) -> Result<u64, Cause> {
    let (mut bits, mut x, mut y) = (0, 0, 0);
    for byte in line.bytes() {
        match byte {
            b'.' | b'*' if x < 8 && y < 8 => {
                bits |= u64::from(byte == b'*') << (8 * y + x);
                x += 1;
            }
            b'$' if y < 8 => (x, y) = (0, y + 1),
            _ => return Err(Cause::expected("a leaf of at most 8x8 in `.`, `*` and `$`", line)),
        }
    }
    // Every writer ends each row, so anything else is the stump of a line.
    if x > 0 { Err(Cause::EndsInLeaf) } else { Ok(bits) }
}

fn five_numbers(line: &str) -> Result<[usize; 5], Cause> {
    let malformed = || Cause::expected("a node: a leaf, or a level and four children", line);
    let (mut numbers, mut words) = ([0; 5], line.split_ascii_whitespace());
    for number in &mut numbers {
        *number = words.next().and_then(|word| word.parse().ok()).ok_or_else(malformed)?;
    }
    words.next().map_or(Ok(numbers), |_| Err(malformed()))
}
