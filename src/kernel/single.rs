//! One window, stepped while it stays in registers.
//!
//! Its rows are interleaved: lane `l` of vector `v` holds row `8l + v`.
//!
//! ```text
//!              lane 0   lane 1  ...  lane 7
//!   vector 0   row 0    row 8        row 56
//!   vector 1   row 1    row 9        row 57
//!   ...
//!   vector 7   row 7    row 15       row 63
//! ```
//!
//! The rows above and below a vector's rows are then just the vectors before and after it, and
//! only the first and last need their lanes moved.

use super::{
    batch,
    circuit::{Circuit, CircuitJob, Sum},
    vector::{Vector, eight, transpose},
    window::Window,
};

pub(super) struct SingleSteps<'a> {
    pub window: &'a mut Window,
    pub generations: u32,
    pub grid: Option<&'a Window>,
}

impl CircuitJob for SingleSteps<'_> {
    #[inline(always)]
    fn run<V: Vector, W: Vector<Token = V::Token>>(self, token: V::Token, circuit: &impl Circuit) {
        // Plain integers have too few registers for this, and it takes long to compile.
        if W::IS_PLAIN {
            for _ in 0..self.generations {
                batch::step(&mut self.window.0, circuit);
                self.grid.iter().for_each(|grid| self.window.mask(grid));
            }
            return;
        }
        let mut rows = interleave::<W>(token, self.window);
        let mut grid = None;
        if let Some(window) = self.grid {
            grid = Some(interleave::<W>(token, window));
        }
        for _ in 0..self.generations {
            rows = step(rows, circuit);
            if let Some(grid) = &grid {
                rows = eight!(v => rows[v] & grid[v]);
            }
        }
        let bands = transpose(rows);
        eight!(band => bands[band].store(&mut self.window.0[8 * band..]));
    }
}

#[inline(always)]
pub(super) fn interleave<W: Vector>(token: W::Token, window: &Window) -> [W; 8] {
    transpose(eight!(band => W::load(token, &window.0[8 * band..])))
}

#[inline(always)]
pub(super) fn step<W: Vector>(rows: [W; 8], circuit: &impl Circuit) -> [W; 8] {
    let sums = eight!(v => Sum::along(rows[v]));
    let (first, last) = (sums[0], sums[7]);
    let above =
        Sum { low: last.low.behind_last_of(last.low), high: last.high.behind_last_of(last.high) };
    let below = Sum {
        low: first.low.before_first_of(first.low),
        high: first.high.before_first_of(first.high),
    };
    eight!(v => {
        let third = match v {
            0 => above,
            7 => below,
            _ => sums[if v.is_multiple_of(2) { v - 1 } else { v + 1 }],
        };
        circuit.next(rows[v], [sums[v & !1], sums[v | 1], third])
    })
}
