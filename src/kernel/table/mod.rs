//! Rules that are not totalistic, with no code made for each: a fixed circuit takes the rule as data.
//!
//! | Rule | Circuit | Gates for a vector of cells |
//! |---|---|---|
//! | Isotropic, near a totalistic one | That one's, and then a `Correction` for each split | 18 to 60, and about 17 for each |
//! | Any isotropic one | `Isotropic` | 125 |
//! | Any other | `Expansion` over the cells that it reads | 20, 30, 75 or 270 |

mod correction;
mod expansion;
mod fit;
mod functions;
mod isotropic;
mod leaves;
mod square;
mod step;
mod word;

pub(super) use self::step::TableCircuit;
pub(crate) use self::word::WordCircuit;
