//! A room's address and code as one line, for passing to a friend: a command, or a link.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::code::{LINK_MARKER, is_dash};
use super::{Address, Code};
use crate::sim::{BadValue, split_word};

/// Chat programs curl quotation marks.
const QUOTES: [char; 7] = ['`', '\'', '"', '‘', '’', '“', '”'];

#[derive(Clone, Debug)]
pub(crate) struct Invitation {
    pub(crate) address: Address,
    pub(crate) code: Option<Code>,
}

impl Invitation {
    /// Whether it says nothing against being for the room that has this address and code.
    pub(crate) fn leads_to(&self, address: &Address, code: &Code) -> bool {
        self.address == *address && self.code.as_ref().is_none_or(|it| it.secret() == code.secret())
    }
}

/// Takes an address, an address and a code, a whole `join` command, or a text with a link in it.
impl FromStr for Invitation {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        if let Some((before, _)) = text.split_once(LINK_MARKER) {
            let page = before.rsplit(|it: char| it.is_whitespace() || "(<".contains(it)).next();
            let address = page.unwrap_or(before).trim_start_matches(QUOTES).parse()?;
            return Ok(Self { address, code: Some(text.parse()?) });
        }
        let text = text.trim().trim_matches(QUOTES);
        let (address, rest) =
            split_word(text.strip_prefix("blockparty join ").unwrap_or(text).trim());
        let after_flag = rest
            .strip_prefix(is_dash)
            .and_then(|flag: &str| flag.trim_start_matches(is_dash).strip_prefix("code"));
        let code = after_flag.unwrap_or(rest).trim_start_matches('=').trim();
        let code = (!code.is_empty()).then(|| code.trim_matches(QUOTES).parse());
        Ok(Self { address: address.parse()?, code: code.transpose()? })
    }
}

/// As a link for a browser, or else as a command for a terminal. Party takes either.
impl Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(secret) = self.code.as_ref().filter(|code| code.is_link()) {
            return write!(f, "{}{secret}", self.address.page_url());
        }
        write!(f, "blockparty join {}", self.address)?;
        let Some(code) = self.code.as_ref().map(Code::to_string) else { return Ok(()) };
        write!(f, " --code {}", shlex::try_quote(&code).map_err(|_| fmt::Error)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_invitation_is_read_however_it_was_passed_on() {
        let read = |text: &str| text.parse::<Invitation>().ok().map(|it| it.to_string());
        let whole = "blockparty join 10.0.0.2:7420 --code BCDFGH";
        for text in [whole, "10.0.0.2 BCDFGH\r\n", "`blockparty join 10.0.0.2 --code=BCDFGH`"] {
            assert_eq!(read(text).as_deref(), Some(whole), "{text}");
        }
        assert_eq!(read(" 10.0.0.2:9 ").unwrap(), "blockparty join 10.0.0.2:9");
        let spaced = "blockparty join home:7420 --code 'open sesame'";
        assert_eq!(read(spaced).unwrap(), spaced);
        assert_eq!(read("blockparty join home —code ‘open sesame’").unwrap(), spaced);
        assert_eq!(read("10.0.0 BCDFGH"), None);
    }

    #[test]
    fn a_link_is_read_however_it_was_passed_on() {
        let read = |text: &str| text.parse::<Invitation>().map(|it| it.to_string());
        let link = "http://10.0.0.2:7420/#join=00c0ffee00c0ffee";
        for text in [
            format!("\u{a0}{link}\r\n"),
            format!("Come and play (<{link}>)."),
            format!("blockparty join '{link}'"),
            link.replace("http://", ""),
            link.replace("/#", "/index.html?from=chat#").replace("c0ffee", "C0FFEE"),
        ] {
            assert_eq!(read(&text).unwrap(), link, "{text}");
        }
        let proxied = "https://party.example/play/#join=00c0ffee00c0ffee";
        assert_eq!(read(proxied).unwrap(), proxied);
        let cut = read(&link[..link.len() - 1]).unwrap_err();
        assert_eq!(cut.to_string(), "that link is incomplete");
    }
}
