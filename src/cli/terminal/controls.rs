//! What the keys and the mouse do.

use ratatui::{
    crossterm::event::{
        Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent,
        MouseEventKind,
    },
    layout::{Position, Rect},
};

use super::{
    prompt::{Answer, Prompt, Question},
    state::{Drag, Mode, Viewer},
};
use crate::{
    Point, UBig,
    raster::Edit,
    viewer::{PlaySpeed, Request, Turn, line},
};

pub const HELP: &str = "\
space       pause or play         arrows, hjkl  pan; with Shift, further
n           step one generation   + -           zoom in, out
N           step one frame        1             zoom to normal cells
] [         faster, slower        0             go to (0, 0)
g           go to a generation    G             go to a cell, by x and y
r           restart               o O           next, previous object
R           change the rule       f c           fit the pattern, its core
s           save                  F             follow it, or stop
d           draw with the keys    t #           next theme, grid lines
?           this help             q, Ctrl-C     quit; Ctrl-Z suspends

Drawing     arrows move, space flips a cell, x erases, Esc ends
Mouse       left draws, right erases, middle pans, the wheel zooms;
            when cells are too small to draw on, any button pans";

/// What only the terminal's owner can do.
pub enum TerminalAction {
    Quit,
    Interrupt,
    Suspend,
}

pub fn respond(viewer: &mut Viewer, event: Event) -> Option<TerminalAction> {
    match event {
        Event::Key(key) if key.kind != KeyEventKind::Release => return press(viewer, key),
        Event::Mouse(mouse) if matches!(viewer.mode, Mode::Watching | Mode::Drawing { .. }) => {
            point(viewer, mouse);
        }
        _ => {}
    }
    None
}

fn press(viewer: &mut Viewer, key: KeyEvent) -> Option<TerminalAction> {
    // AltGr, which some keyboards need for a bracket, comes as Ctrl and Alt.
    let is_control = key.modifiers.difference(KeyModifiers::SHIFT) == KeyModifiers::CONTROL;
    viewer.message = None;
    match (&mut viewer.mode, key.code) {
        (_, KeyCode::Char('c')) if is_control => return Some(TerminalAction::Interrupt),
        (_, KeyCode::Char('z')) if is_control => return Some(TerminalAction::Suspend),
        (Mode::Asking(prompt), KeyCode::Char('u')) if is_control => prompt.answer.clear(),
        (Mode::Asking(_), KeyCode::Char('h')) if is_control => answer(viewer, KeyCode::Backspace),
        (Mode::Asking(_), KeyCode::Char('j')) if is_control => answer(viewer, KeyCode::Enter),
        (_, KeyCode::Char(_)) if is_control => {}
        (Mode::Asking(_) | Mode::Drawing { .. }, KeyCode::Esc) => viewer.mode = Mode::Watching,
        (Mode::Asking(_), code) => answer(viewer, code),
        (_, KeyCode::Char('q' | 'Q')) => return Some(TerminalAction::Quit),
        (Mode::Help, _) => viewer.mode = Mode::Watching,
        (Mode::Drawing { cursor }, _) => {
            let cursor = cursor.clone();
            draw(viewer, cursor, key);
        }
        (Mode::Watching, _) => command(viewer, key),
    }
    None
}

fn command(viewer: &mut Viewer, key: KeyEvent) {
    let Viewer { player, pane, .. } = viewer;
    match key.code {
        KeyCode::Char(' ' | 'p') => player.play_or_pause(),
        KeyCode::Esc => player.pause(),
        KeyCode::Char('n' | '.') => player.step(Request::Advance(UBig::ONE)),
        KeyCode::Char('N') => player.step(Request::Advance(player.speed.stride.clone())),
        KeyCode::Char(']' | '>') => player.change_speed(PlaySpeed::faster),
        KeyCode::Char('[' | '<') => player.change_speed(PlaySpeed::slower),
        KeyCode::Char('+' | '=') => pane.camera.zoom_by(1.0),
        KeyCode::Char('-' | '_') => pane.camera.zoom_by(-1.0),
        KeyCode::Char('1') => pane.camera.set_zoom(pane.camera.normal_zoom()),
        KeyCode::Char('0') | KeyCode::Home => viewer.go_to(Point::default()),
        KeyCode::Char('G') => ask(viewer, Question::Cell),
        KeyCode::Char('f') => pane.fit(&player.shown),
        KeyCode::Char('c') => _ = player.request(Request::FindTheCore),
        KeyCode::Char('o') | KeyCode::Tab => _ = player.interrupt_with(Request::Visit(Turn::Next)),
        KeyCode::Char('O') | KeyCode::BackTab => {
            _ = player.interrupt_with(Request::Visit(Turn::Previous))
        }
        KeyCode::Char('F') => pane.follow_or_stay(&player.shown),
        KeyCode::Char('r') => player.restart(),
        KeyCode::Char('g') => ask(viewer, Question::Generation),
        KeyCode::Char('R') => ask(viewer, Question::Rule),
        KeyCode::Char('s') => ask(viewer, Question::FileName),
        KeyCode::Char('t') => viewer.theme = viewer.theme.next(),
        KeyCode::Char('#') => viewer.has_grid_lines = !viewer.has_grid_lines,
        KeyCode::Char('?') | KeyCode::F(1) => viewer.mode = Mode::Help,
        KeyCode::Char('d') => {
            player.pause();
            pane.followed = None;
            if !pane.camera.glyph().is_large() {
                pane.camera.set_zoom(pane.camera.normal_zoom());
            }
            viewer.mode = Mode::Drawing { cursor: pane.camera.centre() };
        }
        _ => {
            if let Some([across, down]) = movement(key) {
                pane.followed = None;
                pane.camera.pan_by_eighths(across, down);
            }
        }
    }
    // A cursor makes sense only on a large cell that stays still.
    let can_draw = !viewer.player.is_playing && viewer.pane.camera.glyph().is_large();
    if matches!(viewer.mode, Mode::Drawing { .. }) && !can_draw {
        viewer.mode = Mode::Watching;
    }
}

/// Across and down.
fn movement(key: KeyEvent) -> Option<[i32; 2]> {
    let direction = match key.code {
        KeyCode::Left | KeyCode::Char('h' | 'H') => [-1, 0],
        KeyCode::Right | KeyCode::Char('l' | 'L') => [1, 0],
        KeyCode::Up | KeyCode::Char('k' | 'K') => [0, -1],
        KeyCode::Down | KeyCode::Char('j' | 'J') => [0, 1],
        _ => return None,
    };
    let distance = if key.modifiers.contains(KeyModifiers::SHIFT) { 8 } else { 1 };
    Some(direction.map(|step| step * distance))
}

fn ask(viewer: &mut Viewer, question: Question) {
    viewer.player.pause();
    viewer.mode = Mode::Asking(Prompt::new(question));
}

fn answer(viewer: &mut Viewer, key: KeyCode) {
    let generation = viewer.player.generation().clone();
    let Mode::Asking(prompt) = &mut viewer.mode else { return };
    prompt.objection = None;
    match key {
        KeyCode::Char(letter) => prompt.answer.push(letter),
        KeyCode::Backspace => drop(prompt.answer.pop()),
        KeyCode::Enter => {
            let Some(answer) = prompt.submit(&generation) else { return };
            viewer.mode = Mode::Watching;
            match answer {
                Answer::Request(request) => _ = viewer.player.interrupt_with(request),
                Answer::Cell(cell) => viewer.look_at(cell),
            }
        }
        _ => {}
    }
}

fn draw(viewer: &mut Viewer, cell: Point, key: KeyEvent) {
    match (key.code, movement(key)) {
        (_, Some([across, down])) => {
            let cursor = Point::new(cell.x + across, cell.y + down);
            viewer.pane.camera.keep_in_sight(&cursor);
            viewer.mode = Mode::Drawing { cursor };
        }
        (KeyCode::Char(' ') | KeyCode::Enter, _) => {
            viewer.edit(vec![Edit { is_alive: !viewer.player.is_alive(&cell), cell }]);
        }
        (KeyCode::Char('x') | KeyCode::Backspace | KeyCode::Delete, _) => {
            viewer.edit(vec![Edit { is_alive: false, cell }]);
        }
        (KeyCode::Char('d'), _) => viewer.mode = Mode::Watching,
        _ => command(viewer, key),
    }
}

fn point(viewer: &mut Viewer, mouse: MouseEvent) {
    let place = Position::new(mouse.column, mouse.row);
    if !Rect::from((Position::ORIGIN, viewer.pane.camera.characters())).contains(place) {
        return;
    }
    let (spot, glyph) = (viewer.pane.camera.glyph_at(place), viewer.pane.camera.glyph());
    let cell = viewer.pane.camera.cell_at(spot);
    match (mouse.kind, viewer.drag.take()) {
        (MouseEventKind::ScrollUp | MouseEventKind::ScrollDown, _) => {
            let is_up = mouse.kind == MouseEventKind::ScrollUp;
            viewer.pane.camera.zoom_by(if is_up { 1.0 } else { -1.0 });
            viewer.mode = Mode::Watching;
            if viewer.pane.followed.is_none() {
                viewer.pane.camera.put(&cell, viewer.pane.camera.glyph_at(place));
            }
        }
        (MouseEventKind::Down(button), _) => {
            if button == MouseButton::Middle || !glyph.is_large() {
                viewer.drag = Some(Drag::Pan(cell));
            } else {
                let is_alive = button == MouseButton::Left && !viewer.player.is_alive(&cell);
                viewer.drag = Some(Drag::Draw(Edit { cell: cell.clone(), is_alive }));
                viewer.edit(vec![Edit { cell, is_alive }]);
            }
        }
        (MouseEventKind::Drag(_), Some(Drag::Pan(held))) => {
            viewer.pane.camera.put(&held, spot);
            (viewer.drag, viewer.pane.followed) = (Some(Drag::Pan(held)), None);
        }
        (MouseEventKind::Drag(_), Some(Drag::Draw(Edit { cell: from, is_alive }))) => {
            viewer.edit(line(&from, &cell).map(|cell| Edit { cell, is_alive }).collect());
            viewer.drag = Some(Drag::Draw(Edit { cell, is_alive }));
        }
        _ => {}
    }
}
