//! The bit-sliced step, written once over a vector type and compiled for every vector path.

mod circuit;
mod cpu;
mod prefetch;
mod vector;
mod window;

pub use self::cpu::VectorPath;
pub(crate) use self::{
    circuit::{AnyCircuit, Circuit},
    cpu::Cpu,
    prefetch::prefetch,
    vector::{Job, Vector},
    window::{Bands, Window, eight},
};
use crate::rule::Rule;

/// Steps one 64×64 window with no engine around it; `None` if the CPU lacks the path.
///
/// Each generation spoils one more ring of cells at the rim.
pub fn step_window(
    rows: &[u64; 64],
    rule: Rule,
    generations: u32,
    path: VectorPath,
) -> Option<[u64; 64]> {
    let cpu = Cpu::with(path)?;
    Some(match &AnyCircuit::new(rule) {
        AnyCircuit::Life(circuit) => cpu.run(BareSteps { rows, circuit, generations }),
        AnyCircuit::Table(circuit) => cpu.run(BareSteps { rows, circuit, generations }),
    })
}

struct BareSteps<'a, C> {
    rows: &'a [u64; 64],
    circuit: &'a C,
    generations: u32,
}

impl<C: Circuit> Job for BareSteps<'_, C> {
    type Output = [u64; 64];

    #[inline(always)]
    fn run<V: Vector>(self, token: V::Token) -> [u64; 64] {
        step_rows::<V>(token, self.rows, self.circuit, self.generations)
    }
}

/// Steps a window that is in memory, as part of a [`Job`].
#[inline(always)]
pub(crate) fn step_rows<V: Vector>(
    token: V::Token,
    rows: &[u64; 64],
    circuit: &impl Circuit,
    generations: u32,
) -> [u64; 64] {
    let mut window = Window::from_bands(eight!(band => V::load(token, &rows[8 * band..])));
    for _ in 0..generations {
        window = window.step(circuit);
    }
    let (bands, mut rows) = (window.to_bands(), [0; 64]);
    eight!(band => bands[band].store(&mut rows[8 * band..]));
    rows
}
