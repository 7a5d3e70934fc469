//! One leap: the middle of a node, any number of generations on.
//!
//! ```text
//!   the node, as 4×4     nine overlapping    their futures,      the futures
//!   grandchildren        parts               as four parts       of those
//!   +--+--+--+--+
//!   |  |  |  |  |          0   1   2          +--+--+--+
//!   +--+--+--+--+                             |  |  |  |          +--+--+
//!   |  |  |  |  |    ->    3   4   5    ->    +--+--+--+    ->    |  |  |
//!   +--+--+--+--+                             |  |  |  |          +--+--+
//!   |  |  |  |  |          6   7   8          +--+--+--+          |  |  |
//!   +--+--+--+--+                             |  |  |  |          +--+--+
//!   |  |  |  |  |                             +--+--+--+
//!   +--+--+--+--+
//! ```
//!
//! In a full step, each of the two stages is a full step of the level below. In a partial step, the
//! first stage is either that or no time at all, as one bit of the leap's length says, and the second
//! stage does the rest. So a leap of any length is one descent, with two kinds of step on each level.
//!
//! The recursion is kept in frames on the heap. A tree of any height therefore fits, a collection can
//! find every node in use, and a leap can be put down and taken up again.

use dashu_int::{UBig, ops::BitTest};

use super::{
    leaf::{self, LeafStepper},
    store::{Id, Step, Store},
};
use crate::quadtree::square_at;

/// The level whose nodes the kernel steps.
pub(super) const KERNEL_LEVEL: usize = leaf::LEVEL + 1;
/// A full step on that level.
const KERNEL_STEP: u32 = 1 << (KERNEL_LEVEL - 2);

/// A node whose future is being worked out.
#[derive(Clone, Copy)]
struct Frame {
    node: Id,
    step: Step,
    /// Each is replaced by its future in turn. The second stage uses the first four.
    parts: [Id; 9],
    done: u8,
    count: u8,
    step_of_parts: Step,
}

pub(super) struct Leap {
    generations: UBig,
    /// `generations` - 1. Bit `k` says whether a partial step on level `k + 3` has a first stage.
    bits: UBig,
    /// Up to this level, a node's share of the leap is a full step.
    full_level: usize,
    /// The generations of a partial step in the kernel.
    kernel_share: u32,
    /// The level of the first frame. Each further frame is one lower.
    level: usize,
    frames: Vec<Frame>,
    /// The frames opened and the windows stepped so far.
    pub work: u64,
    /// The frames with no first stage, which a longer leap would have needed no more of.
    pub idle_work: u64,
    pub collections: u32,
}

impl Leap {
    /// `node` is above the kernel's level, and at least eight times as wide as the leap is long.
    pub fn new(store: &mut Store, node: Id, level: usize, generations: UBig) -> Self {
        let bits = &generations - 1u8;
        let mut leap = Self {
            full_level: generations.trailing_zeros().unwrap_or(0) + 2,
            kernel_share: &bits % KERNEL_STEP + 1,
            generations,
            bits,
            level,
            frames: Vec::new(),
            work: 0,
            idle_work: 0,
            collections: 0,
        };
        leap.open(store, node, Step::Partial);
        leap
    }

    pub fn generations(&self) -> &UBig {
        &self.generations
    }

    /// The level of the node that it started from.
    pub fn level(&self) -> usize {
        self.level
    }

    /// Every node that it still needs.
    pub fn roots(&mut self) -> impl Iterator<Item = &mut Id> {
        self.frames.iter_mut().flat_map(|Frame { node, parts, count, .. }| {
            parts[..usize::from(*count)].iter_mut().chain([node])
        })
    }

    /// What the frames come to at their deepest.
    pub fn bytes(&self) -> u64 {
        (self.level * size_of::<Frame>()) as u64
    }

    /// Gives the result, or `None` once `work` reaches `until` or the store outgrows `room`.
    pub fn run(
        &mut self,
        store: &mut Store,
        kernel: &LeafStepper,
        until: u64,
        room: u64,
    ) -> Option<Id> {
        loop {
            let level = self.level + 1 - self.frames.len();
            let frame = self.frames.last_mut().expect("a finished leap is not run again");
            let step = frame.step_of_parts;
            let mut unknown = None;
            while frame.done < frame.count {
                let part = frame.parts[usize::from(frame.done)];
                let mut future = store.future(part, step);
                if future == Id::UNKNOWN {
                    if level - 1 > KERNEL_LEVEL {
                        unknown = Some(part);
                        break;
                    }
                    let generations =
                        if step == Step::Full { KERNEL_STEP } else { self.kernel_share };
                    let leaf = kernel.future_of(store.leaves_of(store.children(part)), generations);
                    future = store.add_leaf(&leaf);
                    store.remember(part, step, future);
                    self.work += 1;
                }
                frame.parts[usize::from(frame.done)] = future;
                frame.done += 1;
            }

            if let Some(part) = unknown {
                if self.work >= until || store.bytes() > room {
                    return None;
                }
                self.open(store, part, step);
            } else if frame.count == 9 {
                let whole = frame.step == Step::Full || level - 1 <= self.full_level;
                frame.step_of_parts = if whole { Step::Full } else { Step::Partial };
                frame.begin_second_stage(store);
            } else {
                let [nw, ne, sw, se, ..] = frame.parts;
                let future = store.join([nw, ne, sw, se]);
                store.remember(frame.node, frame.step, future);
                self.frames.pop();
                let Some(parent) = self.frames.last_mut() else { return Some(future) };
                parent.parts[usize::from(parent.done)] = future;
                parent.done += 1;
            }
        }
    }

    #[inline(always)]
    fn open(&mut self, store: &mut Store, node: Id, step: Step) {
        let level = self.level - self.frames.len();
        let grid = store.grandchildren(node);
        let square = |at: usize| square_at(&grid, at % 3, at / 3);
        let (parts, done) = if step == Step::Full || self.bits.bit(level - 3) {
            let [nw, ne, sw, se] = store.children(node);
            let [n, w, middle, e, s] =
                store.join_all([square(1), square(3), square(4), square(5), square(7)]);
            ([nw, n, ne, w, middle, e, sw, s, se], 0)
        } else {
            self.idle_work += 1;
            (std::array::from_fn(|at| store.centre_of(square(at))), 9)
        };
        self.frames.push(Frame { node, step, parts, done, count: 9, step_of_parts: Step::Full });
        self.work += 1;
    }
}

impl Frame {
    #[inline(always)]
    fn begin_second_stage(&mut self, store: &mut Store) {
        let [a, b, c, d, e, f, g, h, i] = self.parts;
        let four = store.join_all([[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]]);
        self.parts[..4].copy_from_slice(&four);
        (self.done, self.count) = (0, 4);
    }
}
