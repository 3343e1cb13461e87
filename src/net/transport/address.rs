//! Where a room is.

use std::fmt::{self, Display};
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use crate::sim::BadValue;

pub(crate) const DEFAULT_PORT: u16 = 7420;

/// An IP address or a host's name, with a port.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Address {
    pub(super) host: String,
    pub(super) port: u16,
}

impl From<SocketAddr> for Address {
    fn from(address: SocketAddr) -> Self {
        let host = match address {
            SocketAddr::V6(it) if it.scope_id() != 0 => format!("{}%{}", it.ip(), it.scope_id()),
            _ => address.ip().to_string(),
        };
        Self { host, port: address.port() }
    }
}

/// The port may be left out.
impl FromStr for Address {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let text = text.trim();
        let bare = text.strip_prefix('[').and_then(|it| it.strip_suffix(']')).unwrap_or(text);
        if let Ok(address) = text.parse::<SocketAddr>() {
            return Ok(address.into());
        } else if let Ok(ip) = bare.parse::<IpAddr>() {
            return Ok(SocketAddr::new(ip, DEFAULT_PORT).into());
        }
        let (host, port) = match text.split_once(':') {
            Some((host, port)) => (host, port.parse().ok()),
            None => (text, Some(DEFAULT_PORT)),
        };
        let is_name = host.len() <= 253
            && host.contains(|it: char| it.is_ascii_alphabetic())
            && host.chars().all(|it| it.is_ascii_alphanumeric() || matches!(it, '.' | '-' | '_'));
        let address = port.filter(|_| is_name).map(|port| Self { host: host.to_owned(), port });
        address.ok_or_else(|| {
            BadValue::expected(format_args!("an address such as 192.168.1.20:{DEFAULT_PORT}"), text)
        })
    }
}

impl Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.host.contains(':') {
            true => write!(f, "[{}]:{}", self.host, self.port),
            false => write!(f, "{}:{}", self.host, self.port),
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
        for wrong in ["", "10.0.0", "10.0.0.256", "a b", "host:", "host:70000", "http://host"] {
            assert_eq!(read(wrong), None, "{wrong}");
        }
    }
}
