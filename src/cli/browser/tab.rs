//! One tab of a browser: where it looks, what it points at, and what it has been sent.

use std::sync::mpsc::Sender;

use tungstenite::Message;

use super::{
    event::PageId,
    protocol::{PageMessage, Tone, packed},
};
use crate::{
    BoundingBox, Error, PlacedObject, Point, UBig,
    cli::output::console::read_error_text,
    error::LIMIT_OPTIONS,
    raster::Viewport,
    strings::{printable, shortened},
    viewer::{MeasuredScene, Pane, Pointer, RequestId},
};

/// Frames that have been sent and not drawn. A second hides the time on the way, and more would only lag.
const MOST_FRAMES_ON_THE_WAY: u8 = 2;

/// In characters.
const LONGEST_NAME: usize = 200;
const LONGEST_COMMENTS: usize = 20_000;

pub struct Tab {
    outbox: Sender<Message>,
    pub page: PageId,
    pub pane: Pane,
    pub pointer: Pointer,
    /// Whether it has yet to be shown the whole pattern, which needs its size.
    pub wants_a_fit: bool,
    pub has_a_size: bool,
    pub is_hidden: bool,
    /// Whether anything has changed since the last frame.
    pub has_changed: bool,
    pub frames_on_the_way: u8,
    /// The pans and zooms that it has ordered. The page shows those that a frame lacks by moving its picture.
    pub moves: u32,
    /// What the page's picture shows, and its plot.
    pub picture: Option<PictureKey>,
    pub plotted: Option<RequestId>,
    /// The last list, and the generation that it is of.
    pub objects: Vec<PlacedObject>,
    pub listed_at: UBig,
    /// Outlined until the cells change.
    pub marked: Option<BoundingBox>,
}

#[derive(PartialEq, Eq)]
pub struct PictureKey {
    pub viewport: Viewport,
    pub done: RequestId,
    pub last_change: RequestId,
    /// Where cells are held.
    pub held_at: Option<Point>,
}

impl Tab {
    pub fn new(outbox: Sender<Message>, page: PageId, pane: Pane, wants_a_fit: bool) -> Self {
        Self {
            outbox,
            page,
            pane,
            pointer: Pointer::default(),
            wants_a_fit,
            has_a_size: false,
            is_hidden: false,
            has_changed: true,
            frames_on_the_way: 0,
            moves: 0,
            picture: None,
            plotted: None,
            objects: Vec::new(),
            listed_at: UBig::ZERO,
            marked: None,
        }
    }

    pub fn wants_a_frame(&self) -> bool {
        self.has_changed && self.has_a_size && self.frames_on_the_way < MOST_FRAMES_ON_THE_WAY
    }

    /// Whether it has that request's scene, or is about to. One that is out of sight waits for none.
    pub fn keeps_up_with(&self, done: RequestId) -> bool {
        self.is_hidden
            || self.wants_a_frame()
            || self.picture.as_ref().is_some_and(|picture| picture.done == done)
    }

    /// The hub hears of it if the tab has gone.
    pub fn post(&self, message: Message) {
        _ = self.outbox.send(message);
    }

    pub fn send(&self, message: &PageMessage) {
        self.post(packed(message, |_| {}));
    }

    pub fn say(&self, tone: Tone, text: impl ToString) {
        self.send(&PageMessage::Said { tone, text: printable(&text.to_string()) });
    }

    /// Outlines an object of this generation, and follows it if it is a ship. Gives the name of one that has gone.
    pub fn point_out(
        &mut self,
        object: &PlacedObject,
        generation: &UBig,
        shown: &MeasuredScene,
    ) -> Option<String> {
        let is_of_the_present = shown.scene.pattern.generation() == generation;
        self.marked = is_of_the_present.then(|| object.bounding_box.clone());
        self.pane.follow(object, generation);
        self.pane.keep_up(shown, shown)
    }

    /// In the command's words.
    pub fn complain(&self, error: &Error) {
        let usual = || format!("error: {}", printable(&error.describe(LIMIT_OPTIONS)));
        let mut text = error.unread.as_deref().map_or_else(usual, read_error_text);
        text.extend(error.notes.iter().map(|note| format!("\nnote: {}", printable(note))));
        self.send(&PageMessage::Said { tone: Tone::Error, text });
    }

    pub fn introduce(&self, shown: &MeasuredScene) {
        let (notes, brief) =
            (shown.scene.pattern.notes(), |text| printable(&shortened(text, LONGEST_NAME)));
        let lines = Vec::from_iter(
            notes.comments.iter().take(LONGEST_COMMENTS).map(|line| printable(line)),
        );
        self.send(&PageMessage::About {
            name: brief(notes.name.as_deref().unwrap_or(&shown.document.name)),
            author: notes.author.as_deref().map(brief),
            comments: shortened(&lines.join("\n"), LONGEST_COMMENTS),
        });
    }
}
