//! One thread's part in a leap: Gosper's recursion, on many nodes of a level at once.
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
//! One node's future takes seven cache misses in a row, each waiting for the last. So a *frame* holds
//! a batch of nodes, and takes them through each stage together. It *claims* the parts whose futures
//! are unknown, which keeps two threads from the same work, and they become the next frame.
//!
//! The frames are on the heap. A tree of any height therefore fits, a collection can find every node
//! in use, and a leap can be put down and taken up again.

use super::{
    exchange::{Exchange, Task},
    leaf::{self, Leaf, StoredLeaf},
    node::{Branch, Halves, Id, Step},
    orders::Orders,
    plan::{KERNEL_LEVEL, Plan},
    store::Store,
};
use crate::{
    kernel::{Kernel, MOST_LANES, Window},
    limits::Limits,
    quadtree::square_at,
};

const WORK_PER_CLOCK_READ: u64 = 256;

/// The most nodes of each kind that one step adds for each node of a batch.
pub(super) const GROWTH: usize = 9;

/// What the threads of a leap have in common.
pub(super) struct Shift<'a> {
    pub store: &'a Store,
    pub kernel: &'a Kernel,
    pub plan: &'a Plan,
    pub exchange: &'a Exchange,
    /// The node whose partial future ends the leap.
    pub root: Id,
    /// The most nodes in a frame.
    pub batch: usize,
    /// The nodes that all threads may add between two looks at the store.
    pub slack: usize,
    /// The memory is that of the store alone.
    pub limits: Limits,
    /// A worker's `work` at which to pause.
    pub until: u64,
}

/// On the worker's stack, from `start`: its nodes, and then nine or four parts for each.
#[derive(Clone, Copy)]
struct Frame {
    level: usize,
    step: Step,
    start: usize,
    count: usize,
    is_in_second_stage: bool,
    step_of_parts: Step,
    /// Up to this place on the stack, each part is replaced by its future.
    resolved: usize,
    /// Up to this one, each was known or claimed.
    scanned: usize,
}

#[repr(align(128))]
pub(super) struct Worker {
    frames: Vec<Frame>,
    stack: Vec<Id>,
    branches: Orders<Branch>,
    leaves: Orders<StoredLeaf>,
    windows: [Window; MOST_LANES],
    /// The branches that it has given a partial future.
    pub partials: Vec<Id>,
    /// The nodes whose futures it has begun.
    pub work: u64,
    /// Those with no first stage, which a longer leap would have needed no more of.
    pub idle_work: u64,
}

impl Worker {
    pub fn new() -> Self {
        Self {
            frames: Vec::new(),
            stack: Vec::new(),
            branches: Orders::new(),
            leaves: Orders::new(),
            windows: [Window::EMPTY; MOST_LANES],
            partials: Vec::new(),
            work: 0,
            idle_work: 0,
        }
    }

    /// What a level takes of its stack, at most.
    pub fn bytes_per_level(batch: usize) -> usize {
        size_of::<Frame>() + 10 * batch * size_of::<Id>()
    }

    /// Every node that it still needs. It gives up its unused numbers, for a collection changes them.
    pub fn roots(&mut self) -> &mut [Id] {
        (self.branches, self.leaves) = (Orders::new(), Orders::new());
        &mut self.stack
    }

    pub fn release_claims(&self, store: &Store) {
        for frame in &self.frames {
            for &node in &self.stack[frame.start..][..frame.count] {
                store.branch(node).set_future(frame.step, Id::UNKNOWN);
            }
        }
    }

    /// Returns when the leap is finished or paused.
    pub fn run(&mut self, shift: &Shift<'_>, is_alone: bool) {
        (self.branches.pen.is_alone, self.leaves.pen.is_alone) = (is_alone, is_alone);
        let Shift { store, exchange, .. } = *shift;
        let mut next_clock_read = self.work + WORK_PER_CLOCK_READ;
        loop {
            self.resolve(store);
            if exchange.is_paused()
                || self.work >= shift.until
                || store.bytes() > shift.limits.memory
                || !store.has_room_for(shift.slack)
            {
                return;
            } else if self.work >= next_clock_read {
                if shift.limits.is_overdue() {
                    return;
                }
                next_clock_read = self.work + WORK_PER_CLOCK_READ;
            }

            match self.frames.last().copied() {
                None if store.branch(shift.root).future(Step::Partial).is_node() => return,
                None => self.help(shift, usize::MAX, shift.root, Step::Partial),
                Some(frame) if frame.scanned < self.stack.len() => self.claim(shift, frame),
                Some(frame) if frame.resolved < self.stack.len() => {
                    self.help(shift, frame.level, self.stack[frame.resolved], frame.step_of_parts);
                }
                Some(frame) if frame.is_in_second_stage => self.finish(store, frame),
                Some(frame) => self.begin_second_stage(shift, frame),
            }
        }
    }

    #[inline(always)]
    fn resolve(&mut self, store: &Store) {
        let Some(frame) = self.frames.last_mut() else { return };
        for part in &mut self.stack[frame.resolved..] {
            let future = store.branch(*part).future(frame.step_of_parts);
            if !future.is_node() {
                // A collection may have dropped a future that was known.
                if future == Id::UNKNOWN {
                    frame.scanned = frame.resolved;
                }
                break;
            }
            *part = future;
            frame.resolved += 1;
        }
        frame.scanned = frame.scanned.max(frame.resolved);
    }

    /// Does other threads' work on lower levels while one of them works out an awaited future.
    fn help(&mut self, shift: &Shift<'_>, level: usize, awaited: Id, step: Step) {
        let is_over = || shift.store.branch(awaited).future(step) != Id::CLAIMED;
        if let Some(Task { level, step, nodes }) = shift.exchange.wait(level, is_over) {
            let start = self.stack.len();
            self.stack.extend(nodes);
            self.open(shift, level, step, start);
        }
    }

    #[inline(always)]
    fn claim(&mut self, shift: &Shift<'_>, frame: Frame) {
        let (start, mut at, step) = (self.stack.len(), frame.scanned, frame.step_of_parts);
        while at < start && self.stack.len() - start < shift.batch {
            let part = self.stack[at];
            let branch = shift.store.branch(part);
            if branch.future(step) == Id::UNKNOWN && branch.claim(step, self.branches.pen.is_alone)
            {
                self.stack.push(part);
            }
            at += 1;
        }
        self.top().scanned = at;
        if self.stack.len() > start {
            self.open(shift, frame.level - 1, step, start);
        }
    }

    #[inline(always)]
    fn top(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("a frame is being worked on")
    }

    /// Starts on the claimed nodes that end the stack.
    fn open(&mut self, shift: &Shift<'_>, level: usize, step: Step, start: usize) {
        let store = shift.store;
        let mut count = self.stack.len() - start;
        if count > 1 && shift.exchange.is_short_of_work() {
            count = count.div_ceil(2);
            shift.exchange.offer(Task { level, step, nodes: self.stack.split_off(start + count) });
        }
        self.work += count as u64;
        if level == KERNEL_LEVEL {
            return self.step_leaves(shift, step, start);
        }

        for &node in &self.stack[start..] {
            for child in store.children(node) {
                store.branches.prefetch_node(child.number());
            }
        }
        let parts = start + count;
        self.stack.resize(parts + 9 * count, Id::EMPTY);
        let resolved = if shift.plan.has_first_stage(level, step) {
            self.order_parts(store, start, count);
            parts
        } else {
            self.idle_work += count as u64;
            self.order_centres(store, level, start, count);
            self.stack.len()
        };
        self.branches.deliver(&store.branches, &mut self.stack, Id::branch);
        self.frames.push(Frame {
            level,
            step,
            start,
            count,
            is_in_second_stage: false,
            step_of_parts: Step::Full,
            resolved,
            scanned: resolved,
        });
    }

    #[inline(always)]
    fn order_parts(&mut self, store: &Store, start: usize, count: usize) {
        for index in 0..count {
            let (children, place) =
                (store.children(self.stack[start + index]), start + count + 9 * index);
            let (grid, parts) = (store.grid_under(children), &mut self.stack[place..place + 9]);
            [parts[0], parts[2], parts[6], parts[8]] = children;
            let mut order = |at: usize| {
                let square = Halves::of(square_at(&grid, at % 3, at / 3));
                self.branches.add(&store.branches, square, place + at);
            };
            [order(1), order(3), order(4), order(5), order(7)];
        }
    }

    /// The middles of the nine parts: their futures after no time.
    fn order_centres(&mut self, store: &Store, level: usize, start: usize, count: usize) {
        for index in 0..count {
            let grid = store.grid_under(store.children(self.stack[start + index]));
            for at in 0..9 {
                let (square, place) =
                    (square_at(&grid, at % 3, at / 3), start + count + 9 * index + at);
                if level - 1 > KERNEL_LEVEL {
                    self.branches.add(
                        &store.branches,
                        Halves::of(store.middle_under(square)),
                        place,
                    );
                } else if square != [Id::EMPTY; 4] {
                    self.leaves.add(&store.leaves, Leaf::centre_of(store.leaves_of(square)), place);
                }
            }
        }
        self.leaves.deliver(&store.leaves, &mut self.stack, Id::leaf);
    }

    #[inline(always)]
    fn begin_second_stage(&mut self, shift: &Shift<'_>, frame: Frame) {
        let (table, parts) = (&shift.store.branches, frame.start + frame.count);
        for (index, &[a, b, c, d, e, f, g, h, i]) in
            self.stack[parts..].as_chunks().0.iter().enumerate()
        {
            let place = parts + 4 * index;
            self.branches.add(table, Halves::of([a, b, d, e]), place);
            self.branches.add(table, Halves::of([b, c, e, f]), place + 1);
            self.branches.add(table, Halves::of([d, e, g, h]), place + 2);
            self.branches.add(table, Halves::of([e, f, h, i]), place + 3);
        }
        self.stack.truncate(parts + 4 * frame.count);
        self.stack[parts..].fill(Id::EMPTY);
        self.branches.deliver(table, &mut self.stack, Id::branch);
        *self.top() = Frame {
            is_in_second_stage: true,
            step_of_parts: shift.plan.step_of_second_stage(frame.level, frame.step),
            resolved: parts,
            scanned: parts,
            ..frame
        };
    }

    #[inline(always)]
    fn finish(&mut self, store: &Store, frame: Frame) {
        let parts = frame.start + frame.count;
        for (index, &square) in self.stack[parts..].as_chunks().0.iter().enumerate() {
            self.branches.add(&store.branches, Halves::of(square), parts + index);
        }
        self.stack.truncate(parts + frame.count);
        self.stack[parts..].fill(Id::EMPTY);
        self.branches.deliver(&store.branches, &mut self.stack, Id::branch);
        self.frames.pop();
        self.remember(store, frame.step, frame.start);
    }

    fn step_leaves(&mut self, shift: &Shift<'_>, step: Step, start: usize) {
        let (store, end) = (shift.store, self.stack.len());
        let generations = shift.plan.kernel_generations(step);
        let nodes = &self.stack[start..];
        leaf::futures_of(
            store,
            nodes,
            shift.kernel,
            generations,
            &mut self.windows,
            |index, future| {
                self.leaves.add(&store.leaves, future, end + index);
            },
        );
        self.stack.resize(2 * end - start, Id::EMPTY);
        self.leaves.deliver(&store.leaves, &mut self.stack, Id::leaf);
        self.remember(store, step, start);
    }

    /// Takes some nodes, and then as many futures, off the end of the stack.
    #[inline(always)]
    fn remember(&mut self, store: &Store, step: Step, start: usize) {
        let (nodes, futures) = self.stack[start..].split_at((self.stack.len() - start) / 2);
        for (&node, &future) in nodes.iter().zip(futures) {
            store.branch(node).set_future(step, future);
        }
        if step == Step::Partial {
            self.partials.extend_from_slice(nodes);
        }
        self.stack.truncate(start);
    }
}
