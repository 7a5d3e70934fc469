//! Writes a macrocell file that Golly opens with every cell in its place.

use std::fmt::Write;

use dashu_int::{
    IBig, UBig,
    ops::{BitTest, UnsignedAbs},
};

use super::{SIGNATURE, centre_of_root, corner_of_root};
use crate::{
    format::{Limit, Rendered, Warning, notes::note_lines, world::golly_has_grid},
    geometry::BoundingBox,
    pattern::Pattern,
    quadtree::{EMPTY, LEAF_LEVEL, MAX_NODES, Quadtree},
    rule::RuleString,
};

pub(in crate::format) fn write(pattern: &Pattern) -> Result<Rendered, Limit> {
    let rule = RuleString { rule: pattern.rule, topology: Some(pattern.topology) };
    let mut text = format!("{SIGNATURE} (sparselife)\n#R {rule}\n");
    if pattern.generation > UBig::ZERO {
        text += &format!("#G {}\n", pattern.generation);
    }
    text += &note_lines(&pattern.notes);

    if let Some(bounds) = pattern.bounding_box() {
        let level = level_around(&bounds, pattern);
        let tree = pattern.cells.tree_at(&corner_of_root(pattern.topology, level), level);
        write_nodes(
            &tree.filter(|tree| tree.node_count() <= MAX_NODES).ok_or(Limit::Nodes)?,
            &mut text,
        );
    }
    if text.len() as u64 > Limit::FILE_BYTES {
        return Err(Limit::File);
    }
    let warning = (!golly_has_grid(pattern.topology)).then_some(Warning::TooLargeForGolly);
    Ok(Rendered { text, warnings: warning.into_iter().collect() })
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
fn write_nodes(tree: &Quadtree, text: &mut String) {
    for &leaf in &tree.leaves[1..] {
        for row in &leaf.to_le_bytes()[..=leaf.ilog2() as usize / 8] {
            let cell = |x| if row >> x & 1 == 1 { '*' } else { '.' };
            text.extend((0..8 - row.leading_zeros()).map(cell).chain(['$']));
        }
        text.push('\n');
    }
    // The lines before those of the children's level, and before this one's.
    let (mut before_children, mut before) = (0, tree.leaves.len() - 1);
    for (branches, level) in tree.levels.iter().zip(LEAF_LEVEL + 1..) {
        for branch in &branches[1..] {
            let number = |child| if child == EMPTY { 0 } else { before_children + child as usize };
            let [nw, ne, sw, se] = branch.map(number);
            writeln!(text, "{level} {nw} {ne} {sw} {se}").expect("a string takes any text");
        }
        (before_children, before) = (before, before + branches.len() - 1);
    }
}
