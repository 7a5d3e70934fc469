//! The one place that asks the CPU what it can do.

#[cfg(target_arch = "aarch64")]
use super::vector::neon::Neon;
use super::vector::{Job, portable};
#[cfg(target_arch = "x86_64")]
use super::vector::{avx2::Avx2, avx512::Avx512};

/// An instruction set that the kernel is compiled for. Every path gives the same cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display)]
#[non_exhaustive]
#[display("{}", self.name())]
pub enum VectorPath {
    /// x86-64 with 512-bit vectors.
    Avx512,
    /// x86-64 with 256-bit vectors.
    Avx2,
    /// 64-bit Arm.
    Neon,
    /// Plain Rust, for any CPU.
    Portable,
}

impl VectorPath {
    /// Every path, fastest first.
    pub const ALL: &'static [Self] = &[Self::Avx512, Self::Avx2, Self::Neon, Self::Portable];

    /// The paths that this CPU can run, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|&path| Cpu::with(path).is_some())
    }

    /// The fastest path that this CPU can run.
    pub fn best() -> Self {
        Self::available().next().unwrap_or(Self::Portable)
    }

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Neon => "neon",
            Self::Portable => "portable",
        }
    }
}

/// Proof that this CPU can run a vector path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cpu {
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
    Portable,
}

impl Cpu {
    pub fn with(path: VectorPath) -> Option<Self> {
        match path {
            #[cfg(target_arch = "x86_64")]
            VectorPath::Avx512 => Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            VectorPath::Avx2 => Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "aarch64")]
            VectorPath::Neon => Neon::detect().map(Self::Neon),
            VectorPath::Portable => Some(Self::Portable),
            _ => None,
        }
    }

    /// How many windows it steps side by side.
    #[inline(always)]
    pub fn lanes(self) -> usize {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => 4,
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => 4,
            _ => 8,
        }
    }

    pub fn run<J: Job>(self, job: J) -> J::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(token) => token.run(job),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(token) => token.run(job),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(token) => token.run(job),
            Self::Portable => portable::run(job),
        }
    }
}
