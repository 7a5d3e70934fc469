//! Life 1.05: blocks of `.` and `*`, each below a `#P x y` line.

use std::io::{self, Write};

use super::{
    coordinates,
    header::{OpenLifeFile, position_in},
};
use crate::{
    base::{BoundingBox, Point, Position, Rule, Topology, rule},
    format::common::{
        Draft, Format, Limit, Loaded, Parsed, ReadOptions, RowStyle, Sink, Spacing, Tags, Warning,
        losses, note_lines, number, picture, text, world,
    },
    pattern::Pattern,
    quadtree::{Block, CellSet, PlacedLeaf},
};

const D_TAGS: Tags = Tags { name: "#D Name:", author: "#D Author:", comment: "#D" };

/// The format allows lines of 80 characters. A larger pattern is written in blocks of 8×8.
const LONGEST_BLOCK_SIDE: u8 = 80;

pub(crate) fn read_blocks<'a>(text: &'a str, options: &ReadOptions) -> Parsed<'a, Loaded> {
    let mut file = OpenLifeFile::read(text, Format::Life105, options)?;
    let lines = text::raw_lines(text).filter(|line| !line.is_empty());
    let is_row = |line: &&str| !line.trim_start().starts_with('#');
    let spacing = Spacing::of(lines.clone().filter(is_row))?;

    let (mut corner, mut anchor, mut y) = (file.origin.clone(), None, 0);
    let mut is_block_empty = false;
    for line in lines {
        if let Some(position) = position_in(line.trim_start()) {
            let offset = if position.is_empty() {
                Point::default()
            } else {
                coordinates::point(position.trim())?
            };
            (corner, anchor, y, is_block_empty) = (file.origin.moved(&offset), None, 0, true);
        } else if is_row(&line) {
            let anchor = anchor.get_or_insert_with(|| file.cells.anchor(&corner));
            spacing.read_row(line, |x, bits| {
                if bits != 0 && file.world.topology != Topology::Plane {
                    for bit in [bits.trailing_zeros(), bits.ilog2()] {
                        let cell = corner.plus(x + i64::from(bit), y);
                        world::check_cell(cell, file.world.topology)
                            .map_err(|cause| cause.at(line.trim()))?;
                    }
                }
                let mut blocks = Block::cut_band(Position { x, y }, &[bits, 0, 0, 0, 0, 0, 0, 0]);
                let added = blocks.try_for_each(|block| file.cells.add(anchor, block));
                added.map_err(|overflow| Limit::of_far_cells(overflow).at(line))
            })?;
            (y, is_block_empty) = (y + 1, false);
        }
    }
    file.world.warnings.extend(is_block_empty.then_some(Warning::EmptyBlock));
    file.finish()
}

pub(crate) fn draft_blocks(
    pattern: &Pattern,
    bounds: Option<BoundingBox>,
) -> Result<Draft<'_>, Limit> {
    let rule = match (pattern.rule, pattern.topology) {
        (Rule::LIFE, Topology::Plane) => "#N".to_owned(),
        (rule, topology) => format!(
            "#R {}{}",
            rule.survival_first().unwrap_or(rule.to_string()),
            rule::suffix(topology)
        ),
    };
    let (cells, bounds) = world::as_golly_places(pattern, bounds);
    let mut warnings = losses(pattern, [Warning::GenerationDropped, Warning::BackgroundDropped]);
    warnings.extend(world::golly_warning(bounds.as_ref(), pattern.topology));
    let position_bytes = "#P  \n".len() + number::characters_in_a_cell(bounds.as_ref());
    Ok(Draft {
        head: format!("#Life 1.05\n{}{rule}\n", note_lines(&pattern.notes, &D_TAGS)?),
        most_bytes: cells.tree().occupied(0) * (position_bytes + 8 * 9)
            + usize::from(LONGEST_BLOCK_SIDE + 1).pow(2),
        body: Box::new(move |sink| match bounds {
            Some(bounds) if bounds.longer_side() <= LONGEST_BLOCK_SIDE.into() => {
                write_position(&bounds.min, sink)?;
                RowStyle { live: b'*', least_width: 1 }.draw(&cells, &bounds.min, sink)
            }
            _ => write_leaves(&cells, sink),
        }),
        warnings,
    })
}

fn write_leaves(cells: &CellSet, sink: &mut Sink) -> io::Result<()> {
    let mut line = Vec::new();
    for PlacedLeaf { corner, bits } in cells.leaves() {
        // From its first live row and column, so that its corner lies in the pattern's box.
        let left = bits.to_le_bytes().into_iter().fold(0, |all, row| all | row).trailing_zeros();
        let top = bits.trailing_zeros() / 8;
        write_position(&corner.plus(left, top), sink)?;
        for row in picture::leaf_rows(bits >> (8 * top + left)) {
            line.clear();
            line.extend(row);
            sink.write_all(if line.is_empty() { b"." } else { &line })?;
            sink.write_all(b"\n")?;
        }
    }
    Ok(())
}

fn write_position(Point { x, y }: &Point, sink: &mut Sink) -> io::Result<()> {
    writeln!(sink, "#P {x} {y}")
}
