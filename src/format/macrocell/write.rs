//! Writes a macrocell file that Golly opens with every cell in its place.

use std::io::{self, Write};

use dashu_int::ops::{BitTest, UnsignedAbs};

use super::nodes::{SIGNATURE, centre_of_root, corner_of_root};
use crate::{
    base::{BoundingBox, IBig, RuleString, UBig, cache_bytes},
    format::common::{
        Allowance, Draft, HASH_TAGS, Limit, Sink, Warning, golly_warning, leaf_rows, note_lines,
        number,
    },
    pattern::Pattern,
    quadtree::{EMPTY, LEAF_LEVEL, Quadtree, Room},
};

pub(crate) fn draft(
    pattern: &Pattern,
    bounds: Option<BoundingBox>,
    allowance: Allowance,
) -> Result<Draft<'_>, Limit> {
    let rule = RuleString { rule: pattern.rule, topology: Some(pattern.topology) };
    let mut head = format!("{SIGNATURE} (sparselife)\n#R {rule}\n");
    if pattern.generation > UBig::ZERO {
        head += &format!("#G {}\n", pattern.generation);
    }
    head += &note_lines(&pattern.notes, &HASH_TAGS)?;

    let tree = bounds.map_or(Ok(Quadtree::empty()), |bounds| {
        let level = level_around(&bounds, pattern);
        // A run has kept room for this, and must not be lost over an estimate.
        let room = Room { nodes: allowance.nodes, ..Room::ANY };
        let corner = corner_of_root(pattern.topology, level);
        pattern.cells.tree_at(&corner, level, room, cache_bytes(allowance.memory))
    });
    let tree = tree.map_err(|overflow| allowance.limit_of(overflow))?;
    let alternates = pattern.rule.fills_the_void() && pattern.rule.dual().is_none();
    Ok(Draft {
        head,
        most_bytes: most_bytes(&tree).into(),
        body: Box::new(move |sink| write_nodes(&tree, sink)),
        warnings: golly_warning(None, pattern.topology)
            .into_iter()
            .chain(alternates.then_some(Warning::NoMacrocellInGolly))
            .collect(),
    })
}

/// Close to the true size, since no other format may hold the pattern.
fn most_bytes(tree: &Quadtree) -> usize {
    let of_leaf = |&leaf| leaf_rows(leaf).map(|row| row.len() + 1).sum::<usize>() + 1;
    let [level, child] = [tree.level(), tree.node_count()].map(|most| number::digits(&most.into()));
    let of_child = |&node| if node == EMPTY { " 0".len() } else { 1 + child };
    let branches = tree.levels.iter().flat_map(|level| &level[1..]);
    tree.leaves[1..].iter().map(of_leaf).sum::<usize>()
        + branches
            .map(|branch| level + branch.iter().map(of_child).sum::<usize>() + 1)
            .sum::<usize>()
}

/// Of the smallest root that holds the cells. Golly 3.3 takes a lone leaf for an empty pattern.
fn level_around(bounds: &BoundingBox, pattern: &Pattern) -> usize {
    let centre = centre_of_root(pattern.topology);
    let offsets = [&bounds.min, &bounds.max].map(|corner| corner.minus(&centre));
    // A root of level n + 1 holds the offsets from -2^n to 2^n - 1.
    let bits = |at: IBig| (if at < IBig::ZERO { at + 1 } else { at }).unsigned_abs().bit_len();
    offsets.into_iter().flat_map(|at| [at.x, at.y]).map(bits).fold(LEAF_LEVEL, usize::max) + 1
}

/// Level by level from the leaves, so that a cut anywhere leaves nodes without a parent.
fn write_nodes(tree: &Quadtree, sink: &mut Sink) -> io::Result<()> {
    let mut line = Vec::new();
    for &leaf in &tree.leaves[1..] {
        line.clear();
        leaf_rows(leaf).for_each(|row| line.extend(row.chain([b'$'])));
        line.push(b'\n');
        sink.write_all(&line)?;
    }
    // The lines before those of the children's level, and before this one's.
    let (mut before_children, mut before) = (0, tree.leaves.len() - 1);
    for (branches, level) in tree.levels.iter().zip(LEAF_LEVEL + 1..) {
        for branch in &branches[1..] {
            let number = |child| if child == EMPTY { 0 } else { before_children + child as usize };
            let [nw, ne, sw, se] = branch.map(number);
            writeln!(sink, "{level} {nw} {ne} {sw} {se}")?;
        }
        (before_children, before) = (before, before + branches.len() - 1);
    }
    Ok(())
}
