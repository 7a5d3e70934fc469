//! A vector, and work that is compiled for each kind of one.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// Lanes of 64 bits. The operators work on each lane alone, and a shift is by less than 64.
pub(crate) trait Vector:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const LANES: usize;
    /// Whether its lanes are plain integers.
    const IS_PLAIN: bool = false;
    /// Whether [`Vector::ternary_logic`] gives an answer.
    const HAS_TERNARY_LOGIC: bool = false;

    /// Proof that the CPU has this vector's instructions.
    type Token: Copy;

    fn token(self) -> Self::Token;

    fn splat(token: Self::Token, lane: u64) -> Self;

    /// Takes the lanes from the start of a slice.
    fn load(token: Self::Token, lanes: &[u64]) -> Self;

    /// Puts the lanes at the start of a slice.
    fn store(self, lanes: &mut [u64]);

    /// The lanes moved one on: the last is dropped, and `previous`'s last becomes the first.
    fn behind_last_of(self, previous: Self) -> Self;

    /// The lanes moved one back: the first is dropped, and `next`'s first becomes the last.
    fn before_first_of(self, next: Self) -> Self;

    /// The lanes of the two, taken in turn.
    fn zip(self, other: Self) -> [Self; 2];

    /// Bit `i` says whether byte `i` is not 0.
    fn nonzero_bytes(self) -> u64;

    /// Any gate of three inputs, where the CPU has one instruction for it.
    #[inline(always)]
    fn ternary_logic<const TRUTH_TABLE: i32>(_inputs: [Self; 3]) -> Option<Self> {
        None
    }
}

/// Eight lanes, seen as two halves of eight words each.
pub(crate) trait EightLanes: Vector {
    fn from_words(token: Self::Token, halves: [&[u32; 8]; 2]) -> Self;

    fn words(self) -> [[u32; 8]; 2];

    /// The second half, with its words moved one on, and then the first.
    fn halves_on(self) -> Self;

    /// The second half, and then the first with its words moved one back.
    fn halves_back(self) -> Self;

    /// As `<<`, for each word alone.
    fn words_shl(self, by: u32) -> Self;

    /// As `>>`, for each word alone.
    fn words_shr(self, by: u32) -> Self;

    /// For each half, bit `i` says whether word `i` is not 0.
    fn nonzero_words(self) -> [u8; 2];

    /// The same, for either half.
    #[inline(always)]
    fn nonzero_groups(self) -> u8 {
        let [first, second] = self.nonzero_words();
        first | second
    }
}

/// Work that is written once and compiled for every vector path.
///
/// `run` and all that it calls must be `#[inline(always)]`: only code that is inlined into a
/// token's `run` may use the path's instructions.
pub(crate) trait Job {
    type Output;

    /// `V` has the path's own four or eight lanes, and `W` always eight.
    fn run<V: Vector, W: EightLanes<Token = V::Token>>(self, token: V::Token) -> Self::Output;
}

/// An array of eight values. `array::from_fn` is not reliably inlined, which vector code needs.
macro_rules! eight {
    ($i:ident => $value:expr) => {
        eight!($i => $value; 0 1 2 3 4 5 6 7)
    };
    ($i:ident => $value:expr; $($n:literal)*) => {
        [$({
            let $i: usize = $n;
            $value
        }),*]
    };
}
pub(crate) use eight;

/// Turns over the square matrix in the first `LANES` vectors, by a perfect shuffle for each doubling.
#[inline(always)]
pub(crate) fn transpose<V: Vector>(matrix: [V; 8]) -> [V; 8] {
    let twice = shuffle(shuffle(matrix));
    if V::LANES == 4 { twice } else { shuffle(twice) }
}

#[inline(always)]
fn shuffle<V: Vector>(matrix: [V; 8]) -> [V; 8] {
    eight!(v => matrix[v / 2].zip(matrix[v / 2 + V::LANES / 2])[v % 2])
}
