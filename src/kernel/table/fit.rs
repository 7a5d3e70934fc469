//! Finds the data with which a circuit gives a table.

use super::square::{SquareCircuit, Trio};
use crate::base::RuleTable;

/// What the circuit gives for every square.
pub(super) fn table_of(circuit: &impl SquareCircuit) -> RuleTable {
    const LOW_BITS: [u64; 6] = [
        0xAAAA_AAAA_AAAA_AAAA,
        0xCCCC_CCCC_CCCC_CCCC,
        0xF0F0_F0F0_F0F0_F0F0,
        0xFF00_FF00_FF00_FF00,
        0xFFFF_0000_FFFF_0000,
        0xFFFF_FFFF_0000_0000,
    ];
    RuleTable(std::array::from_fn(|word| {
        let cell = |bit: usize| match LOW_BITS.get(bit) {
            Some(&cells) => cells,
            None => (word as u64 >> (bit - 6) & 1).wrapping_neg(),
        };
        circuit.output([6, 3, 0].map(|east| Trio::new(cell(east + 2), cell(east + 1), cell(east))))
    }))
}

/// Says which of so many terms add up to the target, modulo 2, on the squares that any of them has.
///
/// `circuit_with` gives the circuit that has just one term. Each term that is not 0 has a square that no later
/// one has, so that square alone decides it.
pub(super) fn terms_for<C: SquareCircuit>(
    RuleTable(mut rest): RuleTable,
    count: usize,
    circuit_with: impl Fn(usize) -> C,
) -> Vec<bool> {
    let mut later = [0; 8];
    let with_own_squares = |term| {
        let RuleTable(squares) = table_of(&circuit_with(term));
        let own: [u64; 8] = std::array::from_fn(|word| squares[word] & !later[word]);
        later = std::array::from_fn(|word| later[word] | squares[word]);
        [squares, own]
    };
    let terms = Vec::from_iter((0..count).rev().map(with_own_squares));
    let is_needed = |[squares, own]: [[u64; 8]; 2]| {
        let is_needed = (0..8).any(|word| rest[word] & own[word] != 0);
        if is_needed {
            rest = std::array::from_fn(|word| rest[word] ^ squares[word]);
        }
        is_needed
    };
    terms.into_iter().rev().map(is_needed).collect()
}
