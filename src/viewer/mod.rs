//! A pattern that is being watched and edited, apart from any screen. The terminal and the browser share it.

mod camera;
mod clip;
mod history;
mod pane;
mod player;
mod pointer;
mod populations;
mod request;
mod session;
mod speed;
mod tour;
mod waypoints;
mod wording;
mod worker;
mod zoom;

pub(crate) use self::{
    camera::{BoardSize, Camera, Medium, Spot},
    clip::{Alteration, Clip},
    history::Revision,
    pane::{Followed, Pane},
    player::{News, Player},
    pointer::{HeldClip, Pointer, Tool, line},
    populations::{PopulationLog, PopulationPlot, share},
    request::{Outcome, Request},
    session::ViewerOptions,
    speed::{NOTCH_OF_EVERY_FRAME, PlaySpeed},
    tour::{MOST_OBJECTS, Sight, Turn, core_sight, describe, name_of, object_near},
    wording::{brief_point, cell_named, generation_named},
    worker::{MeasuredScene, Reply, RequestId},
    zoom::Zoom,
};
