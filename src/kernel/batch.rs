//! Several windows, stepped side by side: lane `l` of vector `y` holds row `y` of window `l`.
//!
//! No lane is ever moved, and any range of rows can be stepped. Each generation leaves out one more row
//! at the top and at the bottom, since those would be spoilt.

use std::{mem::MaybeUninit, ops::Range};

use super::{
    circuit::{Circuit, CircuitJob, Sum},
    vector::{Vector, eight, transpose},
    window::Window,
};

/// Some generations of a stack of rows.
pub(super) trait StackSteps {
    /// The rows are an even number, and each generation leaves out one more at each end.
    fn steps<V: Vector>(&self, rows: &mut [V], generations: usize);
}

impl<C: Circuit> StackSteps for C {
    #[inline(always)]
    fn steps<V: Vector>(&self, mut rows: &mut [V], generations: usize) {
        for _ in 0..generations {
            step(rows, self);
            rows = inner(rows);
        }
    }
}

/// Without the first and the last.
#[inline(always)]
pub(super) fn inner<V>(rows: &mut [V]) -> &mut [V] {
    let end = rows.len() - 1;
    &mut rows[1..end]
}

pub(crate) struct BatchSteps<'a> {
    pub windows: &'a mut [Window],
    pub wanted: Range<usize>,
    pub generations: u32,
}

impl CircuitJob for BatchSteps<'_> {
    #[inline(always)]
    fn run<V: Vector, W: Vector<Token = V::Token>>(self, token: V::Token, circuit: &impl Circuit) {
        self.run_with::<V>(token, circuit);
    }
}

impl BatchSteps<'_> {
    #[inline(always)]
    pub(super) fn run_with<V: Vector>(self, token: V::Token, circuit: &impl StackSteps) {
        let Self { windows, wanted, generations } = self;
        let (margin, last) = ((generations as usize).next_multiple_of(8), windows.len() - 1);
        let (top, bottom) = (wanted.start - margin, wanted.end + margin);
        assert!(last < V::LANES && (bottom - top).is_multiple_of(8) && bottom <= 64);

        let mut stack = [const { MaybeUninit::<V>::uninit() }; 64];
        let stack = &mut stack[..bottom - top];
        for (index, square) in stack.chunks_exact_mut(V::LANES).enumerate() {
            let y = top + index * V::LANES;
            let rows = transpose(eight!(lane => V::load(token, &windows[lane.min(last)].0[y..])));
            for row in 0..V::LANES {
                square[row].write(rows[row]);
            }
        }
        // SAFETY: the loop has written every vector, as `LANES` divides 8.
        let stack = unsafe { &mut *(std::ptr::from_mut(stack) as *mut [V]) };

        let spoilt = generations as usize;
        circuit.steps(&mut stack[margin - spoilt..margin + wanted.len() + spoilt], spoilt);

        for (index, square) in stack[margin..][..wanted.len()].chunks_exact(V::LANES).enumerate() {
            let rows = transpose(eight!(row => square[row % V::LANES]));
            let y = wanted.start + index * V::LANES;
            eight!(lane => if lane < V::LANES && lane <= last {
                rows[lane].store(&mut windows[lane].0[y..]);
            });
        }
    }
}

/// Steps all but the first and last of an even number of rows, two at a time.
#[inline(always)]
pub(super) fn step<V: Vector>(rows: &mut [V], circuit: &impl Circuit) {
    let (mut above, mut upper) = (Sum::along(rows[0]), Sum::along(rows[1]));
    let mut rest = &mut rows[1..];
    while let [first, second, third, ..] = rest {
        let (lower, below) = (Sum::along(*second), Sum::along(*third));
        *first = circuit.next(*first, [upper, lower, above]);
        *second = circuit.next(*second, [upper, lower, below]);
        (above, upper) = (lower, below);
        rest = &mut rest[2..];
    }
}
