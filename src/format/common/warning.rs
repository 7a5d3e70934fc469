//! What a reader or writer wants the user to know, though it did its work.

use std::path::PathBuf;

use crate::{base::Rule, strings::printable};

/// Something that was assumed or left out. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
#[non_exhaustive]
pub enum Warning {
    /// An RLE file has no final `!`.
    #[display("the pattern does not end with `!`; the file may be cut short")]
    NoEnd,
    /// The last block of a Life 1.05 file has no rows.
    #[display("no rows follow the last `#P`; the file may be cut short")]
    EmptyBlock,
    /// Another pattern follows the first, and [`ReadOptions::index`](super::ReadOptions::index) chose none.
    #[display("another pattern follows the first; only the first was read")]
    SecondPattern,
    /// Text above a pattern that has no header was taken as its title.
    #[display("the text above the pattern was taken as a title")]
    Title,
    /// A LifeHistory file was read as Life.
    #[display("LifeHistory was read as two states: the odd ones are live")]
    LifeHistory,
    /// The file's grid is not supported, and its cells were put on the plane.
    #[display("the file's grid is not supported, so the cells are on the plane")]
    UnsupportedGrid,
    /// A comment in a plaintext file names a rule, which was not applied.
    #[display("a comment names a rule, but plaintext is read as Life; --rule gives another")]
    RuleInComment,
    /// A config has neither cells nor patterns.
    #[display("there is no `initialLiveCells` or `patterns`, so nothing lives")]
    NoCells,
    /// A config for the plane has a width or a height.
    #[display("`width` and `height` mean nothing on the plane")]
    SizeIgnored,
    /// A config with no rule places a pattern whose own rule is not Life.
    #[display("its rule is {_0}, but a config with no `rule` runs Life")]
    RuleReplaced(Rule),
    /// A warning about a pattern that a config places.
    #[non_exhaustive]
    #[display("{}: {warning}", printable(&pattern.to_string_lossy()))]
    Placed {
        /// The file, or the built-in name.
        pattern: PathBuf,
        /// What was assumed about it.
        warning: Box<Warning>,
    },
    /// The format has no place for the position.
    #[display("this format cannot hold the position, so the top left corner becomes (0, 0)")]
    PositionDropped,
    /// The format has no place for the rule.
    #[display("this format cannot hold the rule, so it is read back as Life")]
    RuleDropped,
    /// The format has no place for a finite grid.
    #[display(
        "this format cannot hold the topology, so the torus, bounded or other grid becomes the plane"
    )]
    TopologyDropped,
    /// The format has no place for the generation.
    #[display("this format cannot hold the generation, so it becomes 0")]
    GenerationDropped,
    /// The format has no place for the name, the author and the comments.
    #[display("this format cannot hold the name, the author or comments")]
    NotesDropped,
    /// Golly cannot hold the file's grid, or its coordinates in this format.
    #[display(
        "Golly will misread this file: it keeps grids in 32 bits, and coordinates too outside macrocell (.mc) files"
    )]
    TooLargeForGolly,
    /// Lines of `b` and `o` with no `$` were read as one row of RLE, and may be meant as a picture.
    #[display(
        "with no `$`, the lines are one row of RLE; without the header and the `!` they are a picture, with a row for each line"
    )]
    RowsJoined,
    /// A comment has a LifeViewer command that adds or removes cells, which was not run.
    #[display(
        "a LifeViewer command in the comments, such as PASTE, adds or removes cells; it was not run"
    )]
    ScriptIgnored,
    /// The rule is a History or a Super one other than LifeHistory, and was read as two states.
    #[display("the marks of its History or Super rule were dropped: the odd states are live")]
    MarksDropped,
    /// Under B0 on a finite grid, Golly's file has the dead cells where ours has the live.
    /// [`Pattern::invert`](crate::Pattern::invert) takes either to the other.
    #[display(
        "under B0, the cells in this file are the live ones here and the dead ones in Golly; `convert --invert` takes either meaning to the other"
    )]
    InvertedInGolly,
    /// Under B0, Golly's cells outside a bounded grid live whenever the background does.
    #[non_exhaustive]
    #[display(
        "under B0, all outside a bounded grid is dead here, but follows the background in Golly, which runs this file otherwise{}",
        same_as.map(|rule| format!("; --rule {rule} runs it as Golly does")).unwrap_or_default()
    )]
    WallsDifferInGolly {
        /// The rule without B0 under which the file does here what it does in Golly, if there is one.
        same_as: Option<Rule>,
    },
    /// The format has no place for the generation, which says whether the background lives.
    #[display(
        "the background lives in this generation, and is read back as dead; write an even generation, or RLE"
    )]
    BackgroundDropped,
    /// Golly opens macrocell files in HashLife only, which there does not run B0 without S8.
    #[display("Golly opens no macrocell file of a rule with B0 and without S8; write RLE for it")]
    NoMacrocellInGolly,
}
