//! All that wakes the hub.

use std::sync::mpsc::Sender;

use tungstenite::{Bytes, Message};

use super::{jobs::JobResult, protocol::PageOrder};
use crate::{error::Result, viewer::Reply};

/// A new one for each connection.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct TabId(pub u64);

/// What a page calls itself, also after a reload.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PageId(pub u32);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ErrandId(pub u64);

pub enum HubEvent {
    Joined {
        tab: TabId,
        page: PageId,
        outbox: Sender<Message>,
    },
    Ordered {
        tab: TabId,
        order: Box<PageOrder>,
        file: Bytes,
    },
    Left(TabId),
    Replied(Reply),
    /// With how far it has come, in words.
    Progressed(ErrandId, String),
    Finished(ErrandId, Box<Result<JobResult>>),
}
