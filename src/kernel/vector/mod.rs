//! What the kernel needs of a vector. Each instruction set supplies it for one register, and
//! [`Pair`] doubles a narrow register until it has four or eight lanes.
//!
//! This is `std::arch` and not `fearless_simd` for two reasons. That crate offers AVX-512 only from
//! Ice Lake on, though Skylake has all that is needed here. And the kernel, inlined through its
//! layers, takes minutes to compile.

/// Implements the operators that [`Vector`] asks for.
macro_rules! operators {
    (
        impl$(<$half:ident>)? for $vector:ty;
        |$a:ident, $b:ident| { & $and:expr, | $or:expr, ^ $xor:expr, }
        |$by:ident| { << $left:expr, >> $right:expr, }
    ) => {
        operators!($($half)?; $vector; BitAnd, bitand($a, $b: Self) => $and);
        operators!($($half)?; $vector; BitOr, bitor($a, $b: Self) => $or);
        operators!($($half)?; $vector; BitXor, bitxor($a, $b: Self) => $xor);
        operators!($($half)?; $vector; Shl, shl($a, $by: u32) => $left);
        operators!($($half)?; $vector; Shr, shr($a, $by: u32) => $right);

        impl$(<$half: Vector>)? std::ops::Not for $vector {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(self.token(), u64::MAX)
            }
        }
    };
    ($($half:ident)?; $vector:ty; $trait:ident, $method:ident($a:ident, $b:ident: $other:ty) => $value:expr) => {
        impl$(<$half: Vector>)? std::ops::$trait<$other> for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $b: $other) -> Self {
                let $a = self;
                $value
            }
        }
    };
}

/// Calls intrinsics that touch no memory.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! intrinsics {
    ($calls:expr) => {
        // SAFETY: every caller holds the token for these instructions, or a register made from one.
        unsafe { $calls }
    };
}

#[cfg(target_arch = "x86_64")]
pub(super) mod avx2;
#[cfg(target_arch = "x86_64")]
pub(super) mod avx512;
#[cfg(target_arch = "aarch64")]
pub(super) mod neon;
mod pair;
pub(crate) mod portable;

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

/// Work that is written once and compiled for every vector path.
///
/// `run` and all that it calls must be `#[inline(always)]`: only code that is inlined into a
/// token's `run` may use the path's instructions.
pub(crate) trait Job {
    type Output;

    /// `V` has the path's own four or eight lanes, and `W` always eight.
    fn run<V: Vector, W: Vector<Token = V::Token>>(self, token: V::Token) -> Self::Output;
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
pub(super) use eight;

/// Turns over the square matrix in the first `LANES` vectors, by a perfect shuffle for each doubling.
#[inline(always)]
pub(super) fn transpose<V: Vector>(matrix: [V; 8]) -> [V; 8] {
    let twice = shuffle(shuffle(matrix));
    if V::LANES == 4 { twice } else { shuffle(twice) }
}

#[inline(always)]
fn shuffle<V: Vector>(matrix: [V; 8]) -> [V; 8] {
    eight!(v => matrix[v / 2].zip(matrix[v / 2 + V::LANES / 2])[v % 2])
}
