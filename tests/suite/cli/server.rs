//! Whom `view` lets in, by plain requests. The page itself is tested in `tests/browser`.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    process::{Child, Command},
    time::Duration,
};

use serde_json::Value;
use tungstenite::{
    Message, WebSocket, client::IntoClientRequest, protocol::frame::coding::CloseCode,
};

use super::{Folder, run};

const UPGRADE: &str = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
                       Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n";

struct Served {
    child: Child,
    host: String,
    secret: String,
}

impl Served {
    fn new(folder: &Folder) -> Self {
        Self::by(folder.command("view glider --no-open"))
    }

    fn by(mut command: Command) -> Self {
        let (mut child, mut line) = (command.spawn().unwrap(), String::new());
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let address = line.strip_prefix("http://").unwrap().strip_suffix("/\n").unwrap();
        let (host, secret) = address.split_once('/').unwrap();
        Self { child, host: host.to_owned(), secret: secret.to_owned() }
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream
    }

    /// `HOST` and `SECRET` stand for its own.
    fn ask(&self, request: &str) -> BufReader<TcpStream> {
        let (mut stream, request) = (self.connect(), request.replace("HOST", &self.host));
        stream.write_all(request.replace("SECRET", &self.secret).as_bytes()).unwrap();
        BufReader::new(stream)
    }

    fn status(&self, line: &str, headers: &str) -> u16 {
        let mut answer = String::new();
        self.ask(&format!("{line} HTTP/1.1\r\n{headers}\r\n")).read_line(&mut answer).unwrap();
        answer.split(' ').nth(1).unwrap().parse().unwrap()
    }

    fn socket(&self) -> WebSocket<TcpStream> {
        let Self { host, secret, .. } = self;
        let mut request = format!("ws://{host}/{secret}/socket").into_client_request().unwrap();
        request.headers_mut().insert("Origin", format!("http://{host}").parse().unwrap());
        tungstenite::client(request, self.connect()).unwrap().0
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn close_code(mut socket: WebSocket<TcpStream>) -> CloseCode {
    loop {
        if let Message::Close(frame) = socket.read().unwrap() {
            return frame.unwrap().code;
        }
    }
}

/// Says that each frame is drawn, until a message of this type passes the test.
fn wait_for(
    socket: &mut WebSocket<TcpStream>,
    kind: &str,
    passes: impl Fn(&Value) -> bool,
) -> Value {
    loop {
        let bytes = socket.read().unwrap().into_data();
        let (length, rest) = bytes.split_first_chunk().unwrap();
        let head: Value =
            serde_json::from_slice(&rest[..u32::from_le_bytes(*length) as usize]).unwrap();
        if head["type"] == "frame" {
            socket.send(Message::text(r#"{"do":"drawn"}"#)).unwrap();
        }
        if head["type"] == kind && passes(&head) {
            return head;
        }
    }
}

#[test]
fn it_listens_on_loopback_with_a_new_secret_each_time() {
    let folder = Folder::new();
    let [first, second] = [(); 2].map(|()| Served::new(&folder));
    assert!(first.secret.len() == 32 && first.secret != second.secret);
    let port: u16 = first.host.strip_prefix("127.0.0.1:").unwrap().parse().unwrap();
    if cfg!(target_os = "linux") {
        let sockets = std::fs::read_to_string("/proc/net/tcp").unwrap();
        assert!(sockets.contains(&format!(" 0100007F:{port:04X} 00000000:0000 0A")));
    }
    assert_eq!(first.status(&format!("GET /{}/", second.secret), "Host: HOST\r\n"), 403);
}

#[test]
fn every_request_needs_the_secret_its_host_and_its_origin() {
    let served = Served::new(&Folder::new());
    for (path, upgrade, admitted) in [("", "", 200), ("main.js", "", 200), ("socket", UPGRADE, 101)]
    {
        let status = |secret: &str, headers: &str| {
            served.status(&format!("GET /{secret}/{path}"), &format!("{headers}{upgrade}"))
        };
        let own = |host: &str| format!("Host: {host}\r\nOrigin: http://{host}\r\n");
        // A tunnel may have another port.
        for host in ["HOST", "localhost:9000", "[::1]:9000", "LocalHost"] {
            assert_eq!(status("SECRET", &own(host)), admitted, "{host}");
        }
        for secret in ["", "SECRET0", &served.secret[1..], "0/SECRET", "?SECRET"] {
            assert_eq!(status(secret, &own("HOST")), 403, "{secret}");
        }
        for host in [
            "example.com",
            "127.0.0.1.example.com",
            "localhost.example.com:80",
            "localhost:80@example.com",
            "",
        ] {
            assert_eq!(status("SECRET", &own(host)), 403, "{host}");
        }
        for origin in [
            "http://example.com",
            "null",
            "https://HOST",
            "http://127.0.0.1:1",
            "http://HOST.example.com",
            "é",
        ] {
            assert_eq!(
                status("SECRET", &format!("Host: HOST\r\nOrigin: {origin}\r\n")),
                403,
                "{origin}"
            );
        }
        assert_eq!(status("SECRET", ""), 403);
        assert_eq!(status("SECRET", &format!("{}Host: example.com\r\n", own("HOST"))), 403);
        assert_eq!(status("SECRET", "Host: HOST\r\n"), if upgrade.is_empty() { 200 } else { 403 });
    }
}

#[test]
fn it_serves_its_own_page_and_no_file() {
    let folder = Folder::new();
    folder.write("private.rle", "3o!");
    let served = Served::new(&folder);
    let whole = folder.path("private.rle");
    for path in [
        "private.rle",
        "../private.rle",
        "%2e%2e/private.rle",
        whole.to_str().unwrap(),
        "page/main.js",
    ] {
        assert_eq!(served.status(&format!("GET /SECRET/{path}"), "Host: HOST\r\n"), 404, "{path}");
    }
    assert_eq!(served.status("GET /SECRET", "Host: HOST\r\n"), 307);
    assert_eq!(served.status("GET /SECRET/socket", "Host: HOST\r\n"), 400);
    assert_eq!(served.status("PUT /SECRET/new.rle", "Host: HOST\r\nContent-Length: 0\r\n"), 405);
    assert_eq!(served.status("nonsense", ""), 400);

    let mut page = String::new();
    served.ask("GET /SECRET/ HTTP/1.1\r\nHost: HOST\r\n\r\n").read_to_string(&mut page).unwrap();
    for part in
        ["default-src 'none'", "frame-ancestors 'none'", "no-referrer", "nosniff", "</html>"]
    {
        assert!(page.contains(part), "{part}");
    }
    assert_eq!(folder.names(), ["private.rle"]);
}

#[test]
fn what_is_too_large_or_malformed_ends_only_its_own_connection() {
    let served = Served::new(&Folder::new());
    let (mut patient, _silent) = (served.socket(), served.connect());
    assert_eq!(
        served.status("GET /SECRET/", &format!("Host: HOST\r\nCookie: {}\r\n", "a".repeat(70_000))),
        431
    );
    let long = format!(r#"{{"do":"goTo","generation":"{}"}}"#, "1".repeat(70_000));
    for (message, code) in [
        (Message::text(long), CloseCode::Size),
        (Message::binary(vec![0; 70_000]), CloseCode::Size),
        (Message::binary(vec![0; 7]), CloseCode::Unsupported),
        (Message::text("{"), CloseCode::Invalid),
        (Message::text(r#"{"do":"write","path":"new.rle"}"#), CloseCode::Invalid),
    ] {
        let mut socket = served.socket();
        socket.send(message).unwrap();
        assert_eq!(close_code(socket), code);
    }
    // A file is refused by the length that it declares, before any of it comes.
    let mut socket = served.socket();
    socket.send(Message::text(r#"{"do":"read","name":"large.rle","purpose":"open"}"#)).unwrap();
    let head = [&[0x82, 0xFF][..], &((256 << 20) + 1u64).to_be_bytes(), &[0; 4]].concat();
    socket.get_mut().write_all(&head).unwrap();
    assert_eq!(close_code(socket), CloseCode::Size);

    for order in [
        r#"{"do":"resize","width":0,"height":65535}"#,
        r#"{"do":"zoomBy","doublings":-1e308,"about":{"x":1e308,"y":-1e308}}"#,
        r#"{"do":"pan","by":{"x":-1e308,"y":1e308}}"#,
        r#"{"do":"click","tool":"pan","extends":true}"#,
        r#"{"do":"zoomTo","zoom":1e308}"#,
        r#"{"do":"visit","index":99}"#,
        r#"{"do":"speed","notch":65535}"#,
        r#"{"do":"release"}"#,
        r#"{"do":"step","byStride":false}"#,
    ] {
        patient.send(Message::text(order)).unwrap();
    }
    assert_eq!(
        wait_for(&mut patient, "frame", |frame| frame["generation"] == "1")["population"],
        "5"
    );
}

#[test]
fn bad_options_are_refused_before_an_address_is_printed() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    for (words, code, cause) in [
        (format!("--port {port}"), 1, "cannot listen on 127.0.0.1:"),
        ("--port 70000".to_owned(), 2, "--port"),
        ("gliderr".to_owned(), 1, "did you mean `glider`?"),
        ("demo --engine hashlife".to_owned(), 2, "runs on the plane only"),
    ] {
        let outcome = run(&format!("view --no-open {words}"));
        assert!(
            outcome.code == code && outcome.stdout.is_empty() && outcome.stderr.contains(cause),
            "{outcome:?}"
        );
    }
    drop(taken);
    let outcome = run(&format!("view --no-open --port {port} --timeout 0.2s"));
    assert!(
        outcome.code == 3 && outcome.stdout.starts_with(&format!("http://127.0.0.1:{port}/")),
        "{outcome:?}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn it_opens_the_address_in_a_browser_or_says_that_it_cannot() {
    let folder = Folder::new();
    let mut without = folder.command("view --timeout 0.2s");
    let outcome = super::Outcome::of(without.env("PATH", folder.path("")).spawn().unwrap());
    assert!(outcome.stderr.contains("warning: cannot start a browser"), "{outcome:?}");

    // The shell writes it, since a file that another test's fork holds open cannot be run.
    let script = r#"printf '#!/bin/sh\necho "$1" >opened\n' >xdg-open; chmod +x xdg-open; mkfifo opened; PATH=$PWD"#;
    let served = Served::by(folder.command_after(script, "view"));
    assert_eq!(folder.read("opened"), format!("http://{}/{}/\n", served.host, served.secret));
}
