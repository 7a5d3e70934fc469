//! Hensel's letters: the 51 ways in which neighbours can lie, when turns and reflections are not told apart.

use std::sync::LazyLock;

use super::table::Pattern3x3;
use crate::base::symmetry::Lattice;

/// One way for each letter of up to four neighbours. With five to eight, it is the dead ones that lie so.
const EXAMPLES: [&[(char, u16)]; 5] = [
    &[(' ', 0)],
    &[('c', 0b001_000_000), ('e', 0b010_000_000)],
    &[
        ('a', 0b011_000_000),
        ('c', 0b101_000_000),
        ('e', 0b010_001_000),
        ('i', 0b010_000_010),
        ('k', 0b010_000_001),
        ('n', 0b001_000_100),
    ],
    &[
        ('a', 0b011_001_000),
        ('c', 0b101_000_001),
        ('e', 0b010_101_000),
        ('i', 0b111_000_000),
        ('j', 0b011_100_000),
        ('k', 0b010_001_100),
        ('n', 0b011_000_001),
        ('q', 0b011_000_100),
        ('r', 0b011_000_010),
        ('y', 0b010_000_101),
    ],
    &[
        ('a', 0b011_001_001),
        ('c', 0b101_000_101),
        ('e', 0b010_101_010),
        ('i', 0b011_000_011),
        ('j', 0b011_100_010),
        ('k', 0b011_100_001),
        ('n', 0b111_000_001),
        ('q', 0b011_001_100),
        ('r', 0b011_001_010),
        ('t', 0b111_000_010),
        ('w', 0b011_100_100),
        ('y', 0b011_000_101),
        ('z', 0b011_000_110),
    ],
];

/// A number of neighbours with one of its letters, such as `2a`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LetterClass {
    /// Its place in [`classes`].
    pub index: usize,
    /// 0 and 8 neighbours have none.
    pub letter: Option<char>,
    /// With a dead centre.
    pub example: Pattern3x3,
}

static CLASSES: LazyLock<Vec<LetterClass>> = LazyLock::new(|| {
    let examples = (0..=8usize).flat_map(|count| {
        EXAMPLES[count.min(8 - count)].iter().map(move |&(letter, cells)| {
            let cells = Pattern3x3(cells);
            (letter, if count > 4 { cells.inverted().with_centre(false) } else { cells })
        })
    });
    let class = |(index, (letter, example)): (usize, (char, Pattern3x3))| LetterClass {
        index,
        letter: Some(letter).filter(|&letter| letter != ' '),
        example,
    };
    examples.enumerate().map(class).collect()
});

/// By their number of neighbours, and then by the alphabet.
fn classes() -> &'static [LetterClass] {
    &CLASSES
}

impl LetterClass {
    /// The centre does not count.
    pub fn of(square: Pattern3x3) -> Self {
        static INDICES: LazyLock<[u8; 512]> = LazyLock::new(|| {
            let mut indices = [0; 512];
            for (class, symmetry) in itertools::iproduct!(classes(), Lattice::Square.symmetries()) {
                indices[usize::from(class.example.seen_through(symmetry).0)] = class.index as u8;
            }
            indices
        });
        classes()[usize::from(INDICES[usize::from(square.with_centre(false).0)])]
    }

    pub fn with_count(count: usize) -> impl Iterator<Item = Self> + Clone {
        classes().iter().copied().filter(move |class| class.example.neighbours() == count)
    }
}
