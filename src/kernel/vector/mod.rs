//! What the kernel needs of a vector. Each instruction set supplies it for one register, and
//! `Pair` doubles a narrow register until it has four or eight lanes.
//!
//! This is `std::arch` and not `fearless_simd` for two reasons. That crate offers AVX-512 only from
//! Ice Lake on, though Skylake has all that is needed here. And the kernel, inlined through its
//! layers, takes minutes to compile.

/// Implements the operators that `Vector` asks for.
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
mod traits;

pub(crate) use self::traits::{Job, Vector, eight, transpose};
