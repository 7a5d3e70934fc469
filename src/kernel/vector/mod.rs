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

/// Makes the token of a path: proof that the CPU has the features that its `run` enables.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! token {
    ($token:ident, $is_detected:ident($($feature:tt),*), $own:ty, $eight:ty) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) struct $token(());

        impl $token {
            pub fn detect() -> Option<Self> {
                ($(std::arch::$is_detected!($feature))&&*).then_some(Self(()))
            }

            pub fn run<J: super::traits::Job>(self, job: J) -> J::Output {
                $(#[target_feature(enable = $feature)])*
                fn enabled<J: super::traits::Job>(token: $token, job: J) -> J::Output {
                    job.run::<$own, $eight>(token)
                }
                // SAFETY: `detect` made this token, and found each of the features.
                unsafe { enabled(self, job) }
            }
        }
    };
}

/// The part of `Vector` that is the same for every register.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! register {
    ($token:ident) => {
        const LANES: usize = size_of::<Self>() / 8;

        type Token = $token;

        #[inline(always)]
        fn token(self) -> $token {
            $token(())
        }

        #[inline(always)]
        fn load(_: $token, lanes: &[u64]) -> Self {
            // SAFETY: the slice has a register's length, and the read needs no alignment.
            unsafe { lanes[..Self::LANES].as_ptr().cast::<Self>().read_unaligned() }
        }

        #[inline(always)]
        fn store(self, lanes: &mut [u64]) {
            // SAFETY: the slice has a register's length, and the write needs no alignment.
            unsafe { lanes[..Self::LANES].as_mut_ptr().cast::<Self>().write_unaligned(self) }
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
mod words;

pub(crate) use self::traits::{EightLanes, Job, Vector, eight, transpose};
