//! What can be wrong with an apgcode.

/// Why an apgcode was refused, or gives no pattern.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ApgcodeError {
    /// It does not start as an apgcode does.
    #[error("an apgcode starts with xs, xp or xq, a number and `_`, as in xq4_153")]
    Prefix,
    /// Its cells are missing, are not digits and letters, or end in `y`.
    #[error("after the `_`, an apgcode has digits and letters, and cannot end in `y`")]
    Cells,
    /// It has a second layer of cells.
    #[error("a second `_` is for rules with more than two states, which are not supported")]
    ManyStates,
    /// A still life's cells are not as many as its prefix says.
    #[error("the apgcode is mistyped or cut short: it holds {0} cells")]
    Population(usize),
    /// It stands for an oversized or a growing object.
    #[error("only an apgcode that starts with xs, xp or xq holds cells")]
    NoCells,
}
