//! A table for the 64 cells of one word, with no window round them.

use super::{
    expansion::{Expansion, MOORE},
    isotropic::Isotropic,
    square::{SquareCircuit, Trio},
};
use crate::base::RuleTable;

pub(crate) struct WordCircuit(WordForm);

enum WordForm {
    Isotropic(Isotropic),
    Moore(Expansion<MOORE>),
}

impl WordCircuit {
    pub fn new(table: RuleTable, is_isotropic: bool) -> Self {
        Self(if is_isotropic {
            WordForm::Isotropic(Isotropic::new(table, 1))
        } else {
            WordForm::Moore(Expansion::new(table, 1))
        })
    }

    /// The rows are those above, at and below the cells, each as west, own and east.
    #[inline]
    pub fn output(&self, rows: &[[u64; 3]; 3]) -> u64 {
        let square = rows.map(|[west, own, east]| Trio::new(west, own, east));
        match &self.0 {
            WordForm::Isotropic(circuit) => circuit.output(square),
            WordForm::Moore(circuit) => circuit.output(square),
        }
    }
}
