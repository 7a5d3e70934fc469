//! Carries one tab's orders to the hub, and the hub's messages back.

use std::{
    io::{self, Read, Write},
    net::{Shutdown, TcpStream},
    sync::mpsc::{self, Receiver, Sender, SyncSender},
    thread,
    time::Duration,
};

use tungstenite::{
    Bytes, Message, WebSocket,
    protocol::{CloseFrame, Role, WebSocketConfig, frame::coding::CloseCode},
};

use super::{
    event::{HubEvent, PageId, TabId},
    protocol::{MOST_FILE_BYTES, PageOrder},
};

/// Two coordinates of the most digits fit, with their commas.
const MOST_ORDER_BYTES: usize = 64 << 10;

/// The writing thread answers pings and closes, so what the reader's half would write is dropped.
struct ReadingHalf<'a>(&'a TcpStream);

impl Read for ReadingHalf<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.0.read(bytes)
    }
}

impl Write for ReadingHalf<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Until the connection ends.
pub fn converse(
    stream: TcpStream,
    tab: TabId,
    page: PageId,
    events: &SyncSender<HubEvent>,
) -> io::Result<()> {
    stream.set_read_timeout(None)?;
    stream.set_write_timeout(None)?;
    let (outbox, messages) = mpsc::channel();
    thread::scope(|scope| {
        thread::Builder::new().spawn_scoped(scope, || write(&stream, messages))?;
        // Once the hub has gone, nobody needs to hear.
        _ = events.send(HubEvent::Joined { tab, page, outbox: outbox.clone() });
        let code = read(&stream, &outbox, |order, file| {
            _ = events.send(HubEvent::Ordered { tab, order, file })
        });
        _ = outbox.send(Message::Close(Some(CloseFrame { code, reason: "".into() })));
        _ = events.send(HubEvent::Left(tab));
        _ = drain(&stream);
        // The writer may be waiting for a tab that no longer reads.
        stream.shutdown(Shutdown::Both)
    })
}

/// Gives why it ends.
fn read(
    stream: &TcpStream,
    outbox: &Sender<Message>,
    tell: impl Fn(Box<PageOrder>, Bytes),
) -> CloseCode {
    let mut socket = WebSocket::from_raw_socket(ReadingHalf(stream), Role::Server, None);
    // A large message is taken only after the order that announces it.
    let mut announced = None;
    loop {
        let most = Some(if announced.is_some() { MOST_FILE_BYTES } else { MOST_ORDER_BYTES });
        socket.set_config(|config| (config.max_message_size, config.max_frame_size) = (most, most));
        match (socket.read(), announced.take()) {
            (Ok(Message::Text(text)), None) => match serde_json::from_str(&text).map(Box::new) {
                Ok(order) if PageOrder::comes_with_a_file(&order) => announced = Some(order),
                Ok(order) => tell(order, Bytes::new()),
                Err(_) => return CloseCode::Invalid,
            },
            (Ok(Message::Binary(file)), Some(order)) => tell(order, file),
            (Ok(Message::Text(_) | Message::Binary(_)), _) => return CloseCode::Unsupported,
            (Ok(Message::Close(_)), _) => return CloseCode::Normal,
            (Ok(other), order) => {
                announced = order;
                if let Message::Ping(bytes) = other {
                    _ = outbox.send(Message::Pong(bytes));
                }
            }
            (Err(tungstenite::Error::Capacity(_)), _) => return CloseCode::Size,
            (Err(_), _) => return CloseCode::Protocol,
        }
    }
}

fn write(stream: &TcpStream, messages: Receiver<Message>) {
    let config = WebSocketConfig::default().read_buffer_size(0);
    let mut socket = WebSocket::from_raw_socket(stream, Role::Server, Some(config));
    for message in messages {
        let is_last = message.is_close();
        if socket.send(message).is_err() || is_last {
            break;
        }
    }
    _ = stream.shutdown(Shutdown::Write);
}

/// To close a connection with unread bytes would reset it, and lose the answer.
pub fn drain(stream: &TcpStream) -> io::Result<()> {
    stream.set_read_timeout(Some(Duration::from_secs(1)))?;
    let mut ignored = [0; 1 << 14];
    // So many reads bound the time, whatever the other end does.
    for _ in 0..32 {
        if ReadingHalf(stream).read(&mut ignored)? == 0 {
            break;
        }
    }
    Ok(())
}
