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
    leaf::{Leaf, StoredLeaf},
    node::{Halves, Id, Step, StoredBranch},
    orders::Orders,
    plan::{KERNEL_LEVEL, Plan},
    store::{NodeStore, futures_of},
};
use crate::{
    base::Budget,
    kernel::{Kernel, MOST_LANES, Window},
    quadtree::square_at,
};

const NODES_PER_CLOCK_READ: u64 = 256;

/// Enough to keep the memory busy. A larger batch would push its own nodes out of the cache.
pub(super) const MOST_IN_A_BATCH: usize = 128;

/// The most nodes of each kind that one step adds for each node of a batch.
pub(super) const GROWTH: usize = 9;

/// What the threads of a leap have in common.
pub(super) struct Round<'a> {
    pub store: &'a NodeStore,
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
    pub budget: Budget<'a>,
    /// The `work` that a worker may add before it pauses the leap. Each counts from its own, so a
    /// pause means that some was done.
    pub allowance: u64,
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

#[derive(Default)]
#[repr(align(128))]
pub(super) struct LeapWorker {
    frames: Vec<Frame>,
    stack: Vec<Id>,
    branches: Orders<StoredBranch>,
    leaves: Orders<StoredLeaf>,
    windows: [Window; MOST_LANES],
    /// The branches that it has given a partial future.
    pub partials: Vec<Id>,
    /// The nodes whose futures it has begun.
    pub work: u64,
    /// Those with no first stage, which a longer leap would have needed no more of.
    pub idle_work: u64,
}

impl LeapWorker {
    /// What a level takes of its stack, at most.
    pub fn bytes_per_level(batch: usize) -> usize {
        size_of::<Frame>() + 10 * batch * size_of::<Id>()
    }

    /// Every node that it still needs. It gives up its unused numbers, for a collection changes them.
    pub fn roots(&mut self) -> &mut [Id] {
        (self.branches, self.leaves) = Default::default();
        &mut self.stack
    }

    pub fn release_claims(&self, store: &NodeStore) {
        for frame in &self.frames {
            for &node in &self.stack[frame.start..][..frame.count] {
                store.branch(node).set_future(frame.step, Id::UNKNOWN);
            }
        }
    }

    /// Returns when the leap is finished or paused.
    pub fn run(&mut self, round: &Round<'_>, is_alone: bool) {
        (self.branches.allotment.is_alone, self.leaves.allotment.is_alone) = (is_alone, is_alone);
        let Round { store, exchange, .. } = *round;
        let until = self.work.saturating_add(round.allowance);
        let mut next_clock_read = self.work + NODES_PER_CLOCK_READ;
        loop {
            self.resolve(store);
            if exchange.is_paused()
                || self.work >= until
                || store.bytes() > round.budget.memory
                || !store.has_room_for(round.slack)
            {
                return;
            } else if self.work >= next_clock_read {
                if round.budget.check().is_err() {
                    return;
                }
                next_clock_read = self.work + NODES_PER_CLOCK_READ;
            }

            match self.frames.last().copied() {
                None if store.branch(round.root).future(Step::Partial).is_node() => return,
                None => self.help(round, usize::MAX, round.root, Step::Partial),
                Some(frame) if frame.scanned < self.stack.len() => self.claim(round, frame),
                Some(frame) if frame.resolved < self.stack.len() => {
                    self.help(round, frame.level, self.stack[frame.resolved], frame.step_of_parts);
                }
                Some(frame) if frame.is_in_second_stage => self.finish(store, frame),
                Some(frame) => self.begin_second_stage(round, frame),
            }
        }
    }

    #[inline(always)]
    fn resolve(&mut self, store: &NodeStore) {
        let Some(frame) = self.frames.last_mut() else { return };
        let (branches, step) = (store.branches.view().nodes, frame.step_of_parts);
        let mut resolved = frame.resolved;
        for part in &mut self.stack[resolved..] {
            let future = branches[part.number() as usize].future(step);
            if !future.is_node() {
                // A collection may have dropped a future that was known.
                if future == Id::UNKNOWN {
                    frame.scanned = resolved;
                }
                break;
            }
            *part = future;
            resolved += 1;
        }
        frame.resolved = resolved;
        frame.scanned = frame.scanned.max(frame.resolved);
    }

    /// Does other threads' work on lower levels while one of them works out an awaited future.
    fn help(&mut self, round: &Round<'_>, level: usize, awaited: Id, step: Step) {
        let is_over = || round.store.branch(awaited).future(step) != Id::CLAIMED;
        if let Some(Task { level, step, nodes }) =
            round.exchange.wait(level, &round.budget, is_over)
        {
            let start = self.stack.len();
            self.stack.extend(nodes);
            self.open(round, level, step, start);
        }
    }

    #[inline(always)]
    fn claim(&mut self, round: &Round<'_>, frame: Frame) {
        let (start, step, is_alone) =
            (self.stack.len(), frame.step_of_parts, self.branches.allotment.is_alone);
        let (branches, parts) = (round.store.branches.view().nodes, &self.stack[frame.scanned..]);
        let (mut unknown, mut count, mut scanned) = ([Id::EMPTY; MOST_IN_A_BATCH], 0, 0);
        // With no branch on whether a future is known.
        while scanned < parts.len() && count < round.batch {
            let part = parts[scanned];
            unknown[count] = part;
            count += usize::from(branches[part.number() as usize].future(step) == Id::UNKNOWN);
            scanned += 1;
        }
        for &part in &unknown[..count] {
            // It may be listed twice.
            let branch = &branches[part.number() as usize];
            if branch.future(step) == Id::UNKNOWN && branch.claim(step, is_alone) {
                self.stack.push(part);
            }
        }
        self.top().scanned += scanned;
        if self.stack.len() > start {
            self.open(round, frame.level - 1, step, start);
        }
    }

    #[inline(always)]
    fn top(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("a frame is being worked on")
    }

    /// Starts on the claimed nodes that end the stack.
    fn open(&mut self, round: &Round<'_>, level: usize, step: Step, start: usize) {
        let store = round.store;
        let mut count = self.stack.len() - start;
        if count > 1 && round.exchange.is_short_of_work() {
            count = count.div_ceil(2);
            round.exchange.offer(Task { level, step, nodes: self.stack.split_off(start + count) });
        }
        self.work += count as u64;
        if level == KERNEL_LEVEL {
            return self.step_leaves(round, step, start);
        }

        for &node in &self.stack[start..] {
            for child in store.children(node) {
                store.branches.prefetch_node(child.number());
            }
        }
        let parts = start + count;
        self.stack.resize(parts + 9 * count, Id::EMPTY);
        let resolved = if round.plan.has_first_stage(level, step) {
            self.order_parts(store, start, count);
            parts
        } else {
            self.idle_work += count as u64;
            self.order_centres(store, level, start, count);
            self.stack.len()
        };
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
    fn order_parts(&mut self, store: &NodeStore, start: usize, count: usize) {
        let mut form = self.branches.form(&store.branches, 5 * count);
        let (nodes, places) = self.stack[start..].split_at_mut(count);
        for (index, (&node, parts)) in nodes.iter().zip(places.as_chunks_mut::<9>().0).enumerate() {
            let children = store.children(node);
            let (grid, place) = (store.grid_under(children), 9 * index);
            [parts[0], parts[2], parts[6], parts[8]] = children;
            form.add(Halves::of(square_at(&grid, 1, 0)), place + 1);
            form.add(Halves::of(square_at(&grid, 0, 1)), place + 3);
            form.add(Halves::of(square_at(&grid, 1, 1)), place + 4);
            form.add(Halves::of(square_at(&grid, 2, 1)), place + 5);
            form.add(Halves::of(square_at(&grid, 1, 2)), place + 7);
        }
        form.deliver(places, Id::branch);
    }

    /// The middles of the nine parts: their futures after no time.
    fn order_centres(&mut self, store: &NodeStore, level: usize, start: usize, count: usize) {
        let (nodes, places) = self.stack[start..].split_at_mut(count);
        let squares = nodes.iter().flat_map(|&node| {
            let grid = store.grid_under(store.children(node));
            (0..9).map(move |at| square_at(&grid, at % 3, at / 3))
        });
        let squares = squares.enumerate().filter(|&(_, square)| square != [Id::EMPTY; 4]);
        if level - 1 > KERNEL_LEVEL {
            let mut form = self.branches.form(&store.branches, 9 * count);
            squares.for_each(|(place, square)| {
                form.add(Halves::of(store.middle_under(square)), place)
            });
            form.deliver(places, Id::branch);
        } else {
            let mut form = self.leaves.form(&store.leaves, 9 * count);
            squares.for_each(|(place, square)| {
                form.add(Leaf::centre_of(store.leaves_of(square)), place)
            });
            form.deliver(places, Id::leaf);
        }
    }

    #[inline(always)]
    fn begin_second_stage(&mut self, round: &Round<'_>, frame: Frame) {
        let parts = frame.start + frame.count;
        let mut form = self.branches.form(&round.store.branches, 4 * frame.count);
        for (index, &[a, b, c, d, e, f, g, h, i]) in
            self.stack[parts..].as_chunks().0.iter().enumerate()
        {
            form.add(Halves::of([a, b, d, e]), 4 * index);
            form.add(Halves::of([b, c, e, f]), 4 * index + 1);
            form.add(Halves::of([d, e, g, h]), 4 * index + 2);
            form.add(Halves::of([e, f, h, i]), 4 * index + 3);
        }
        self.stack.truncate(parts + 4 * frame.count);
        self.stack[parts..].fill(Id::EMPTY);
        form.deliver(&mut self.stack[parts..], Id::branch);
        *self.top() = Frame {
            is_in_second_stage: true,
            step_of_parts: round.plan.step_of_second_stage(frame.level, frame.step),
            resolved: parts,
            scanned: parts,
            ..frame
        };
    }

    #[inline(always)]
    fn finish(&mut self, store: &NodeStore, frame: Frame) {
        let (parts, mut form) =
            (frame.start + frame.count, self.branches.form(&store.branches, frame.count));
        for (index, &square) in self.stack[parts..].as_chunks().0.iter().enumerate() {
            form.add(Halves::of(square), index);
        }
        self.stack.truncate(parts + frame.count);
        self.stack[parts..].fill(Id::EMPTY);
        form.deliver(&mut self.stack[parts..], Id::branch);
        self.frames.pop();
        self.remember(store, frame.step, frame.start);
    }

    fn step_leaves(&mut self, round: &Round<'_>, step: Step, start: usize) {
        let (store, end) = (round.store, self.stack.len());
        let generations = round.plan.kernel_generations(step);
        let (nodes, mut form) =
            (&self.stack[start..], self.leaves.form(&store.leaves, end - start));
        let order = |index, future| form.add(future, index);
        futures_of(store, nodes, round.kernel, generations, &mut self.windows, order);
        self.stack.resize(2 * end - start, Id::EMPTY);
        form.deliver(&mut self.stack[end..], Id::leaf);
        self.remember(store, step, start);
    }

    /// Takes some nodes, and then as many futures, off the end of the stack.
    #[inline(always)]
    fn remember(&mut self, store: &NodeStore, step: Step, start: usize) {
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
