//! Answers one request on each connection: with a file of the page, a WebSocket, or a refusal.

use std::{
    io::{self, Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    sync::{Arc, mpsc::SyncSender},
    thread,
    time::{Duration, Instant},
};

use tungstenite::{
    error::ProtocolError,
    handshake::{
        machine::TryParse,
        server::{Request, Response, create_response, write_response},
    },
    http::{StatusCode, header},
};

use super::{
    assets::{Asset, asset},
    event::{HubEvent, PageId, TabId},
    guard::Secret,
    socket,
};

const MOST_CONNECTIONS: usize = 256;

/// With the cookies of every other program on this host.
const MOST_HEAD_BYTES: usize = 64 << 10;

/// For the head of a request, and for the answer.
const PATIENCE: Duration = Duration::from_secs(10);

/// The page loads only its own files, no other page frames it, and no text in it can become markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

pub fn listen(listener: &TcpListener, secret: &Secret, events: &SyncSender<HubEvent>) {
    // Each connection holds a copy.
    let secret = Arc::new(secret.clone());
    for (stream, id) in listener.incoming().zip(0..) {
        match stream {
            Ok(stream) if Arc::strong_count(&secret) <= MOST_CONNECTIONS => {
                let (secret, events) = (Arc::clone(&secret), events.clone());
                // A connection that fails concerns nobody else.
                _ = thread::Builder::new()
                    .spawn(move || answer(stream, &secret, TabId(id), &events));
            }
            Ok(_) => {}
            // It may be out of descriptors for a while.
            Err(_) => thread::sleep(Duration::from_millis(50)),
        }
    }
}

fn answer(
    stream: TcpStream,
    secret: &Secret,
    id: TabId,
    events: &SyncSender<HubEvent>,
) -> tungstenite::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let request = match read_head(&stream)? {
        Ok(request) => request,
        Err(status) => return refuse(&stream, status, ""),
    };
    match secret.admit(&request) {
        Err(why) => refuse(&stream, StatusCode::FORBIDDEN, why),
        Ok("") => {
            let moved = Response::builder().status(StatusCode::TEMPORARY_REDIRECT);
            respond(&stream, moved.header(header::LOCATION, format!("/{secret}/")), "")
        }
        Ok("/socket") => {
            let Ok(response) = create_response(&request) else {
                return refuse(&stream, StatusCode::BAD_REQUEST, "This is a WebSocket.");
            };
            send(&stream, &response, "")?;
            let page =
                PageId(request.uri().query().and_then(|page| page.parse().ok()).unwrap_or(0));
            Ok(socket::converse(stream, id, page, events)?)
        }
        Ok(path) => match asset(&path[1..]) {
            Some(Asset { text, media_type }) => {
                respond(&stream, Response::builder().header(header::CONTENT_TYPE, media_type), text)
            }
            None => refuse(&stream, StatusCode::NOT_FOUND, ""),
        },
    }
}

fn read_head(mut stream: &TcpStream) -> io::Result<Result<Request, StatusCode>> {
    let (deadline, mut head, mut length) = (Instant::now() + PATIENCE, vec![0; MOST_HEAD_BYTES], 0);
    while length < head.len() {
        // No time at all is an error.
        stream.set_read_timeout(Some(deadline.saturating_duration_since(Instant::now())))?;
        match stream.read(&mut head[length..])? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            more => length += more,
        }
        return Ok(match Request::try_parse(&head[..length]) {
            Ok(None) => continue,
            Ok(Some((_, request))) => Ok(request),
            Err(tungstenite::Error::Protocol(ProtocolError::WrongHttpMethod)) => {
                Err(StatusCode::METHOD_NOT_ALLOWED)
            }
            Err(_) => Err(StatusCode::BAD_REQUEST),
        });
    }
    Ok(Err(StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE))
}

fn refuse(stream: &TcpStream, status: StatusCode, why: &str) -> tungstenite::Result<()> {
    let response = Response::builder()
        .status(status)
        .header(header::CONTENT_TYPE, "text/plain; charset=utf-8");
    respond(stream, response, &format!("{status}\n{why}\n"))
}

fn respond(
    stream: &TcpStream,
    response: tungstenite::http::response::Builder,
    body: &str,
) -> tungstenite::Result<()> {
    let response = response
        .header(header::CONTENT_LENGTH, body.len())
        .header(header::CONNECTION, "close")
        .header(header::CACHE_CONTROL, "no-store")
        .header(header::CONTENT_SECURITY_POLICY, POLICY)
        .header(header::REFERRER_POLICY, "no-referrer")
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff");
    send(stream, &response.body(())?, body)?;
    stream.shutdown(Shutdown::Write)?;
    Ok(socket::drain(stream)?)
}

fn send(mut stream: &TcpStream, response: &Response, body: &str) -> tungstenite::Result<()> {
    let mut bytes = Vec::new();
    write_response(&mut bytes, response)?;
    bytes.extend(body.bytes());
    Ok(stream.write_all(&bytes)?)
}
