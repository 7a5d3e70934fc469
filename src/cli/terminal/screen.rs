//! Lays out the screen: the board, the two lines under it, and what pops up over it.

use ratatui::{
    Frame,
    layout::{Constraint, Rect, Size},
    style::Stylize,
    text::{Line, Text},
    widgets::{Block, Clear, Padding, Paragraph, Wrap},
};

use super::{
    board::Board,
    controls::HELP,
    status::{bottom_line, status_line},
};
use crate::{
    strings::printable,
    viewer::{Mode, Viewer},
};

const LINES_BELOW: u16 = 2;

pub fn board_size(screen: Size) -> Size {
    Size::new(screen.width, screen.height.saturating_sub(LINES_BELOW))
}

pub fn draw(viewer: &mut Viewer, frame: &mut Frame<'_>) {
    let area = frame.area();
    viewer.resize(board_size(area.as_size()));
    let camera = &viewer.camera;
    let mut board = Board { camera, theme: viewer.theme, buffer: frame.buffer_mut() };
    board.draw_cells(&viewer.raster(&camera.viewport()));
    if let Some(grid) = viewer.shown.scene.pattern.topology().size() {
        board.draw_edge(grid);
    }
    if let Mode::Drawing { cursor } = &viewer.mode {
        board.draw_cursor(cursor, viewer.is_alive(cursor));
    }

    let row = |below| Rect { y: camera.size.height + below, height: 1, ..area }.intersection(area);
    frame.render_widget(Line::from(status_line(viewer, area.width.into())).reversed(), row(0));
    let bottom = Line::from(bottom_line(viewer));
    let width = u16::try_from(bottom.width()).unwrap_or(u16::MAX);
    let above = Rect { height: camera.size.height, ..area };
    match &viewer.mode {
        Mode::Asking(prompt) => {
            // The end of a long answer is the part to see.
            let hidden = width.saturating_sub(area.width.saturating_sub(1));
            frame.render_widget(Paragraph::new(bottom).scroll((0, hidden)), row(1));
            frame.set_cursor_position((width - hidden, row(1).y));
            if let Some(objection) = &prompt.objection {
                pop_up(frame, above, &printable(objection));
            }
            return;
        }
        Mode::Help => pop_up(frame, above, HELP),
        _ if viewer.message.is_some() && width > area.width => {
            return pop_up(frame, above, &bottom.to_string());
        }
        _ => {}
    }
    frame.render_widget(bottom, row(1));
}

fn pop_up(frame: &mut Frame<'_>, over: Rect, text: &str) {
    const FRAME: Size = Size::new(4, 2);
    let text = Text::from(text);
    let width = text.width().min(over.width.saturating_sub(FRAME.width).into()).max(1);
    // Wrapping at words may take a line more.
    let lines =
        |line: &Line<'_>| line.width().div_ceil(width).max(1) + usize::from(line.width() > width);
    let height = text.iter().map(lines).sum::<usize>().min(over.height.into());
    let area = over.centered(
        Constraint::Length(width as u16 + FRAME.width),
        Constraint::Length((height as u16).saturating_add(FRAME.height)),
    );
    frame.render_widget(Clear, area);
    let block = Block::bordered().padding(Padding::horizontal(1));
    frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: false }).block(block), area);
}
