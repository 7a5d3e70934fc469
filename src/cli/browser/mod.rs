//! The viewer in a browser.
//!
//! The page only draws and asks. It sends gestures in pixels and what the user types, and gets frames in pixels
//! and text, so every number of any size stays here. The *hub* thread keeps the state: one worker and one
//! pattern, and a camera for each tab. It waits for nothing slow. Steps and edits go to the worker, and all else
//! is an *errand* with a thread of its own. Each connection has two threads, to read and to write.

mod assets;
mod errands;
mod event;
mod frame;
mod guard;
mod http;
mod hub;
mod jobs;
mod orders;
mod protocol;
mod socket;
mod spans;
mod tab;

use std::{
    net::{Ipv4Addr, TcpListener},
    sync::mpsc,
    thread,
};

use self::{guard::Secret, hub::Hub};
use super::output::{console, printer};
use crate::{Error, ErrorKind, UBig, error::Result, signals, viewer::ViewerOptions};

/// A tab that sends more than the hub can take has to wait.
const MOST_WAITING_EVENTS: usize = 256;

pub struct Server {
    listener: TcpListener,
    secret: Secret,
    address: String,
}

impl Server {
    /// Port 0 is any that is free.
    pub fn bind(port: u16) -> Result<Self> {
        let failed = |error| {
            let advice = "leave out --port, or name another";
            Error::new(
                ErrorKind::Write,
                format!("cannot listen on 127.0.0.1:{port}: {error}; {advice}"),
            )
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(failed)?;
        let secret = Secret::new()?;
        let address = format!("http://{}/{secret}/", listener.local_addr().map_err(failed)?);
        Ok(Self { listener, secret, address })
    }

    /// Until a signal or the deadline. It first goes to `generation`.
    pub fn serve(
        self,
        options: ViewerOptions,
        generation: Option<UBig>,
        opens_a_browser: bool,
    ) -> Result<()> {
        let Self { listener, secret, address } = self;
        let (sender, events) = mpsc::sync_channel(MOST_WAITING_EVENTS);
        let hub = Hub::new(options, generation, sender.clone())?;
        thread::spawn(move || http::listen(&listener, &secret, &sender));
        signals::defer();
        printer::print_line(&address)?;
        console::note("the viewer runs until Ctrl-C");
        if opens_a_browser && let Err(error) = open::that_detached(&address) {
            console::warning(format_args!(
                "cannot start a browser: {error}; open the address in one"
            ));
        }
        Err(hub.run(&events))
    }
}
