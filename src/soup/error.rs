//! What is wrong with the description of a soup.

/// Why a soup was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SoupError {
    /// The density is not from 0 to 1.
    #[error("a density is a number from 0 to 1")]
    Density,
    /// The soup is past the size limit.
    #[error(
        "a soup is limited to the area of 65536x65536, with each side rounded up to a multiple of 8"
    )]
    TooLarge,
    /// The text names none of Catagolue's symmetries.
    #[error(
        "a symmetry is one of C1, C2_1, C2_2, C2_4, C4_1, C4_4, D2_+1, D2_+2, D2_x, D4_+1, D4_+2, D4_+4, D4_x1, \
         D4_x4, D8_1, D8_4, 8x32, 4x64, 2x128 and 1x256"
    )]
    Symmetry,
    /// The text cannot be the root of a search.
    #[error("a root has up to 200 letters, digits and `_`, and after the first also `-` and `.`")]
    Root,
}
