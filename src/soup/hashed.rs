//! The soups of apgsearch and Catagolue, each of which is the SHA-256 of an id. `docs/formats.md` defines them.

use std::{array, str::FromStr};

use sha2::{Digest, Sha256};
use strum::VariantArray;

use super::{
    error::SoupError,
    words::{CellWord, pattern_of},
};
use crate::{
    base::{Position, Size},
    pattern::Pattern,
    quadtree::Room,
};

/// The soup that Catagolue has for an id, with the top left of its rectangle at (0, 0).
///
/// ```
/// use sparselife::{HashSoup, SoupSymmetry};
///
/// let soup = HashSoup::new(SoupSymmetry::C1, "k_pzG6NuYMwAv54020");
/// assert_eq!(soup.pattern().cells().count(), 134);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HashSoup {
    symmetry: SoupSymmetry,
    digest: [u8; 32],
}

/// What is made of a hash: a square of 16×16 with its images, or a long rectangle. It is written as
/// Catagolue writes it, such as `D2_+1` or `8x32`. A last digit says whether the centre is a cell (1), an
/// edge (2) or a corner (4).
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    strum::Display,
    strum::IntoStaticStr,
    VariantArray,
)]
#[non_exhaustive]
#[allow(missing_docs, non_camel_case_types, reason = "these are Catagolue's names")]
pub enum SoupSymmetry {
    #[default]
    C1,
    C2_1,
    C2_2,
    C2_4,
    C4_1,
    C4_4,
    #[strum(serialize = "D2_+1")]
    D2_Plus1,
    #[strum(serialize = "D2_+2")]
    D2_Plus2,
    D2_x,
    #[strum(serialize = "D4_+1")]
    D4_Plus1,
    #[strum(serialize = "D4_+2")]
    D4_Plus2,
    #[strum(serialize = "D4_+4")]
    D4_Plus4,
    D4_x1,
    D4_x4,
    D8_1,
    D8_4,
    #[strum(serialize = "8x32")]
    Rows8,
    #[strum(serialize = "4x64")]
    Rows4,
    #[strum(serialize = "2x128")]
    Rows2,
    #[strum(serialize = "1x256")]
    Rows1,
}

/// What the ids of a search begin with, such as `k_abc`. The seed follows in decimal. It may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, derive_more::Display)]
pub struct SoupRoot(String);

impl FromStr for SoupRoot {
    type Err = SoupError;

    /// Nothing else is plain text in a file, in a spreadsheet and in a shell.
    fn from_str(text: &str) -> Result<Self, SoupError> {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-.".contains(c);
        let is_root =
            text.len() <= 200 && text.chars().all(is_plain) && !text.starts_with(['-', '.']);
        is_root.then(|| Self(text.to_owned())).ok_or(SoupError::Root)
    }
}

impl FromStr for SoupSymmetry {
    type Err = SoupError;

    /// In any letter case.
    fn from_str(text: &str) -> Result<Self, SoupError> {
        let is_named = |symmetry: &Self| <&str>::from(symmetry).eq_ignore_ascii_case(text.trim());
        Self::VARIANTS.iter().copied().find(is_named).ok_or(SoupError::Symmetry)
    }
}

impl SoupSymmetry {
    /// That of the rectangle that a soup fills.
    pub fn size(self) -> Size {
        let [width, height] = match self {
            Self::C1 | Self::D2_x => [16, 16],
            Self::D2_Plus1 => [16, 31],
            Self::D2_Plus2 => [16, 32],
            Self::C2_1 | Self::C4_1 | Self::D4_Plus1 | Self::D4_x1 | Self::D8_1 => [31, 31],
            Self::C2_2 | Self::D4_Plus2 => [32, 31],
            Self::C2_4 | Self::C4_4 | Self::D4_Plus4 | Self::D4_x4 | Self::D8_4 => [32, 32],
            Self::Rows8 => [32, 8],
            Self::Rows4 => [64, 4],
            Self::Rows2 => [128, 2],
            Self::Rows1 => [256, 1],
        };
        Size::new(width, height).expect("no side is 0")
    }
}

/// 16×16 cells, with x as the bit number.
type Quarter = [u16; 16];

fn transposed(rows: &Quarter) -> Quarter {
    array::from_fn(|y| (0..16).fold(0, |row, x| row | (rows[x] >> y & 1) << x))
}

/// The cells from the diagonal to the right, and their images in the diagonal.
fn mirrored_in_the_diagonal(rows: &Quarter) -> Quarter {
    let upper = array::from_fn(|y| rows[y] & u16::MAX << y);
    let lower = transposed(&upper);
    array::from_fn(|y| upper[y] | lower[y])
}

impl HashSoup {
    /// An id is the root of a search, followed by the seed.
    pub fn new(symmetry: SoupSymmetry, id: impl AsRef<[u8]>) -> Self {
        let mut soup = Self { symmetry, digest: Sha256::digest(&id).into() };
        // Catagolue keeps the soups of the first apgsearch for all but the roots of one later version.
        if symmetry == SoupSymmetry::C2_2 && !id.as_ref().starts_with(b"l_") {
            let bytes = transposed(&soup.square()).map(|row| row.reverse_bits().to_be_bytes());
            soup.digest.copy_from_slice(bytes.as_flattened());
        }
        soup
    }

    /// Its cells, under Life, on the plane.
    pub fn pattern(&self) -> Pattern {
        pattern_of(self.words(), Room::ANY).expect("any tree fits")
    }

    fn square(&self) -> Quarter {
        array::from_fn(|y| {
            u16::from_be_bytes([self.digest[2 * y], self.digest[2 * y + 1]]).reverse_bits()
        })
    }

    /// What is put at the bottom right, at the top left, at the top right and at the bottom left, before it is turned
    /// or flipped to go there.
    fn quarters(&self) -> [Quarter; 4] {
        use SoupSymmetry::*;
        let (square, empty) = (self.square(), [0; 16]);
        let upper = || mirrored_in_the_diagonal(&square);
        let [own, opposite, beside] = match self.symmetry {
            D2_x => [upper(), empty, empty],
            C2_1 | C2_2 | C2_4 => [square, square, empty],
            D2_Plus1 | D2_Plus2 => return [square, empty, square, empty],
            C4_1 | C4_4 => [square, square, transposed(&square)],
            D4_Plus1 | D4_Plus2 | D4_Plus4 => [square; 3],
            D4_x1 | D4_x4 => [upper(), upper(), mirrored_in_the_diagonal(&transposed(&square))],
            D8_1 | D8_4 => [upper(); 3],
            C1 | Rows8 | Rows4 | Rows2 | Rows1 => [square, empty, empty],
        };
        [own, opposite, beside, beside]
    }

    /// In reading order.
    pub(crate) fn words(&self) -> impl Iterator<Item = CellWord> + use<> {
        let size = self.symmetry.size();
        let (width, height, mut words) = (size.width() as usize, size.height() as usize, [0; 32]);
        let per_row = width.div_ceil(64);
        if height < 16 {
            for (word, bytes) in words.iter_mut().zip(self.digest.chunks(width.min(64) / 8)) {
                *word = bytes
                    .iter()
                    .rev()
                    .fold(0, |bits, byte| bits << 8 | u64::from(byte.reverse_bits()));
            }
        } else {
            let [own, opposite, above, left] = self.quarters();
            for y in 0..16 {
                let row = |left: u16, right: u16| {
                    u64::from(left.reverse_bits()) | u64::from(right) << (width - 16)
                };
                words[15 - y] |= row(opposite[y], above[y]);
                words[height - 16 + y] |= row(left[y], own[y]);
            }
        }
        let place =
            move |at: usize| Position { x: (at % per_row * 64) as i64, y: (at / per_row) as i64 };
        (0..height * per_row).map(move |at| CellWord { at: place(at), bits: words[at] })
    }
}
