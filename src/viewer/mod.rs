//! A pattern that is being watched and edited, apart from any screen.

mod camera;
mod session;
mod speed;
mod state;
mod worker;

pub(crate) use self::{
    camera::{Camera, Zoom},
    speed::PlaySpeed,
    state::{Drag, Mode, Viewer},
    worker::{Reply, Request, Worker},
};
