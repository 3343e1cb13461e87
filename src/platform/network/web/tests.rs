use std::cell::RefCell;
use std::fs;
use std::path::Path;
use std::rc::Rc;
use std::time::SystemTime;

use flate2::read::GzDecoder;
use tungstenite::protocol::Role;
use tungstenite::{Message, WebSocket};

use super::site::{MAX_BYTES, STAMP, stamp_line};
use super::*;
use crate::net::{MAX_SOCKET_MESSAGE, SiteError};

/// What a connection holds before its writer has to wait.
const WINDOW: usize = 1 << 20;
const SECOND: Duration = Duration::from_secs(1);

/// One end of a connection in memory.
#[derive(Default)]
struct End {
    incoming: Rc<RefCell<VecDeque<u8>>>,
    outgoing: Rc<RefCell<VecDeque<u8>>>,
}

impl End {
    fn is_closed(&self) -> bool {
        Rc::strong_count(&self.incoming) == 1
    }

    fn drain(&self) -> Vec<u8> {
        self.incoming.take().into()
    }
}

impl Read for End {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.incoming.borrow_mut().read(buffer)? {
            0 if !self.is_closed() => Err(ErrorKind::WouldBlock.into()),
            count => Ok(count),
        }
    }
}

impl Write for End {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut outgoing = self.outgoing.borrow_mut();
        match WINDOW - outgoing.len() {
            0 => Err(ErrorKind::WouldBlock.into()),
            room => outgoing.write(&bytes[..bytes.len().min(room)]),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn wasm() -> Vec<u8> {
    b"\0asm".repeat(WINDOW / 2)
}

fn write_site(folder: &Path) {
    fs::create_dir_all(folder.join("app")).unwrap();
    fs::write(folder.join("index.html"), "<html lang=en>").unwrap();
    fs::write(folder.join("app/a.wasm"), wasm()).unwrap();
    fs::write(folder.join("notes.txt"), "private").unwrap();
    fs::write(folder.join(STAMP), stamp_line() + "\r\napp/a.wasm\r\nindex.html\r\n").unwrap();
}

fn server() -> WebServer {
    let folder = tempfile::tempdir().unwrap();
    write_site(folder.path());
    WebServer::new(Site::load(folder.path()).unwrap())
}

fn connect(server: &mut WebServer, from: &str, request: &str) -> End {
    let mut client = End::default();
    let other = End { incoming: client.outgoing.clone(), outgoing: client.incoming.clone() };
    server.accept(Box::new(other), from.parse().unwrap(), Duration::ZERO);
    client.write_all(request.replace('\n', "\r\n").as_bytes()).unwrap();
    client
}

/// The head and the body of the answer.
fn ask(server: &mut WebServer, request: &str) -> (String, Vec<u8>) {
    let (client, mut answer) = (connect(server, "10.0.0.2", request), Vec::new());
    for _ in 0..10 {
        assert!(server.poll(Duration::ZERO).is_empty());
        answer.extend(client.drain());
    }
    assert!(client.is_closed(), "{request}");
    let body = answer.split_off(answer.windows(4).position(|it| it == b"\r\n\r\n").unwrap() + 4);
    (String::from_utf8(answer).unwrap(), body)
}

/// The client's end, the room's end, and who the room is told that it is.
fn upgrade(server: &mut WebServer, from: &str, headers: &str) -> (End, Box<dyn Stream>, Peer) {
    // The key and its answer are the example of RFC 6455.
    let request = format!(
        "GET /room HTTP/1.1\nUpgrade: websocket\nConnection: Upgrade\nSec-WebSocket-Version: 13\n\
        Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\n{headers}\n\n"
    );
    let client = connect(server, from, &request);
    let (stream, peer) = server.poll(Duration::ZERO).pop().unwrap();
    let head = String::from_utf8(client.drain()).unwrap();
    assert!(head.starts_with("HTTP/1.1 101") && head.contains("s3pPLMBiTxaQ9kYGzzhZRbK+xOo="));
    (client, stream, peer)
}

#[test]
fn only_the_listed_files_are_served() {
    let server = &mut server();
    let (head, body) = ask(server, "GET /?from=chat HTTP/1.1\n\n");
    assert!(head.starts_with("HTTP/1.1 200") && head.contains("text/html"), "{head}");
    assert_eq!(body, b"<html data-room lang=en>");
    assert_eq!(ask(server, "HEAD / HTTP/1.1\n\n"), (head, Vec::new()));
    let long = format!("GET / HTTP/1.1\nCookie: {}\n\n", "x".repeat(http::MAX_REQUEST));
    for (request, status) in [
        ("GET /notes.txt HTTP/1.1\n\n", "404"),
        ("GET /site.txt HTTP/1.1\n\n", "404"),
        ("GET /app/ HTTP/1.1\n\n", "404"),
        ("GET /app/../index.html HTTP/1.1\n\n", "404"),
        ("PUT /index.html HTTP/1.1\n\n", "405"),
        ("GET /room HTTP/1.1\n\n", "400"),
        ("hello there\n\n", "400"),
        (&long, "431"),
    ] {
        assert_eq!(&ask(server, request).0[9..12], status, "{request}");
    }
}

#[test]
fn a_large_file_is_gzipped_for_those_who_ask_and_sent_only_once() {
    let server = &mut server();
    let mut get = |header: &str| ask(server, &format!("GET /app/a.wasm HTTP/1.1\n{header}\n\n"));
    let (head, body) = get("Accept-Encoding: br, gzip");
    assert!(head.contains("Content-Encoding: gzip") && head.contains("application/wasm"));
    let mut unpacked = Vec::new();
    GzDecoder::new(&body[..]).read_to_end(&mut unpacked).unwrap();
    assert!(unpacked == wasm() && body.len() < unpacked.len() / 10);
    assert!(get("Accept-Encoding: gzip;q=0").1 == wasm());

    let etag = head.lines().find_map(|line| line.strip_prefix("ETag: ")).unwrap();
    let (head, body) = get(&format!("If-None-Match: {etag}"));
    assert!(head.starts_with("HTTP/1.1 304") && body.is_empty());
}

#[test]
fn slow_peers_share_a_ticks_bytes_hold_up_nobody_and_run_out_of_time() {
    let server = &mut server();
    let silent = connect(server, "10.0.0.3", "GET / HT");
    let slow = [(); 4].map(|()| connect(server, "10.0.0.4", "GET /app/a.wasm HTTP/1.1\n\n"));
    server.poll(Duration::ZERO);
    let sizes = slow.each_ref().map(|it| it.incoming.borrow().len());
    assert_eq!(sizes, [BYTES_PER_TICK / 5; 4]);
    assert!(ask(server, "GET / HTTP/1.1\n\n").0.starts_with("HTTP/1.1 200"));

    let mut closed_at = |now: Duration| {
        server.poll(now);
        (silent.is_closed(), slow[0].is_closed())
    };
    assert_eq!(closed_at(REQUEST_TIME - SECOND), (false, false));
    assert_eq!(closed_at(REQUEST_TIME), (true, false));
    assert_eq!(closed_at(RESPONSE_TIME - SECOND), (true, false));
    assert_eq!(closed_at(RESPONSE_TIME), (true, true));
}

#[test]
fn a_crowd_from_one_address_loses_its_own_connections() {
    let server = &mut server();
    let phone = connect(server, "10.0.0.3", "");
    let crowd = Vec::from_iter((0..2 * MAX_CONNECTIONS).map(|_| connect(server, "10.0.0.4", "")));
    assert_eq!(crowd.iter().filter(|it| !it.is_closed()).count(), MAX_CONNECTIONS - 1);
    assert!(!phone.is_closed() && ask(server, "GET / HTTP/1.1\n\n").0.contains("200 OK"));
}

#[test]
fn a_native_guest_reaches_the_room_with_all_its_bytes() {
    let server = &mut server();
    let mut client = connect(server, "10.0.0.3", "\0\x0cblock");
    let (mut stream, peer) = server.poll(Duration::ZERO).pop().unwrap();
    client.write_all(b"party").unwrap();
    let mut bytes = [0; 12];
    stream.read_exact(&mut bytes).unwrap();
    assert_eq!((&bytes, peer.needs_link), (b"\0\x0cblockparty", false));
}

#[test]
fn a_websocket_carries_bytes_both_ways_and_shows_when_it_is_not_read() {
    let (client, mut room, _) = upgrade(&mut server(), "10.0.0.2", "Host: 10.0.0.1");
    let mut client = WebSocket::from_raw_socket(client, Role::Client, None);
    for message in [Message::binary("he"), Message::Ping("".into()), Message::binary("llo")] {
        client.send(message).unwrap();
    }
    let mut greeting = [0; 5];
    room.read_exact(&mut greeting).unwrap();
    assert_eq!(&greeting, b"hello");

    let (all, mut sent, mut received) = (wasm(), 0, Vec::new());
    while let Ok(count) = room.write(&all[sent..]) {
        sent += count;
    }
    assert!(sent <= WINDOW + MAX_SOCKET_MESSAGE);
    for _ in 0..2 {
        received.extend(std::iter::from_fn(|| client.read().ok()).flat_map(Message::into_data));
        assert_eq!(room.read(&mut greeting).unwrap_err().kind(), ErrorKind::WouldBlock);
    }
    assert!(received == all[..sent]);

    client.send(Message::binary(vec![0; MAX_SOCKET_MESSAGE + 1])).unwrap();
    assert_eq!(room.read(&mut greeting).unwrap_err().kind(), ErrorKind::Other);
}

#[test]
fn a_flood_of_empty_messages_is_read_a_little_at_a_time() {
    let (mut client, mut room, _) = upgrade(&mut server(), "10.0.0.2", "Host: 10.0.0.1");
    client.write_all(&[0x82, 0x80, 1, 2, 3, 4].repeat(100_000)).unwrap();
    assert_eq!(room.read(&mut [0]).unwrap_err().kind(), ErrorKind::WouldBlock);
    assert!(client.outgoing.borrow().len() > 500_000);
}

#[test]
fn only_the_rooms_own_page_may_give_a_code() {
    let server = &mut server();
    for (host, origin, needs_link) in [
        ("10.0.0.1:7420", "http://10.0.0.1:7420", false),
        ("[fd00::1]:7420", "http://[fd00::1]:7420", false),
        ("den.local:7420", "http://den.local:7420", false),
        ("party.example", "https://party.example\nX-Forwarded-For: 10.0.0.9", false),
        ("party.example", "https://other.example\nX-Forwarded-For: 10.0.0.9", true),
        ("10.0.0.1:7420", "http://10.0.0.1:8000", true),
        ("10.0.0.1:7420", "null", true),
        ("rebound.example:7420", "http://rebound.example:7420", true),
    ] {
        let (.., peer) = upgrade(server, "10.0.0.2", &format!("Host: {host}\nOrigin: {origin}"));
        assert_eq!(peer.needs_link, needs_link, "{origin}");
    }
}

#[test]
fn only_a_proxy_on_this_machine_is_believed_about_a_guests_address() {
    let server = &mut server();
    for (from, address) in [("127.0.0.1", "10.0.0.9"), ("10.0.0.2", "10.0.0.2")] {
        let (.., peer) = upgrade(server, from, "X-Forwarded-For: 10.0.0.8, 10.0.0.9");
        assert_eq!(peer.address.to_string(), address);
    }
}

#[test]
fn the_site_is_found_in_each_download() {
    for (program, site) in
        [("blockparty", "web"), ("usr/games/blockparty", "usr/share/blockparty/web")]
    {
        let root = tempfile::tempdir().unwrap();
        let find = || Site::of_program(&root.path().join("a/b").join(program)).err();
        assert!(matches!(find(), Some(SiteError::NotInstalled(_))));
        write_site(&root.path().join("a/b").join(site));
        assert_eq!(find(), None);
    }
}

#[test]
fn a_checkout_says_when_its_site_is_missing_or_stale() {
    let root = tempfile::tempdir().unwrap();
    let (site, day) = (root.path().join("target/web"), 24 * 3600 * SECOND);
    let touch = |name: &str, days: u32| {
        let path = root.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        let file = fs::File::options().create(true).truncate(false).write(true).open(path).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH + day * (10_000 + days)).unwrap();
    };
    let find = || Site::of_program(&root.path().join("target/release/blockparty")).err();
    touch("packaging/web.sh", 1);
    touch("src/app/mod.rs", 1);
    assert_eq!(find(), Some(SiteError::NotBuilt));
    write_site(&site);
    touch("target/web/site.txt", 2);
    touch("web/node_modules/a.js", 3);
    assert_eq!(find(), None);
    touch("src/app/mod.rs", 3);
    assert_eq!(find(), Some(SiteError::Stale));
    fs::write(site.join(STAMP), "blockparty 0.0.1 protocol 2\nindex.html").unwrap();
    touch("target/web/site.txt", 4);
    assert_eq!(find(), Some(SiteError::Stale));
}

#[test]
fn a_site_that_is_damaged_or_too_large_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    write_site(folder.path());
    fs::File::create(folder.path().join("big")).unwrap().set_len(MAX_BYTES as u64).unwrap();
    for (name, cause) in [("../a", "outside the site"), ("gone.js", "gone.js"), ("big", "32 MiB")] {
        fs::write(folder.path().join(STAMP), format!("{}\n{name}", stamp_line())).unwrap();
        let error = Site::load(folder.path()).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
