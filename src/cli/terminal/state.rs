//! The terminal viewer's state, and what can be done to it.

use ratatui::layout::Size;

use super::{glyph::in_pixels, prompt::Prompt};
use crate::{
    Point, UBig,
    error::LIMIT_OPTIONS,
    raster::{Edit, Framing},
    render::Theme,
    viewer::{Camera, Followed, Medium, News, Outcome, Pane, Player, Reply, Request, Sight},
};

/// How the viewer opens.
pub struct TerminalOptions {
    pub framing: Framing,
    /// Where playing pauses.
    pub end: Option<UBig>,
    pub theme: Theme,
    pub has_grid_lines: bool,
    pub is_paused: bool,
}

pub struct Viewer {
    pub player: Player,
    pub pane: Pane,
    pub theme: Theme,
    pub has_grid_lines: bool,
    pub mode: Mode,
    /// Shown until the next key.
    pub message: Option<String>,
    pub drag: Option<Drag>,
}

pub enum Mode {
    Watching,
    Drawing { cursor: Point },
    Asking(Prompt),
    Help,
}

/// What a mouse button that is down does.
pub enum Drag {
    /// Its last cell, and what it makes of each.
    Draw(Edit),
    /// This cell stays under the pointer.
    Pan(Point),
}

impl Viewer {
    pub fn new(options: TerminalOptions, mut player: Player, size: Size) -> Self {
        let TerminalOptions { framing, end, theme, has_grid_lines, is_paused } = options;
        player.is_playing = !is_paused && end.as_ref() != Some(player.generation());
        player.end = end;
        let mut pane = Pane::new(Camera::new(Medium::Terminal, in_pixels(size)));
        let is_centred = framing.view.as_ref().is_some_and(|view| view.corner.is_none());
        pane.followed = (framing.follows || is_centred).then_some(Followed::Pattern);
        match framing.view {
            Some(_) => pane
                .camera
                .fit(&framing.region(player.shown.bounds.clone()), pane.camera.normal_zoom()),
            None => pane.fit(&player.shown),
        }
        if framing.core.is_some() {
            player.request(Request::FindTheCore);
        }
        Self {
            player,
            pane,
            theme,
            has_grid_lines,
            mode: Mode::Watching,
            message: None,
            drag: None,
        }
    }

    pub fn hear(&mut self, reply: Reply) {
        let Some(News { outcome, before, is_at_the_end }) = self.player.hear(reply) else { return };
        self.pane.keep_up(&before, &self.player.shown);
        self.message = Some(match outcome {
            Outcome::Done if is_at_the_end => {
                "paused at the last generation  space go on  q quit".to_owned()
            }
            Outcome::Done | Outcome::Stale | Outcome::LeftEdits => return,
            Outcome::Found(Sight { bounds, words }) => {
                bounds.inspect(|bounds| self.pane.show(bounds));
                words
            }
            Outcome::Said(message) => message,
            Outcome::Failed(error) => format!("error: {}", error.describe(LIMIT_OPTIONS)),
        });
    }

    /// Puts a cell in the middle, and the cursor on it.
    pub fn go_to(&mut self, cell: Point) {
        self.pane.go_to(&cell);
        if let Mode::Drawing { cursor } = &mut self.mode {
            *cursor = cell;
        }
    }

    /// Goes to a cell, and says what it is.
    pub fn look_at(&mut self, cell: Point) {
        self.message = Some(self.player.describe_the_middle(&cell));
        self.go_to(cell);
    }

    pub fn edit(&mut self, edits: Vec<Edit>) {
        self.pane.followed = None;
        self.player.edit(edits);
    }
}
