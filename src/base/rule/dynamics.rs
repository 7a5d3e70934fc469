//! What a rule does to the cells that are held, which under B0 need not be the live ones.

use dashu_int::UBig;

use super::{
    table::Pattern3x3,
    value::{Background, Rule},
};
use crate::base::topology::Topology;

/// The steps of the held cells, from one generation on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Dynamics {
    /// Where the background lives for good, it is the [dual](Rule::dual) of the pattern's rule.
    pub rule: Rule,
    /// If it alternates: what it is in that generation.
    pub background: Option<Background>,
}

impl Dynamics {
    pub fn new(rule: Rule, topology: Topology, generation: &UBig) -> Self {
        let rule = topology.size().is_none().then(|| rule.dual()).flatten().unwrap_or(rule);
        Self { rule, background: rule.background(topology, generation) }
    }

    /// Whether the held cells follow one rule in even generations, and another in odd ones.
    #[inline]
    pub fn alternates(&self) -> bool {
        self.background.is_some()
    }

    /// Every period is a multiple of this.
    #[inline]
    pub fn stride(&self) -> usize {
        1 + usize::from(self.alternates())
    }

    /// The generations until the background is dead.
    pub fn first_dead_phase(&self) -> usize {
        (self.background == Some(Background::Live)).into()
    }

    #[inline]
    pub fn after(&self, generations: i64) -> Self {
        Self { background: self.background.map(|now| now.after(generations as u64)), ..*self }
    }

    /// Whether cells far from any that is held stay as they are. Only B0 on a finite grid changes them.
    #[inline]
    pub fn is_void_calm(&self) -> bool {
        !self.rule.fills_the_void() || self.alternates()
    }

    /// Whether the centre is held after a step.
    #[inline]
    pub fn next(&self, held: Pattern3x3) -> bool {
        match self.background {
            None => self.rule.table().next(held),
            Some(Background::Dead) => !self.rule.table().next(held),
            Some(Background::Live) => self.rule.table().next(held.inverted()),
        }
    }
}
