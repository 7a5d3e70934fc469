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
    glyph::in_pixels,
    state::{Mode, Viewer},
};
use crate::{
    UBig,
    strings::{brief, printable},
    viewer::{PlaySpeed, brief_point},
};

const LINES_BELOW: u16 = 2;

pub fn board_size(screen: Size) -> Size {
    Size::new(screen.width, screen.height.saturating_sub(LINES_BELOW))
}

pub fn draw(viewer: &mut Viewer, frame: &mut Frame<'_>) {
    let area = frame.area();
    let size = board_size(area.as_size());
    viewer.pane.resize(in_pixels(size), &viewer.player.shown);
    let camera = &viewer.pane.camera;
    let mut board = Board { camera, theme: viewer.theme, buffer: frame.buffer_mut() };
    let raster = viewer.player.with_strokes(viewer.player.shown.scene.raster(&camera.viewport()));
    board.draw_cells(&raster);
    if viewer.has_grid_lines {
        board.draw_grid_lines(&raster);
    }
    if let Some(grid) =
        viewer.player.shown.scene.pattern.topology().surface().map(|surface| surface.sides)
    {
        board.draw_edge(grid);
    }
    if let Mode::Drawing { cursor } = &viewer.mode {
        board.draw_cursor(cursor, viewer.player.is_alive(cursor));
    }

    let row = |below| Rect { y: size.height + below, height: 1, ..area }.intersection(area);
    frame.render_widget(Line::from(status_line(viewer, area.width.into())).reversed(), row(0));
    let bottom = Line::from(bottom_line(viewer));
    let width = u16::try_from(bottom.width()).unwrap_or(u16::MAX);
    let above = Rect { height: size.height, ..area };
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

/// Generation, population, bounding box, rule and speed, as fully as the width allows.
pub fn status_line(viewer: &Viewer, width: usize) -> String {
    let (shown, generation) = (&viewer.player.shown, viewer.player.generation());
    let delay = viewer.player.speed.delay.max(viewer.player.frame_time);
    let (rule, speed) =
        (shown.scene.pattern.rule(), PlaySpeed::new(viewer.player.speed.stride.clone(), delay));
    let line = |[time, cells]: [&str; 2], number: fn(&UBig) -> String, has_corner: bool| {
        let bounds = shown.bounds.as_ref().map_or("none".to_owned(), |bounds| {
            let size = format!("{}x{}", number(&bounds.width()), number(&bounds.height()));
            if has_corner { format!("{size} at {}", brief_point(&bounds.min)) } else { size }
        });
        let (generation, population) = (number(generation), number(&shown.population));
        format!("{time} {generation}  {cells} {population}  box {bounds}  {rule}  {speed}")
    };
    let (long, short) = (["generation", "population"], ["gen", "pop"]);
    let exact: fn(&UBig) -> String = UBig::to_string;
    let forms =
        [(long, exact, true), (long, exact, false), (short, exact, false), (short, brief, true)];
    (forms.into_iter().map(|(names, number, has_corner)| line(names, number, has_corner)))
        .find(|line| line.len() <= width)
        .unwrap_or_else(|| line(short, brief, false))
}

/// What is going on, and the keys that matter now.
pub fn bottom_line(viewer: &Viewer) -> String {
    let line = match (&viewer.mode, &viewer.message, &viewer.player.passing) {
        (Mode::Asking(prompt), ..) => prompt.label(viewer.player.generation()) + &prompt.answer,
        (Mode::Help, ..) => "any key goes back".to_owned(),
        (_, Some(message), _) => message.clone(),
        (Mode::Drawing { cursor }, ..) => {
            format!("drawing at {}  space flip  x erase  Esc end  ? help", brief_point(cursor))
        }
        (.., Some(passing)) if viewer.player.worker.is_advancing() => {
            format!(
                "working: at generation {}  {}  space stop",
                brief(passing),
                viewer.pane.camera.glyph()
            )
        }
        _ if viewer.player.is_stale => {
            "stale: a step changes nothing, so the run has ended  r restart  q quit".to_owned()
        }
        _ => {
            let [state, other] =
                if viewer.player.is_playing { ["playing", "pause"] } else { ["paused", "play"] };
            let following = if viewer.pane.followed.is_some() { ", following" } else { "" };
            format!(
                "{state}{following}  {}  space {other}  ? help  q quit",
                viewer.pane.camera.glyph()
            )
        }
    };
    printable(&line)
}
