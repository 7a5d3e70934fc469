//! The extended Wechsler format: strips of five rows, with a digit of base 32 for each column.
//!
//! The top row is the lowest bit. `z` starts the next strip. `w` and `x` are two and three empty
//! columns, and `y` with a digit of base 36 is four and so many more.

use crate::base::{Area, Position, Symmetry};

/// Why an apgcode was refused, or gives no pattern.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ApgcodeError {
    /// It does not start as an apgcode does.
    #[error("an apgcode starts with xs, xp or xq, a number and `_`, as in xq4_153")]
    Prefix,
    /// Its cells are missing, are not digits and letters, or end in `y`.
    #[error("after the `_`, an apgcode has digits and letters, and cannot end in `y`")]
    Cells,
    /// It has a second layer of cells.
    #[error("a second `_` is for rules with more than two states, which are not supported")]
    ManyStates,
    /// A still life's cells are not as many as its prefix says.
    #[error("the apgcode is mistyped or cut short: it holds {0} cells")]
    Population(usize),
    /// It stands for an oversized or a growing object.
    #[error("only an apgcode that starts with xs, xp or xq holds cells")]
    NoCells,
}

pub(super) const STRIP: i64 = 5;
const BASE_36: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
const LONGEST_GAP: usize = 39;

pub(super) fn cells(letters: &str) -> Result<Vec<Position>, ApgcodeError> {
    let digit = |letter: Option<char>| match letter {
        Some('_') => Err(ApgcodeError::ManyStates),
        _ => letter.and_then(|letter| letter.to_digit(36)).ok_or(ApgcodeError::Cells),
    };
    digit(letters.chars().next())?;
    let (mut cells, mut at, mut letters) = (Vec::new(), Position::default(), letters.chars());
    while let Some(letter) = letters.next() {
        match letter {
            'w' => at.x += 2,
            'x' => at.x += 3,
            'y' => at.x += 4 + i64::from(digit(letters.next())?),
            'z' => at = Position { x: 0, y: at.y + STRIP },
            _ => {
                let column = digit(Some(letter))?;
                cells.extend((0..STRIP).filter(|y| column >> y & 1 == 1).map(|y| at.plus(0, y)));
                at.x += 1;
            }
        }
    }
    Ok(cells)
}

/// Whether the box with a margin is no more than `most_area`.
pub(super) fn fits(Area { min, max }: Area, most_area: i64) -> bool {
    (max.x - min.x + 3).checked_mul(max.y - min.y + 3).is_some_and(|area| area <= most_area)
}

/// One for each orientation in which the cells [fit](fits).
pub(super) fn spellings(
    cells: &[Position],
    symmetries: &[Symmetry],
    most_area: i64,
) -> impl Iterator<Item = String> {
    symmetries.iter().filter_map(move |&symmetry| {
        let turned = cells.iter().map(move |&cell| symmetry.apply(cell));
        let area = turned
            .clone()
            .map(Area::of)
            .reduce(Area::joined)
            .filter(|&area| fits(area, most_area))?;
        Some(spelling(turned.map(|cell| cell.moved(area.min.negated()))))
    })
}

/// The cells touch the top and the left of the first strip.
fn spelling(cells: impl Iterator<Item = Position>) -> String {
    let mut strips: Vec<Vec<u8>> = Vec::new();
    for Position { x, y } in cells {
        let (strip, column) = ((y / STRIP) as usize, x as usize);
        strips.resize_with(strips.len().max(strip + 1), Vec::new);
        let columns = &mut strips[strip];
        columns.resize(columns.len().max(column + 1), 0);
        columns[column] |= 1 << (y % STRIP);
    }
    strips.iter().map(|columns| strip_letters(columns)).collect::<Vec<_>>().join("z")
}

fn strip_letters(columns: &[u8]) -> String {
    let mut letters = String::new();
    for piece in columns.split_inclusive(|&column| column != 0) {
        let mut gap = piece.len() - 1;
        while gap > 0 {
            let part = gap.min(LONGEST_GAP);
            match part {
                1 => letters.push('0'),
                2 => letters.push('w'),
                3 => letters.push('x'),
                _ => letters.extend(['y', BASE_36[part - 4].into()]),
            }
            gap -= part;
        }
        letters.push(BASE_36[usize::from(piece[piece.len() - 1])].into());
    }
    letters
}
