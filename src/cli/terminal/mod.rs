//! The full-screen viewer.
//!
//! Three threads meet in one queue of events. One reads the keyboard. The *worker* owns the engine,
//! and sends each generation as an immutable scene. This one keeps the state and draws it, and does
//! nothing whose time grows with the pattern, so keys answer however slow a step is.

mod board;
mod controls;
mod glyph;
mod prompt;
mod raw_mode;
mod screen;
mod state;
mod theme;

use std::{
    io,
    sync::mpsc::{self, Receiver, Sender},
    thread,
    time::Duration,
};

use ratatui::crossterm::event;

pub use self::state::TerminalOptions;
use self::{controls::TerminalAction, raw_mode::Terminal, state::Viewer};
use super::output::console;
use crate::{
    Error, ErrorKind, Stop,
    error::Result,
    signals::{self, Signal},
    viewer::{Outcome, Player, Reply, ViewerOptions},
};

/// How often an idle viewer looks for a signal.
const HEARTBEAT: Duration = Duration::from_millis(50);

pub(crate) enum Event {
    Input(io::Result<event::Event>),
    Reply(Reply),
}

pub fn open(options: ViewerOptions, looks: TerminalOptions) -> Result<()> {
    let (sender, events) = mpsc::channel();
    let replies = sender.clone();
    // Once the viewer has gone, nobody needs a reply.
    let tell = move |reply| drop(replies.send(Event::Reply(reply)));
    let player = Player::start(options, tell)?;
    let failed = |message: String| Error::new(ErrorKind::Write, message);
    let mut terminal = Terminal::open()
        .map_err(|error| failed(format!("cannot use the terminal: {error}; --plain needs none")))?;
    let mut viewer = Viewer::new(looks, player, screen::board_size(terminal.size()));
    thread::spawn(move || forward_input(&sender));

    let ending = run(&mut viewer, &mut terminal, &events);
    drop(terminal);
    // A save that was asked for is never cut off.
    let saved = viewer.player.worker.finish_saving(events.iter().filter_map(|event| match event {
        Event::Reply(reply) => Some(reply),
        Event::Input(_) => None,
    }));
    if let Some(Outcome::Said(message)) = &saved {
        console::note(message);
    }
    let saved = if let Some(Outcome::Failed(error)) = saved { Err(error) } else { Ok(()) };
    match ending.map_err(|error| failed(format!("the terminal failed: {error}")))? {
        Some(signal) => {
            signals::record(signal);
            saved.and(Err(Error::stop(Stop::Cancelled, "")))
        }
        None => saved,
    }
}

fn forward_input(events: &Sender<Event>) {
    loop {
        let input = event::read();
        let has_failed = input.is_err();
        if events.send(Event::Input(input)).is_err() || has_failed {
            return;
        }
    }
}

/// Gives the signal that ended it, if any.
fn run(
    viewer: &mut Viewer,
    terminal: &mut Terminal,
    events: &Receiver<Event>,
) -> io::Result<Option<Signal>> {
    let mut has_changed = true;
    loop {
        if let Some(signal) = terminal.check()? {
            return Ok(Some(signal));
        }
        if std::mem::take(&mut has_changed) {
            terminal.draw(|frame| screen::draw(viewer, frame))?;
        }
        let wait = viewer.player.play().map_or(HEARTBEAT, |wait| wait.min(HEARTBEAT));
        for event in events.recv_timeout(wait).into_iter().chain(events.try_iter()) {
            has_changed = true;
            match event {
                Event::Reply(reply) => viewer.hear(reply),
                Event::Input(input) => match controls::respond(viewer, input?) {
                    Some(TerminalAction::Quit) => return Ok(None),
                    Some(TerminalAction::Interrupt) => return Ok(Some(Signal::Interrupt)),
                    Some(TerminalAction::Suspend) => {
                        let fault = "cannot suspend: no shell with job control runs the viewer";
                        viewer.message = (!terminal.suspend()?).then(|| fault.to_owned());
                    }
                    None => {}
                },
            }
        }
    }
}
