//! One leap: the middle of a node, any number of generations on, by as many threads as it is worth.

use super::{
    exchange::{Exchange, Task},
    node::{Id, Step},
    plan::Plan,
    root::Root,
    store::NodeStore,
    table::ALLOTMENT,
    worker::{GROWTH, LeapWorker, MOST_IN_A_BATCH, Round},
};
use crate::{
    base::{Budget, UBig},
    kernel::Kernel,
    platform::ThreadPool,
};

/// What a batch keeps alive on each level, for each of its nodes, and ample room besides.
const BYTES_PER_BATCHED_NODE: u64 = 16 << 10;

/// A leap gets a thread for each so much work that it has done.
const WORK_PER_THREAD: u64 = 500;

/// A thread's unused numbers, and its frames, must be a small part of the memory.
const BYTES_PER_THREAD: u64 = 4 << 20;

pub(super) struct Leap {
    plan: Plan,
    start: Root,
    batch: usize,
    most_threads: usize,
    workers: Vec<LeapWorker>,
    exchange: Exchange,
    pub collections: u32,
}

impl Leap {
    /// `start` is above the kernel's level, and at least eight times as wide as the leap is long.
    pub fn new(store: &NodeStore, start: Root, generations: UBig, memory: u64) -> Self {
        let (exchange, branch) = (Exchange::default(), store.branch(start.node));
        if !branch.future(Step::Partial).is_node() {
            branch.set_future(Step::Partial, Id::CLAIMED);
            let Root { level, node } = start;
            exchange.offer(Task { level, step: Step::Partial, nodes: vec![node] });
        }
        let batch = memory / BYTES_PER_BATCHED_NODE / start.level as u64;
        Self {
            plan: Plan::new(generations),
            start,
            batch: batch.clamp(1, MOST_IN_A_BATCH as u64) as usize,
            most_threads: (memory / BYTES_PER_THREAD).clamp(1, u16::MAX.into()) as usize,
            workers: vec![LeapWorker::default()],
            exchange,
            collections: 0,
        }
    }

    pub fn generations(&self) -> &UBig {
        &self.plan.generations
    }

    /// The level of the node that it started from.
    pub fn level(&self) -> usize {
        self.start.level
    }

    /// The nodes whose futures it has begun.
    pub fn work(&self) -> u64 {
        self.workers.iter().map(|worker| worker.work).sum()
    }

    /// Those with no first stage, which a longer leap would have needed no more of.
    pub fn idle_work(&self) -> u64 {
        self.workers.iter().map(|worker| worker.idle_work).sum()
    }

    /// Every node that it still needs.
    pub fn roots(&mut self) -> impl Iterator<Item = &mut Id> {
        let offered = self.exchange.tasks().iter_mut().flat_map(|task| &mut task.nodes);
        self.workers
            .iter_mut()
            .flat_map(LeapWorker::roots)
            .chain(offered)
            .chain([&mut self.start.node])
    }

    /// What the frames come to at their deepest.
    pub fn bytes(&self) -> u64 {
        (self.level() * self.workers.len() * LeapWorker::bytes_per_level(self.batch)) as u64
    }

    /// Leaves it unfinished for good.
    pub fn abandon(mut self, store: &NodeStore) {
        self.workers.iter().for_each(|worker| worker.release_claims(store));
        for Task { step, nodes, .. } in self.exchange.tasks() {
            nodes.iter().for_each(|&node| store.branch(node).set_future(*step, Id::UNKNOWN));
        }
    }

    /// Gives the result, or `None` after a pause: at a limit, for a larger index, or for more threads.
    pub fn run(
        &mut self,
        store: &mut NodeStore,
        kernel: &Kernel,
        pool: &mut ThreadPool,
        budget: Budget,
    ) -> Option<Root> {
        let per_thread = if pool.is_eager() { 1 } else { WORK_PER_THREAD };
        let earned = ((self.work() / per_thread) as usize).min(self.most_threads);
        let threads = pool.size_for(earned, 1).max(self.workers.len());
        self.workers.resize_with(threads, LeapWorker::default);
        let may_grow = threads >= earned && threads < self.most_threads;
        let slack = threads * (GROWTH * self.batch + ALLOTMENT);
        store.make_room(&|| budget.without_pause().check().is_err(), slack, pool);
        if !store.has_room_for(slack) {
            return None;
        }

        self.exchange.resume();
        let round = Round {
            store,
            kernel,
            plan: &self.plan,
            exchange: &self.exchange,
            root: self.start.node,
            batch: self.batch,
            slack,
            budget,
            allowance: if may_grow { 2 * per_thread } else { u64::MAX },
        };
        pool.share(&mut self.workers, |_, worker| {
            let _pause_on_return = Pause(round.exchange);
            worker.run(&round, threads == 1);
        });
        self.workers.iter_mut().for_each(|worker| store.partials.append(&mut worker.partials));

        let node = store.branch(self.start.node).future(Step::Partial);
        node.is_node().then_some(Root { node, level: self.start.level - 1 })
    }
}

/// The other threads may be waiting for one that returns, or panics.
struct Pause<'a>(&'a Exchange);

impl Drop for Pause<'_> {
    fn drop(&mut self) {
        self.0.pause();
    }
}

#[cfg(test)]
mod tests {

    use super::{super::HashLife, *};
    use crate::{
        Limits, Pattern, Settings,
        engine::Setup,
        kernel::{Cpu, VectorPath},
        platform::sync::explore,
        unstable::always_sharing,
    };

    /// Threads do not get equal shares, and the one that has done most may hold what all wait for.
    #[test]
    fn a_worker_that_is_far_ahead_of_the_first_goes_on() {
        explore(5, || {
            let (acorn, limits) = (Pattern::builtin("acorn").unwrap(), Limits::default());
            let (cpu, budget) = (Cpu::with(VectorPath::best()).unwrap(), Budget::of(&limits));
            let settings =
                always_sharing(Settings { threads: 64.try_into().ok(), ..Settings::default() });
            let setup = Setup::new(acorn.rule, acorn.topology, cpu, settings);
            let mut life = HashLife::load(setup, &acorn.cells, &budget).unwrap();
            let mut leap = life.begin(&256u32.into(), &budget);
            let mut round = |leap: &mut Leap| {
                leap.run(&mut life.store, &life.kernel, &mut life.pool, budget).is_some()
            };
            assert!(!round(&mut leap) && leap.work() >= 2);
            leap.workers.insert(0, LeapWorker::default());
            assert!((0..100).any(|_| round(&mut leap)), "stuck after {} nodes", leap.work());
        });
    }
}
