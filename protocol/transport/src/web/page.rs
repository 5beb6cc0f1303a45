//! Where the page is that a link opens.

use crate::ServerAddress;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;
use url::{Host, Url};

const MAX_URL_BYTES: usize = 256;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Page {
    At(PageUrl),
    /// On the server's own machine, whose name it may not know.
    Here {
        port: u16,
        is_https: bool,
    },
}

impl Page {
    /// For somebody who reaches the server at `address`.
    pub fn url(&self, address: &ServerAddress) -> Result<PageUrl, String> {
        match *self {
            Page::At(ref url) => Ok(url.clone()),
            Page::Here { port, is_https } => {
                let scheme = if is_https { "https" } else { "http" };
                format!("{scheme}://{}", address.with_port(port)).parse()
            }
        }
    }
}

/// An address at which a browser allows WebTransport. It is plain ASCII, and has no fragment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct PageUrl(String);

impl FromStr for PageUrl {
    type Err = String;
    fn from_str(text: &str) -> Result<PageUrl, String> {
        let example = "a page's address looks like https://example.org/play/";
        let url = Url::parse(text).map_err(|_| example)?;
        let is_local = match url.host().ok_or(example)? {
            Host::Domain(name) => name == "localhost",
            Host::Ipv4(ip) => ip.is_loopback(),
            Host::Ipv6(ip) => ip.is_loopback(),
        };
        if !(url.scheme() == "https" || url.scheme() == "http" && is_local) {
            Err("browsers play only on a page from https, or from their own machine".into())
        } else if url.fragment().is_some() || url.authority().contains('@') {
            Err("a page's address has no # and no password".into())
        } else if url.as_str().len() > MAX_URL_BYTES {
            Err(format!("a page's address has at most {MAX_URL_BYTES} characters"))
        } else {
            Ok(PageUrl(url.into()))
        }
    }
}

impl TryFrom<String> for PageUrl {
    type Error = String;
    fn try_from(text: String) -> Result<PageUrl, String> {
        text.parse()
    }
}

impl fmt::Display for PageUrl {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_url_is_one_that_browsers_play_on_and_stays_one_word() {
        let read = |text: &str| serde_json::from_value::<PageUrl>(text.into());
        for (typed, meant) in [
            (" HTTPS://Example.org:443\r\n", "https://example.org/"),
            ("https://a.example/x y\n\u{1B}[2J", "https://a.example/x%20y%1B[2J"),
            ("http://[::1]:80/play/", "http://[::1]/play/"),
        ] {
            assert_eq!(read(typed).unwrap().to_string(), meant);
        }
        for (typed, fault) in [
            ("example.org", "looks like"),
            ("javascript:alert(1)", "looks like"),
            ("http://example.org", "from https"),
            ("https://example.org/#a", "no #"),
            ("https://bank.example@example.org", "no password"),
            (&format!("https://example.org/{}", "a".repeat(256)), "at most 256"),
        ] {
            assert!(read(typed).unwrap_err().to_string().contains(fault), "{typed}");
        }
    }
}
