//! Garbage collection: mark what is worth keeping, then close the gaps.
//!
//! Only the roots and their children must stay. Futures and young nodes stay too while there is room,
//! because whatever is dropped may have to be worked out again.

use super::{
    node::{Halves, Id, Step},
    store::{BRANCH_BYTES, LEAF_BYTES, NodeStore},
    table::TableNode,
};
use crate::base::{Budget, Stop};

const NODES_PER_CHECK: u32 = 1 << 16;

const BOTH_STEPS: [Step; 2] = [Step::Full, Step::Partial];

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Keep {
    Roots,
    Futures,
    YoungNodes,
}

/// For each node: whether it stays, and then its new number.
struct Marks {
    branches: Vec<u32>,
    leaves: Vec<u32>,
    bytes: u64,
}

const DROPPED: u32 = u32::MAX;

impl Marks {
    fn of(&mut self, id: Id) -> &mut u32 {
        &mut (if id.is_leaf() { &mut self.leaves } else { &mut self.branches })
            [id.number() as usize]
    }

    fn number_in_order(&mut self) {
        for marks in [&mut self.branches, &mut self.leaves] {
            let kept = marks.iter_mut().filter(|mark| **mark != DROPPED);
            kept.zip(0..).for_each(|(mark, number)| *mark = number);
        }
    }

    fn new_id(&mut self, id: Id) -> Id {
        if !id.is_node() {
            id
        } else if *self.of(id) == DROPPED {
            Id::UNKNOWN
        } else {
            id.renumbered(*self.of(id))
        }
    }
}

impl NodeStore {
    /// Shrinks to the budget if the roots allow, and gives the roots their new ids. If the time runs
    /// out first, no node is changed.
    pub fn collect(&mut self, roots: &mut [&mut Id], budget: &Budget) -> Result<(), Stop> {
        self.branches.drop_index();
        self.leaves.drop_index();
        let (budget, mut keeps) =
            (budget.without_pause(), [Keep::YoungNodes, Keep::Futures].iter());
        let mut marks = loop {
            let Some(&keep) = keeps.next() else {
                break self.mark(roots, Keep::Roots, &budget.with_memory(u64::MAX))?;
            };
            match self.mark(roots, keep, &budget) {
                Err(Stop::OutOfMemory) => {}
                marks => break marks?,
            }
        };
        marks.number_in_order();

        roots.iter_mut().for_each(|root| **root = marks.new_id(**root));
        self.close_gaps(&mut marks);
        let all = (1..self.branches.len() as u32).map(Id::branch);
        self.partials = all.filter(|&id| self.branch(id).future(Step::Partial).is_node()).collect();
        Ok(())
    }

    /// The indexes are rebuilt when the next node is added.
    fn close_gaps(&mut self, marks: &mut Marks) {
        let mut kept = 0;
        for old in
            (0..self.leaves.len() as u32).filter(|&old| marks.leaves[old as usize] != DROPPED)
        {
            self.leaves[kept].reset(&self.leaves[old].key());
            kept += 1;
        }
        self.leaves.truncate(kept as usize);

        kept = 0;
        for old in (0..self.branches.len() as u32).map(Id::branch) {
            if *marks.of(old) != DROPPED {
                let futures = BOTH_STEPS.map(|step| marks.new_id(self.branch(old).future(step)));
                let branch = &self.branches[kept];
                branch.reset(&Halves::of(self.children(old).map(|child| marks.new_id(child))));
                BOTH_STEPS
                    .into_iter()
                    .for_each(|step| branch.set_future(step, futures[step as usize]));
                kept += 1;
            }
        }
        self.branches.truncate(kept as usize);
    }

    fn mark(&self, roots: &[&mut Id], keep: Keep, budget: &Budget) -> Result<Marks, Stop> {
        let count = self.branches.len();
        let [branches, leaves] = [count, self.leaves.len()].map(|len| vec![DROPPED; len]);
        let mut marks = Marks { branches, leaves, bytes: 0 };
        (marks.branches[0], marks.leaves[0]) = (0, 0);
        let first_young = if keep == Keep::YoungNodes { count - count / 4 } else { count };
        let young = (first_young as u32..count as u32).map(Id::branch);
        let young = young.filter(|&id| self.children(id) != [Id::EMPTY; 4]);

        let mut stack = Vec::new();
        for start in roots.iter().map(|root| **root).chain(young) {
            stack.push(start);
            while let Some(id) = stack.pop() {
                if !id.is_node() || std::mem::take(marks.of(id)) != DROPPED {
                    continue;
                }
                marks.bytes += (if id.is_leaf() { LEAF_BYTES } else { BRANCH_BYTES }) as u64;
                if marks.bytes > budget.memory {
                    return Err(Stop::OutOfMemory);
                } else if id.number().is_multiple_of(NODES_PER_CHECK) {
                    budget.check()?;
                }
                if !id.is_leaf() {
                    stack.extend(self.children(id));
                    if keep >= Keep::Futures {
                        stack.extend(BOTH_STEPS.map(|step| self.branch(id).future(step)));
                    }
                }
            }
        }
        Ok(marks)
    }
}
