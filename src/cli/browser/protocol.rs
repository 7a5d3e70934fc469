//! What the page and the hub say to each other. `page/protocol.d.ts` has the same, and the frames.
//!
//! An order is JSON text. A message is binary: the length of its JSON in four bytes, the lowest first, then that
//! JSON, and then the bytes of a picture or a file. Numbers that users type or read are text.

use serde::{Deserialize, Serialize};
use tungstenite::Message;

use crate::{
    Point,
    cli::output::Section,
    viewer::{Spot, Tool},
};

pub const MOST_FILE_BYTES: usize = 256 << 20;

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum PageOrder {
    /// A frame is on the screen.
    Drawn,
    Hidden {
        is_hidden: bool,
    },
    Resize {
        width: u16,
        height: u16,
    },
    Pan {
        by: Spot,
    },
    ZoomBy {
        doublings: f64,
        about: Spot,
    },
    ZoomTo {
        zoom: f64,
    },
    Fit,
    FitTheSelection,
    Follow,
    Look {
        cell: String,
    },

    Point {
        at: Spot,
    },
    Leave,
    Press {
        tool: Tool,
        extends: bool,
    },
    Release,
    /// A press and a release in one place. With the tool that pans, it asks what is there.
    Click {
        tool: Tool,
        extends: bool,
    },
    /// Moves the selection by so many cells, or else the cursor.
    Nudge {
        x: i8,
        y: i8,
        moves_the_selection: bool,
    },
    LetGo,

    Play,
    Step {
        by_stride: bool,
    },
    Back {
        by_stride: bool,
    },
    Restart,
    GoTo {
        generation: String,
    },
    Speed {
        notch: u16,
    },
    Cancel,

    Undo,
    Redo,
    SelectAll,
    Deselect,
    Clear,
    ClearOutside,
    Turn {
        clockwise: bool,
    },
    Flip {
        left_and_right: bool,
    },
    Rule {
        rule: String,
        grid: String,
    },
    New,

    /// A built-in pattern, an object or a soup, and never a file.
    Take {
        name: String,
        seed: u32,
        purpose: Intent,
    },
    /// The file is the next message. Its name is for the messages alone.
    Read {
        name: String,
        purpose: Intent,
    },
    Gallery,
    /// The `stem` only comes back in the name of the download, since files may be ready in any order.
    Save {
        stem: String,
        format: String,
        is_gzipped: bool,
    },
    Copy,
    Export(ExportOrder),

    Core,
    Fate {
        generations: String,
    },
    Identify {
        generations: String,
    },
    /// With a `generation`, it goes there first.
    Objects {
        only: String,
        generation: Option<String>,
    },
    /// One of the last list of objects.
    Visit {
        index: usize,
    },
}

impl PageOrder {
    pub fn comes_with_a_file(&self) -> bool {
        matches!(self, Self::Read { .. })
    }
}

/// What a pattern is wanted for.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Intent {
    Open,
    Paste,
    Stamp,
}

#[derive(Deserialize)]
pub struct ExportOrder {
    /// As in [`PageOrder::Save`].
    pub stem: String,
    pub kind: ExportKind,
    pub area: ExportArea,
    pub size: String,
    pub theme: String,
    /// None make a loop.
    pub generations: String,
    pub every: String,
    pub delay: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ExportKind {
    Png,
    Svg,
    Gif,
    Plot,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ExportArea {
    View,
    Pattern,
    Core,
    Selection,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum PageMessage {
    Welcome {
        most_file_bytes: usize,
    },
    /// The pattern that is open.
    About {
        name: String,
        author: Option<String>,
        comments: String,
    },
    Said {
        tone: Tone,
        text: String,
    },
    /// With the bytes to download.
    File {
        name: String,
    },
    /// With the text for the clipboard.
    Copied,
    Gallery {
        patterns: Vec<GalleryEntry>,
    },
    Facts {
        title: String,
        sections: Vec<Section>,
        settles_at: Option<String>,
    },
    Objects {
        title: String,
        objects: Vec<ListedObject>,
    },
    Ended {
        text: String,
    },
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Tone {
    Note,
    Warning,
    Error,
}

#[derive(Serialize)]
pub struct GalleryEntry {
    pub name: &'static str,
    pub description: &'static str,
    /// From the corner of their box.
    pub cells: Vec<Point>,
}

#[derive(Serialize)]
pub struct ListedObject {
    pub name: String,
    pub place: String,
    pub details: String,
}

/// `add` appends what follows the JSON.
pub fn packed(head: &impl Serialize, add: impl FnOnce(&mut Vec<u8>)) -> Message {
    let head = serde_json::to_vec(head).expect("no message fails");
    let mut bytes = [&(head.len() as u32).to_le_bytes()[..], &head].concat();
    add(&mut bytes);
    Message::binary(bytes)
}
