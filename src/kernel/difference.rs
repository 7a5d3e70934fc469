//! One window's difference from a background that is known to have period 2.

use super::{
    batch,
    circuit::{Circuit, CircuitJob},
    single::{interleave, step},
    vector::{Vector, eight, transpose},
    window::Window,
};

/// The generations that one envelope is of.
pub(crate) const LEG: u32 = 8;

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
    pub envelopes: &'a mut [Window],
    pub generations: u32,
}

impl CircuitJob for DifferenceSteps<'_> {
    #[inline(always)]
    fn run<V: Vector, W: Vector<Token = V::Token>>(self, token: V::Token, circuit: &impl Circuit) {
        if W::IS_PLAIN {
            return self.run_by_rows(|window| batch::step(&mut window.0, circuit));
        }
        let Self { difference, background, envelopes, mut generations } = self;
        let phases = [interleave::<W>(token, &background[0]), interleave(token, &background[1])];
        let inside = eight!(v => W::load(token, &INSIDE.0[8 * v..]));
        let (mut rows, none) = (interleave::<W>(token, difference), W::splat(token, 0));
        for envelope in envelopes {
            let mut seen = [none; 8];
            for generation in 0..generations.min(LEG) as usize {
                let (now, next) = (&phases[generation % 2], &phases[1 - generation % 2]);
                seen = eight!(v => seen[v] | rows[v]);
                rows = step(eight!(v => rows[v] ^ now[v]), circuit);
                rows = eight!(v => (rows[v] ^ next[v]) & inside[v]);
            }
            generations = generations.saturating_sub(LEG);
            let wide = eight!(v => seen[v] | seen[v] << 1 | seen[v] >> 1);
            let bands = transpose(eight!(v => {
                let above = if v == 0 { wide[7].behind_last_of(none) } else { wide[(v + 7) % 8] };
                let below = if v == 7 { wide[0].before_first_of(none) } else { wide[(v + 1) % 8] };
                above | wide[v] | below
            }));
            eight!(band => bands[band].store(&mut envelope.0[8 * band..]));
        }
        let bands = transpose(rows);
        eight!(band => bands[band].store(&mut difference.0[8 * band..]));
    }
}

impl DifferenceSteps<'_> {
    #[inline(always)]
    pub fn run_by_rows(self, step: impl Fn(&mut Window)) {
        let Self { difference, background, envelopes, mut generations } = self;
        for envelope in envelopes {
            let mut wide = [0; 66];
            for generation in 0..generations.min(LEG) as usize {
                let (now, next) = (&background[generation % 2], &background[1 - generation % 2]);
                let rows = &mut difference.0;
                for y in 0..64 {
                    wide[y + 1] |= rows[y] | rows[y] << 1 | rows[y] >> 1;
                    rows[y] ^= now.0[y];
                }
                step(difference);
                for (y, row) in difference.0.iter_mut().enumerate() {
                    *row = (*row ^ next.0[y]) & INSIDE.0[y];
                }
            }
            generations = generations.saturating_sub(LEG);
            envelope.0 = std::array::from_fn(|y| wide[y] | wide[y + 1] | wide[y + 2]);
        }
    }
}
