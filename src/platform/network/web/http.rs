//! The answer to one HTTP request. Each connection carries only one.

use std::io::{self, ErrorKind, Write};
use std::net::IpAddr;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use httparse::{EMPTY_HEADER, Request, Status};
use sha1_smol::Sha1;

use super::site::{INDEX, Site, SiteFile};
use crate::net::{Address, Peer, SOCKET_NAME};

/// A request's line and headers, in bytes.
pub(super) const MAX_REQUEST: usize = 16 << 10;
const MAX_HEADERS: usize = 64;
/// From RFC 6455.
const WEBSOCKET_GUID: &str = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
const UPGRADE: &str = "HTTP/1.1 101 Switching Protocols\r\n";
/// No other site may frame the page or load its files.
const USUAL_HEADERS: &str = "Connection: close\r\n\
    Cache-Control: no-cache\r\n\
    Content-Security-Policy: frame-ancestors 'none'\r\n\
    Cross-Origin-Resource-Policy: same-origin\r\n\
    X-Content-Type-Options: nosniff\r\n";

pub(super) struct Response {
    head: String,
    body: Arc<[u8]>,
    /// The bytes of both that have been written.
    sent: usize,
}

impl Response {
    /// Each of the `headers` ends its line.
    fn new(status: &str, headers: &str, body: Arc<[u8]>) -> Self {
        let length = body.len();
        let head = format!(
            "HTTP/1.1 {status}\r\n{USUAL_HEADERS}{headers}Content-Length: {length}\r\n\r\n"
        );
        Self { head, body, sent: 0 }
    }

    fn error(status: &str) -> Self {
        let headers = "Allow: GET, HEAD\r\nContent-Type: text/plain\r\n";
        Self::new(status, headers, status.as_bytes().into())
    }

    fn without_body(self) -> Self {
        Self { body: Arc::default(), ..self }
    }

    pub(super) fn is_upgrade(&self) -> bool {
        self.head.starts_with(UPGRADE)
    }

    /// Writes up to `limit` more bytes, and fails with `WouldBlock` if any are left.
    pub(super) fn send(&mut self, stream: &mut impl Write, limit: usize) -> io::Result<()> {
        let end = self.sent + limit;
        while self.sent < self.head.len() + self.body.len() {
            let rest = match self.sent.checked_sub(self.head.len()) {
                Some(sent) => &self.body[sent..],
                None => &self.head.as_bytes()[self.sent..],
            };
            match stream.write(&rest[..rest.len().min(end - self.sent)])? {
                0 => return Err(ErrorKind::WouldBlock.into()),
                count => self.sent += count,
            }
        }
        Ok(())
    }
}

pub(super) struct Reply {
    pub(super) response: Response,
    /// Who the request shows its sender to be.
    pub(super) peer: Peer,
}

/// `None` until the whole request has come.
pub(super) fn reply(received: &[u8], peer: Peer, site: &Site) -> Option<Reply> {
    let mut headers = [EMPTY_HEADER; MAX_HEADERS];
    let mut request = Request::new(&mut headers);
    let status = match request.parse(&received[..received.len().min(MAX_REQUEST)]) {
        Ok(Status::Complete(_)) => {
            let address = forwarded_for(&request).filter(|_| peer.address.is_loopback());
            let (address, needs_link) = (address.unwrap_or(peer.address), is_foreign(&request));
            let peer = Peer { address, needs_link };
            return Some(Reply { response: respond(&request, site), peer });
        }
        Ok(Status::Partial) if received.len() < MAX_REQUEST => return None,
        Ok(Status::Partial) | Err(httparse::Error::TooManyHeaders) => {
            "431 Request Header Fields Too Large"
        }
        Err(_) => "400 Bad Request",
    };
    Some(Reply { response: Response::error(status), peer })
}

/// The last header of this name.
fn header<'a>(request: &Request<'_, 'a>, name: &str) -> Option<&'a str> {
    let header = request.headers.iter().rfind(|it| it.name.eq_ignore_ascii_case(name))?;
    Some(str::from_utf8(header.value).unwrap_or_default())
}

/// The items of a header that is a list.
fn items<'a>(request: &Request<'_, 'a>, name: &str) -> impl Iterator<Item = &'a str> {
    header(request, name).unwrap_or_default().split(',').map(str::trim)
}

/// The address that a reverse proxy added. Any before it are only the client's word.
fn forwarded_for(request: &Request<'_, '_>) -> Option<IpAddr> {
    Some(items(request, "X-Forwarded-For").last()?.parse::<IpAddr>().ok()?.to_canonical())
}

/// Whether the request may come from a page that this room did not serve.
///
/// The owner of a public name can point it at any address, and so make their page seem the room's
/// own. Such a name counts only through a proxy, whose header no page can put on a WebSocket.
fn is_foreign(request: &Request<'_, '_>) -> bool {
    let Some(origin) = header(request, "Origin") else { return false };
    let host = header(request, "Host").unwrap_or_default();
    let is_private = |address: Address| {
        let (name, _) = address.host_and_port();
        address.is_numeric() || !name.contains('.') || name.ends_with(".local")
    };
    let is_same = origin.split_once("://").is_some_and(|(_, it)| it.eq_ignore_ascii_case(host));
    !(is_same && (forwarded_for(request).is_some() || host.parse().is_ok_and(is_private)))
}

fn respond(request: &Request<'_, '_>, site: &Site) -> Response {
    let path = request.path.and_then(|target| target.split('?').next()?.strip_prefix('/'));
    let file = || match path.and_then(|it| site.file(if it.is_empty() { INDEX } else { it })) {
        Some(file) => download(request, file),
        None => Response::error("404 Not Found"),
    };
    match request.method {
        Some("GET") if path == Some(SOCKET_NAME) => {
            upgrade(request).unwrap_or_else(|| Response::error("400 Bad Request"))
        }
        Some("GET") => file(),
        Some("HEAD") => file().without_body(),
        _ => Response::error("405 Method Not Allowed"),
    }
}

fn download(request: &Request<'_, '_>, file: &SiteFile) -> Response {
    let SiteFile { media_type, etag, plain, gzipped } = file;
    let takes_gzip = items(request, "Accept-Encoding").any(|item| {
        let (coding, weight) = item.split_once(';').unwrap_or((item, "q=1"));
        coding.trim() == "gzip" && weight.contains(|it: char| ('1'..='9').contains(&it))
    });
    let (encoding, body) = match gzipped {
        Some(gzipped) if takes_gzip => ("Content-Encoding: gzip\r\n", gzipped.clone()),
        _ => ("", plain.clone()),
    };
    let headers = format!(
        "Content-Type: {media_type}\r\nETag: {etag}\r\nVary: Accept-Encoding\r\n{encoding}"
    );
    match items(request, "If-None-Match").any(|known| known == etag) {
        true => Response::new("304 Not Modified", &headers, body).without_body(),
        false => Response::new("200 OK", &headers, body),
    }
}

/// `None` if the request is not for a WebSocket.
fn upgrade(request: &Request<'_, '_>) -> Option<Response> {
    header(request, "Upgrade").filter(|it| it.eq_ignore_ascii_case("websocket"))?;
    header(request, "Sec-WebSocket-Version").filter(|&it| it == "13")?;
    let key = header(request, "Sec-WebSocket-Key")?;
    let accept =
        BASE64_STANDARD.encode(Sha1::from([key, WEBSOCKET_GUID].concat()).digest().bytes());
    let head = format!(
        "{UPGRADE}Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Accept: {accept}\r\n\r\n"
    );
    Some(Response { head, body: Arc::default(), sent: 0 })
}
