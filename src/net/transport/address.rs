//! Where a room is.

use std::fmt::{self, Display};
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::str::FromStr;

use crate::sim::BadValue;

pub(crate) const DEFAULT_PORT: u16 = 7420;
/// The name of a room's WebSocket, beside its page.
pub(crate) const SOCKET_NAME: &str = "room";

/// An IP address or a host's name, with a port.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Address {
    pub(super) host: String,
    pub(super) port: u16,
    /// The URL of the room's page, if a reverse proxy serves it. It ends in `/`.
    proxy: Option<String>,
}

impl From<SocketAddr> for Address {
    fn from(address: SocketAddr) -> Self {
        let host = match address {
            SocketAddr::V6(it) if it.scope_id() != 0 => format!("{}%{}", it.ip(), it.scope_id()),
            _ => address.ip().to_string(),
        };
        Self { host, port: address.port(), proxy: None }
    }
}

impl Address {
    /// Whether the host is an IP address, so that using it takes no name look-up.
    pub(crate) fn is_numeric(&self) -> bool {
        is_ip(&self.host)
    }

    pub(crate) fn host_and_port(&self) -> (&str, u16) {
        (&self.host, self.port)
    }

    pub(crate) fn page_url(&self) -> String {
        self.proxy.clone().unwrap_or_else(|| format!("http://{self}/"))
    }

    /// Where a browser connects.
    #[cfg(any(test, target_family = "wasm"))]
    pub(crate) fn socket_url(&self) -> String {
        self.page_url().replacen("http", "ws", 1) + SOCKET_NAME
    }

    /// `None` if the text is no address. The port may be left out.
    fn from_authority(text: &str, default_port: u16) -> Option<Self> {
        let (host, port) = match text.rsplit_once(':') {
            Some((host, port)) if !is_ip(text) && !text.ends_with(']') => (host, port.parse().ok()),
            _ => (text, Some(default_port)),
        };
        let host = host.strip_prefix('[').and_then(|it| it.strip_suffix(']')).unwrap_or(host);
        let is_name = is_label(host) && host.contains(|it: char| it.is_ascii_alphabetic());
        (is_name || is_ip(host)).then_some(Self { host: host.to_owned(), port: port?, proxy: None })
    }

    /// Takes the part of a page's URL after `://`. A proxy hides the room's own port, so a guest
    /// that is no browser tries the usual one.
    fn from_url(scheme: &str, rest: &str) -> Option<Self> {
        let rest = rest.split(['?', '#']).next()?;
        let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let folder = path.rfind('/').map_or("/", |last| &path[..=last]);
        let address = Self::from_authority(authority, 80)?;
        match (scheme, folder) {
            ("http", "/") => Some(address),
            ("http" | "https", _) if folder.chars().all(|it| it.is_ascii_graphic()) => {
                let proxy = Some(format!("{scheme}://{authority}{folder}"));
                Some(Self { port: DEFAULT_PORT, proxy, ..address })
            }
            _ => None,
        }
    }
}

fn is_label(text: &str) -> bool {
    let is_allowed = |it: char| it.is_ascii_alphanumeric() || matches!(it, '.' | '-' | '_');
    (1..=253).contains(&text.len()) && text.chars().all(is_allowed)
}

/// An IPv6 address may end in the name or number of an interface, as in `fe80::1%eth0`.
fn is_ip(text: &str) -> bool {
    match text.split_once('%') {
        Some((ip, zone)) => ip.parse::<Ipv6Addr>().is_ok() && is_label(zone),
        None => text.parse::<IpAddr>().is_ok(),
    }
}

/// Takes a host with or without a port, or the URL of a room's page.
impl FromStr for Address {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let text = text.trim();
        let address = match text.split_once("://") {
            Some((scheme, rest)) => Self::from_url(&scheme.to_ascii_lowercase(), rest),
            None => Self::from_authority(text.trim_end_matches('/'), DEFAULT_PORT),
        };
        address.ok_or_else(|| {
            BadValue::expected(format_args!("an address such as 192.168.1.20:{DEFAULT_PORT}"), text)
        })
    }
}

impl Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.proxy {
            Some(url) => f.write_str(url),
            None if self.host.contains(':') => write!(f, "[{}]:{}", self.host, self.port),
            None => write!(f, "{}:{}", self.host, self.port),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_read_as_people_type_them() {
        let read = |text: &str| text.parse::<Address>().ok().map(|it| it.to_string());
        assert_eq!(read(" 10.0.0.2 ").unwrap(), "10.0.0.2:7420");
        assert_eq!(read("party.example:80").unwrap(), "party.example:80");
        assert_eq!(read("::1").unwrap(), "[::1]:7420");
        assert_eq!(read("[::1]").unwrap(), "[::1]:7420");
        assert_eq!(read("[fe80::1%2]:9").unwrap(), "[fe80::1%2]:9");
        assert_eq!(read("[fe80::1%eth0]:9").unwrap(), "[fe80::1%eth0]:9");
        assert_eq!(read("fe80::1%eth0").unwrap(), "[fe80::1%eth0]:7420");
        assert_eq!(read("10.0.0.2%eth0"), None);
        for wrong in ["", "10.0.0", "10.0.0.256", "a b", "host:", "host:70000", "ftp://host"] {
            assert_eq!(read(wrong), None, "{wrong}");
        }
    }

    #[test]
    fn the_socket_is_beside_the_page() {
        for (page, socket, port) in [
            ("10.0.0.2", "ws://10.0.0.2:7420/room", 7420),
            ("HTTP://10.0.0.2:9/index.html#x", "ws://10.0.0.2:9/room", 9),
            ("http://[fd00::2]", "ws://[fd00::2]:80/room", 80),
            ("https://party.example", "wss://party.example/room", 7420),
            ("https://party.example:8443/a/b/?c/d", "wss://party.example:8443/a/b/room", 7420),
        ] {
            let address: Address = page.parse().unwrap();
            assert_eq!((address.socket_url().as_str(), address.port), (socket, port));
            assert_eq!(address.to_string().parse::<Address>().unwrap(), address);
        }
    }
}
