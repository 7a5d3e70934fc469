//! Draws the cells, and the edge of the grid.

use ratatui::{
    buffer::Buffer,
    layout::Position,
    style::{Color, Modifier},
};

use super::glyph::Glyph;
use crate::{
    Point,
    base::Sides,
    raster::{Dot, Raster},
    render::Theme,
    viewer::Camera,
};

/// Paints from the top left corner of the screen.
pub struct Board<'a> {
    pub camera: &'a Camera,
    pub theme: Theme,
    pub buffer: &'a mut Buffer,
}

struct Character {
    symbol: char,
    /// The dots whose colours it takes.
    ink: Dot,
    paper: Dot,
}

/// The bit of each dot in a braille character, row by row.
const BRAILLE_BITS: [u32; 8] = [0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80];
const BLANK_BRAILLE: u32 = 0x2800;

impl Board<'_> {
    pub fn draw_cells(&mut self, raster: &Raster) {
        let (kind, size) = (self.camera.glyph(), self.camera.characters());
        let (glyph, dots) = (kind.size(), kind.dots());
        for (x, y) in (0..size.height).flat_map(|y| (0..size.width).map(move |x| (x, y))) {
            let left = usize::from(x / glyph.width) * usize::from(dots.width);
            let top = usize::from(y / glyph.height) * usize::from(dots.height);
            let dot = |column, row| raster.dot(left + column, top + row);
            let Character { symbol, ink, paper } = match kind {
                Glyph::Large(_) => self.large(dot(0, 0), x),
                Glyph::HalfBlocks => self.half_blocks(dot(0, 0), dot(0, 1)),
                Glyph::Braille { .. } => braille(std::array::from_fn(|at| dot(at % 2, at / 2))),
            };
            let [ink, paper] = [ink, paper].map(|dot| self.colour(dot));
            self.buffer[(x, y)].set_char(symbol).set_fg(ink).set_bg(paper);
        }
    }

    /// Over large cells: a thin bar down the left of each, and an underline along its foot. A cell's
    /// colour is then the paper.
    pub fn draw_grid_lines(&mut self, raster: &Raster) {
        let (kind @ Glyph::Large(_), size) = (self.camera.glyph(), self.camera.characters()) else {
            return;
        };
        let (glyph, line) = (kind.size(), self.theme.line_colour());
        for (x, y) in (0..size.height).flat_map(|y| (0..size.width).map(move |x| (x, y))) {
            let dot = raster.dot((x / glyph.width).into(), (y / glyph.height).into());
            let (paper, character) = (self.colour(dot), &mut self.buffer[(x, y)]);
            let bar = if x % glyph.width == 0 { '▏' } else { ' ' };
            match (dot, line) {
                (Dot::OUTSIDE, _) => continue,
                (_, Some(line)) => {
                    _ = character.set_char(bar).set_fg(Color::Indexed(line)).set_bg(paper)
                }
                // Its brackets part it from its neighbours.
                (Dot::BORN, None) => {}
                (Dot::DEAD, None) => character.set_char(bar).modifier = Modifier::DIM,
                (_, None) => character.set_char(bar).modifier = Modifier::REVERSED,
            }
            character.modifier.set(Modifier::UNDERLINED, (y + 1) % glyph.height == 0);
        }
    }

    fn colour(&self, dot: Dot) -> Color {
        self.theme.colour(dot).map_or(Color::Reset, Color::Indexed)
    }

    fn large(&self, dot: Dot, column: u16) -> Character {
        let symbol = match dot {
            Dot::BORN if self.theme == Theme::Mono => ['(', ')'][usize::from(column % 2)],
            _ if dot.is_alive() => '█',
            _ => return blank(dot),
        };
        Character { symbol, ink: dot, paper: Dot::DEAD }
    }

    /// With no colours, a born cell is the narrower.
    fn half_blocks(&self, upper: Dot, lower: Dot) -> Character {
        if self.theme == Theme::Mono {
            let width = |dot: Dot| usize::from(dot.is_alive()) + usize::from(dot == Dot::SURVIVOR);
            let symbols = [[' ', '▖', '▄'], ['▘', '▌', '▙'], ['▀', '▛', '█']];
            return Character { symbol: symbols[width(upper)][width(lower)], ..blank(Dot::DEAD) };
        }
        match (upper == lower, upper.is_alive()) {
            (true, false) => blank(upper),
            (true, true) => Character { symbol: '█', ink: upper, paper: Dot::DEAD },
            (false, true) => Character { symbol: '▀', ink: upper, paper: lower },
            (false, false) => Character { symbol: '▄', ink: lower, paper: upper },
        }
    }

    /// A line through the characters just outside the grid.
    pub fn draw_edge(&mut self, grid: Sides) {
        let (board, glyph) = (self.camera.characters(), self.camera.glyph().size());
        let [first_x, first_y] = self.camera.place_of(&Point::default());
        let [right, bottom] = grid.both().map(|side| side.unwrap_or(1) - 1);
        let [last_x, last_y] = self.camera.place_of(&Point::new(right, bottom));
        // An endless side has its edges out of sight.
        let edges = |side: Option<u64>, before: i32, after: i32, most: u16| {
            let near = |at: i32| at.clamp(-1, most.into());
            side.map_or((-1, most.into()), |_| (near(before), near(after)))
        };
        let (left, right) =
            edges(grid.width, first_x - 1, last_x + i32::from(glyph.width), board.width);
        let (top, bottom) =
            edges(grid.height, first_y - 1, last_y + i32::from(glyph.height), board.height);
        let ink = self.colour(Dot::SURVIVOR);
        for (x, y) in (top..=bottom).flat_map(|y| (left..=right).map(move |x| (x, y))) {
            let side =
                |at, first, last| usize::from(at != first) + usize::from(at == last && at != first);
            let symbols = [['┌', '─', '┐'], ['│', ' ', '│'], ['└', '─', '┘']];
            match symbols[side(y, top, bottom)][side(x, left, right)] {
                ' ' => {}
                symbol => self.mark(x, y, symbol, ink, Modifier::empty()),
            }
        }
    }

    /// Brackets in the first and last column of a large cell.
    pub fn draw_cursor(&mut self, cell: &Point, is_alive: bool) {
        let ([left, top], glyph) = (self.camera.place_of(cell), self.camera.glyph().size());
        let ink = self.colour(Dot::SURVIVOR);
        let look = if is_alive { Modifier::BOLD | Modifier::REVERSED } else { Modifier::BOLD };
        for y in top..top + i32::from(glyph.height) {
            self.mark(left, y, '[', ink, look);
            self.mark(left + i32::from(glyph.width) - 1, y, ']', ink, look);
        }
    }

    fn mark(&mut self, x: i32, y: i32, symbol: char, ink: Color, look: Modifier) {
        let within = |at, side| u16::try_from(at).ok().filter(|&at| at < side);
        let board = self.camera.characters();
        if let (Some(x), Some(y)) = (within(x, board.width), within(y, board.height)) {
            let dead = self.colour(Dot::DEAD);
            let character = &mut self.buffer[Position { x, y }];
            character.set_char(symbol).set_fg(ink).modifier = look;
            // With grid lines, the paper of a live cell is the ink.
            if look.contains(Modifier::REVERSED) {
                character.set_bg(dead);
            }
        }
    }
}

fn blank(paper: Dot) -> Character {
    Character { symbol: ' ', ink: Dot::SURVIVOR, paper }
}

/// A character has one colour: that of most of its live cells, or the mean of its shades.
fn braille(dots: [Dot; 8]) -> Character {
    let live = || dots.into_iter().zip(BRAILLE_BITS).filter(|(dot, _)| dot.is_alive());
    let count = live().count() as u8;
    if count == 0 {
        return blank(if dots.contains(&Dot::DEAD) { Dot::DEAD } else { Dot::OUTSIDE });
    }
    let ink = match live().map(|(dot, _)| dot.density()).sum::<Option<u8>>() {
        Some(sum) => Dot::shade(sum / count),
        None if 2 * live().filter(|(dot, _)| *dot == Dot::BORN).count() > count.into() => Dot::BORN,
        None => Dot::SURVIVOR,
    };
    let symbol = char::from_u32(BLANK_BRAILLE + live().map(|(_, bit)| bit).sum::<u32>());
    Character { symbol: symbol.expect("braille has 256 characters"), ink, paper: Dot::DEAD }
}
