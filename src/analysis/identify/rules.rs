//! The range of rules in which a pattern does the same.
//!
//! A *neighbourhood* is a cell's state and its count of live neighbours. A rule may say anything of
//! those that never occur.

use crate::{
    analysis::block_map::{BlockInputs, BlockMap},
    base::Rule,
};

pub(super) struct RuleRange {
    rule: Rule,
    /// The rule that gives life in just those neighbourhoods that have not occurred.
    unseen: Rule,
}

impl RuleRange {
    /// For a map that has not been stepped.
    pub fn new(rule: Rule, map: &BlockMap) -> Self {
        let has_empty_space = !map.is_wide_awake();
        Self { rule, unseen: Rule::from_fn(|alive, count| alive || count > 0 || !has_empty_space) }
    }

    #[inline]
    pub fn look(&mut self, block: &BlockInputs) {
        if block.next(self.unseen) != 0 {
            self.learn_from(block);
        }
    }

    /// It runs at most once for each neighbourhood.
    #[cold]
    fn learn_from(&mut self, block: &BlockInputs) {
        let unseen = self.unseen;
        self.unseen = Rule::from_fn(|alive, count| {
            let only_this = Rule::from_fn(|state, live| (state, live) == (alive, count));
            unseen.next_state(alive, count) && block.next(only_this) == 0
        });
    }

    /// Whether no further generation can narrow it.
    pub fn is_one_rule(&self) -> bool {
        self.unseen == Rule::from_fn(|_, _| false)
    }

    pub fn min(&self) -> Rule {
        self.where_unseen(false)
    }

    pub fn max(&self) -> Rule {
        self.where_unseen(true)
    }

    fn where_unseen(&self, lives: bool) -> Rule {
        Rule::from_fn(|alive, count| match self.unseen.next_state(alive, count) {
            true => lives,
            false => self.rule.next_state(alive, count),
        })
    }
}
