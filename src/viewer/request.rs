//! What the worker is asked, and what comes of it.

use std::path::PathBuf;

use super::{
    clip::Alteration,
    tour::{Sight, Turn},
};
use crate::{BoundingBox, Error, Pattern, UBig, base::RuleString, raster::Edit};

pub enum Request {
    /// By so many generations, or until the pattern is stale.
    Advance(UBig),
    /// By so many generations, stale or not.
    GoOn(UBig),
    /// By so many generations, or to the first.
    GoBack(UBig),
    GoTo(UBig),
    Restart,
    /// Those that follow each other are one stroke, and are undone together.
    Edit(Vec<Edit>),
    EndStroke,
    Select(Option<BoundingBox>),
    /// The bounding box.
    SelectAll,
    Alter(Alteration),
    Rule(RuleString),
    Open {
        pattern: Box<Pattern>,
        name: String,
    },
    Undo,
    Redo,
    Save(PathBuf),
    Visit(Turn),
    FindTheCore,
}

pub enum Outcome {
    Done,
    Stale,
    /// Edits that are not saved are now in the history alone.
    LeftEdits,
    Said(String),
    Found(Sight),
    Failed(Error),
}
