//! The two lines under the board.

use dashu_int::ops::UnsignedAbs;

use crate::{
    IBig, Point, UBig,
    strings::{brief, printable},
    viewer::{Mode, PlaySpeed, Viewer},
};

/// Generation, population, bounding box, rule and speed, as fully as the width allows.
pub fn status_line(viewer: &Viewer, width: usize) -> String {
    let (shown, generation) = (&viewer.shown, viewer.generation());
    let delay = viewer.speed.delay.max(viewer.frame_time);
    let (rule, speed) =
        (shown.scene.pattern.rule(), PlaySpeed::new(viewer.speed.stride.clone(), delay));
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
    let line = match (&viewer.mode, &viewer.message, &viewer.passing) {
        (Mode::Asking(prompt), ..) => prompt.label(viewer.generation()) + &prompt.answer,
        (Mode::Help, ..) => "any key goes back".to_owned(),
        (_, Some(message), _) => message.clone(),
        (Mode::Drawing { cursor }, ..) => {
            format!("drawing at {}  space flip  x erase  Esc end  ? help", brief_point(cursor))
        }
        (.., Some(passing)) if viewer.worker.is_advancing() => {
            format!("working: at generation {}  {}  space stop", brief(passing), viewer.camera.zoom)
        }
        _ if viewer.is_stale => {
            "stale: a step changes nothing, so the run has ended  r restart  q quit".to_owned()
        }
        _ => {
            let [state, other] =
                if viewer.is_playing { ["playing", "pause"] } else { ["paused", "play"] };
            let following = if viewer.is_following { ", following" } else { "" };
            format!("{state}{following}  {}  space {other}  ? help  q quit", viewer.camera.zoom)
        }
    };
    printable(&line)
}

fn brief_point(Point { x, y }: &Point) -> String {
    let signed = |at: &IBig| {
        let sign = if *at < IBig::ZERO { "-" } else { "" };
        format!("{sign}{}", brief(&at.unsigned_abs()))
    };
    format!("({}, {})", signed(x), signed(y))
}
