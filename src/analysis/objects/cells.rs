//! Short lists of cells, and their next generation.

use super::partition::{Partition, grouped};
use crate::{
    base::{Background, Dynamics, Pattern3x3, Point, Position},
    engine::CellQuery,
    quadtree::Block,
};

/// The cells as offsets from `origin`, which must fit an `i64`.
pub(crate) fn listed(cells: &dyn CellQuery, origin: &Point) -> Vec<Position> {
    let mut cells: Vec<_> = cells.blocks(origin).into_iter().flat_map(Block::cells).collect();
    cells.sort_unstable();
    cells
}

/// Whether `later` is `earlier`, moved by so much.
pub(crate) fn is_moved(earlier: &[Position], later: &[Position], by: Position) -> bool {
    earlier.len() == later.len() && earlier.iter().zip(later).all(|(a, b)| a.moved(by) == *b)
}

/// The groups of cells that steps of at most `reach` connect.
pub(crate) fn connected(cells: &[Position], reach: i64) -> Vec<Vec<Position>> {
    let mut partition = Partition::new(cells.len());
    partition.join_near(cells, reach);
    grouped(cells.iter().copied(), &partition.into_numbers())
}

/// 64 cells of a row. `x` counts such words.
#[derive(Clone, Copy)]
struct RowWord {
    at: Position,
    bits: u64,
}

/// On the plane.
pub(crate) fn step(cells: &[Position], dynamics: &Dynamics) -> Vec<Position> {
    // So a small object lies within one word.
    let left = cells.first().map_or(0, |first| first.x - 32);
    let mut words: Vec<RowWord> = Vec::with_capacity(cells.len());
    for cell in cells {
        let (at, bits) =
            (Position { x: (cell.x - left) >> 6, y: cell.y }, 1 << ((cell.x - left) & 63));
        match words.last_mut().filter(|last| last.at == at) {
            Some(last) => last.bits |= bits,
            None => words.push(RowWord { at, bits }),
        }
    }
    let (mut next, mut rest, mut y) =
        (Vec::with_capacity(cells.len() + 8), words.as_slice(), i64::MIN);
    while let Some(first) = rest.first() {
        y = y.max(first.at.y - 1);
        let mut end = 0;
        let rows = [y - 1, y, y + 1].map(|y| {
            let row = &rest[end..];
            let length = row.iter().take_while(|word| word.at.y == y).count();
            end += length;
            &row[..length]
        });
        step_row(rows, Position { x: left, y }, dynamics, &mut next);
        (rest, y) = (&rest[rows[0].len()..], y + 1);
    }
    next
}

/// Word 0 of the middle row begins at `origin`.
fn step_row(
    mut rows: [&[RowWord]; 3],
    origin: Position,
    dynamics: &Dynamics,
    next: &mut Vec<Position>,
) {
    let mut x = i64::MIN;
    // A word reaches into the one before it only with its first cell.
    let first_reached =
        |row: &&[RowWord]| row.first().map(|word| word.at.x - (word.bits & 1) as i64);
    while let Some(first) = rows.iter().filter_map(first_reached).min() {
        x = x.max(first);
        let near = rows.each_mut().map(|row| {
            let mut near = [0; 3];
            for word in row.iter().take_while(|word| word.at.x <= x + 1) {
                near[(word.at.x - x + 1) as usize] = word.bits;
            }
            let is_spent = |word: &&RowWord| word.at.x + ((word.bits >> 63) as i64) <= x;
            *row = &row[row.iter().take_while(is_spent).count()..];
            [near[1] << 1 | near[0] >> 63, near[1], near[1] >> 1 | near[2] << 63]
        });
        let mut bits = next_word(&near, dynamics);
        while bits != 0 {
            next.push(origin.plus(64 * x + i64::from(bits.trailing_zeros()), 0));
            bits &= bits - 1;
        }
        x += 1;
    }
}

/// The rows are those above, at and below the cells. Each comes as its cells' west neighbours, the cells, and their
/// east neighbours.
#[inline]
pub(crate) fn next_word(rows: &[[u64; 3]; 3], dynamics: &Dynamics) -> u64 {
    match (dynamics.rule.counts(), dynamics.background) {
        (None, _) => by_squares(rows, dynamics),
        (Some(counts), None) => by_counts(*rows, counts),
        (Some(counts), Some(Background::Dead)) => !by_counts(*rows, counts),
        (Some(counts), Some(Background::Live)) => {
            by_counts(rows.map(|row| row.map(|word| !word)), counts)
        }
    }
}

fn by_counts(
    [above, [west, alive, east], below]: [[u64; 3]; 3],
    [birth, survival]: [u16; 2],
) -> u64 {
    let add = |[a, b, c]: [u64; 3]| [a ^ b ^ c, a & b | c & (a ^ b)];
    let ([above_1, above_2], [below_1, below_2]) = (add(above), add(below));
    let [ones, carry] = add([above_1, below_1, west ^ east]);
    let [pairs, fours] = add([above_2, below_2, west & east]);
    let digits = [ones, pairs ^ carry, fours ^ (pairs & carry), fours & pairs & carry];
    let all_if = |bits: u16, bit: usize| u64::from(bits >> bit & 1).wrapping_neg();
    (0..=8).filter(|count| (birth | survival) >> count & 1 == 1).fold(0, |next, count| {
        let lives = alive & all_if(survival, count) | !alive & all_if(birth, count);
        next | (0..4)
            .fold(lives, |lives, digit| lives & (digits[digit] ^ all_if(!count as u16, digit)))
    })
}

fn by_squares(rows: &[[u64; 3]; 3], dynamics: &Dynamics) -> u64 {
    let mut left = rows.as_flattened().iter().fold(0, |near, word| near | word);
    let mut next = if dynamics.is_void_calm() { 0 } else { !left };
    while left != 0 {
        let bit = left.trailing_zeros();
        next |= u64::from(dynamics.next(Pattern3x3::at_bit(rows, bit))) << bit;
        left &= left - 1;
    }
    next
}
