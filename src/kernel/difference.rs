//! One window's difference from a background that is known to have period 2.

use super::{
    batch,
    circuit::{Circuit, CircuitJob},
    single::{interleave, step},
    vector::{Vector, eight, transpose},
    window::Window,
};

/// All but the rim, where the difference is taken to stay empty. Its first and last row are in the same
/// places when it is interleaved.
const INSIDE: Window = {
    let mut rows = [u64::MAX >> 2 << 1; 64];
    (rows[0], rows[63]) = (0, 0);
    Window(rows)
};

pub(super) struct DifferenceSteps<'a> {
    pub difference: &'a mut Window,
    /// In even and in odd generations.
    pub background: &'a [Window; 2],
    /// Gets every cell that differs in a generation before the last.
    pub envelope: &'a mut Window,
    pub generations: u32,
}

impl CircuitJob for DifferenceSteps<'_> {
    #[inline(always)]
    fn run<V: Vector, W: Vector<Token = V::Token>>(self, token: V::Token, circuit: &impl Circuit) {
        let Self { difference, background, envelope, generations } = self;
        if W::IS_PLAIN {
            *envelope = Window::EMPTY;
            for generation in 0..generations as usize {
                let (now, next) = (&background[generation % 2], &background[1 - generation % 2]);
                for y in 0..64 {
                    envelope.0[y] |= difference.0[y];
                    difference.0[y] ^= now.0[y];
                }
                batch::step(&mut difference.0, circuit);
                for y in 0..64 {
                    difference.0[y] = (difference.0[y] ^ next.0[y]) & INSIDE.0[y];
                }
            }
            return;
        }
        let phases = [interleave::<W>(token, &background[0]), interleave(token, &background[1])];
        let (inside, mut rows) =
            (eight!(v => W::load(token, &INSIDE.0[8 * v..])), interleave(token, difference));
        let mut seen = [W::splat(token, 0); 8];
        for generation in 0..generations as usize {
            let (now, next) = (&phases[generation % 2], &phases[1 - generation % 2]);
            seen = eight!(v => seen[v] | rows[v]);
            rows = step(eight!(v => rows[v] ^ now[v]), circuit);
            rows = eight!(v => (rows[v] ^ next[v]) & inside[v]);
        }
        let (rows, seen) = (transpose(rows), transpose(seen));
        eight!(band => rows[band].store(&mut difference.0[8 * band..]));
        eight!(band => seen[band].store(&mut envelope.0[8 * band..]));
    }
}
