//! The site's files, and the answer to a request for one.

use super::WebError;
use cub3d_protocol::Hash;
use cub3d_transport::Certificates;
use hyper::body::{Body, Bytes, Frame, SizeHint};
use hyper::header::{self, HeaderName};
use hyper::http::request::Parts;
use hyper::http::response::Builder;
use hyper::{Method, Response, StatusCode};
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::net::{IpAddr, SocketAddr};
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::SystemTime;
use tokio::sync::watch;

const SAFETY_HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
         img-src 'self' blob:; connect-src 'self' https:; base-uri 'none'; form-action 'none'; \
         frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "no-referrer"),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
];

const PLAIN_TEXT: &str = "text/plain; charset=utf-8";
/// Tells the page that a file of art is not gzipped, as its twin in Brotli is not.
const UNPACKED: &str = "application/x-unpacked";
/// How the module's name starts. A browser keeps it compiled only if it comes with its own type.
const MODULE: &str = "art/module-";
/// A file with any other ending is not the site's, unless it is art.
const MEDIA_TYPES: [(&str, &str); 7] = [
    ("html", "text/html; charset=utf-8"),
    ("js", "text/javascript; charset=utf-8"),
    ("css", "text/css; charset=utf-8"),
    ("wasm", "application/wasm"),
    ("png", "image/png"),
    ("svg", "image/svg+xml"),
    ("txt", PLAIN_TEXT),
];
const CHUNK_BYTES: u64 = 32 << 10;

/// The folder that was named, or else the site that came with this program.
pub fn find_site(named: Option<&Path>) -> Result<PathBuf, WebError> {
    let is_site = |folder: &PathBuf| folder.join("index.html").is_file();
    if let Some(folder) = named {
        let missing = || WebError::NoSite(format!("in {}", folder.display()));
        return Some(folder.to_owned()).filter(is_site).ok_or_else(missing);
    }
    let program = std::env::current_exe().and_then(|it| it.canonicalize()).unwrap_or_default();
    let beside = program
        .parent()
        .map(|it| ["web", "../share/cub3d/web", "../Resources/web"].map(|web| it.join(web)));
    let built = program.ancestors().find(|it| it.ends_with("target")).map(|it| it.join("web"));
    let mut places = beside.into_iter().flatten().chain(built).chain(["target/web".into()]);
    // Nobody has vouched for these, and another program's folder may be called `web` too.
    let found = places.find(|folder| is_site(folder) && folder.join("server.txt").is_file());
    found.ok_or(WebError::NoSite("beside the program or in target/web".into()))
}

pub struct Site {
    pub root: PathBuf,
    pub certificates: watch::Receiver<Certificates>,
}

impl Site {
    /// `reached_at` is our own end of the request's connection.
    pub fn answer(
        &self,
        request: &Parts,
        game: SocketAddr,
        reached_at: IpAddr,
    ) -> Response<Content> {
        let answer = match request.uri.path().strip_prefix('/').unwrap_or_default() {
            _ if ![Method::GET, Method::HEAD].contains(&request.method) => {
                let refusal = start(StatusCode::METHOD_NOT_ALLOWED);
                text(refusal.header(header::ALLOW, "GET, HEAD"), "use GET\n")
            }
            "server.txt" => {
                let server = game_as_dialled(game, reached_at, value(request, header::HOST));
                let fragment = self.certificates.borrow().fragment(server, SystemTime::now());
                text(start(StatusCode::OK), &fragment.to_string())
            }
            name => self
                .file(if name.is_empty() { "index.html" } else { name }, request)
                .unwrap_or_else(|| text(start(StatusCode::NOT_FOUND), "there is no such page\n")),
        };
        answer.expect("our headers are valid")
    }

    fn file(&self, name: &str, request: &Parts) -> Option<hyper::http::Result<Response<Content>>> {
        let (mut answer, media_type) = (start(StatusCode::OK), media_type(name)?);
        let mut content = self.open(name)?;
        // These have hashes in their names, so a new version is another file.
        if name.starts_with("art/") || name.starts_with("app/") {
            let for_good = "public, max-age=31536000, immutable";
            answer = answer
                .header(header::CACHE_CONTROL, for_good)
                .header(header::VARY, "accept-encoding");
            let takes_brotli =
                value(request, header::ACCEPT_ENCODING).split(',').any(|it| it.trim() == "br");
            return Some(match self.open(&format!("{name}.br")).filter(|_| takes_brotli) {
                Some(twin) => {
                    let media_type = match name {
                        _ if name.starts_with(MODULE) => "application/wasm",
                        _ if name.starts_with("art/") => UNPACKED,
                        _ => media_type,
                    };
                    answer
                        .header(header::CONTENT_ENCODING, "br")
                        .header(header::CONTENT_TYPE, media_type)
                        .body(twin)
                }
                None => answer.header(header::CONTENT_TYPE, media_type).body(content),
            });
        }
        answer = answer.header(header::CONTENT_TYPE, media_type);
        let mut bytes = Vec::new();
        content.0.read_to_end(&mut bytes).ok()?;
        let tag = format!("\"{}\"", Hash::of(&bytes));
        if value(request, header::IF_NONE_MATCH).contains(&tag) {
            (answer, bytes) = (answer.status(StatusCode::NOT_MODIFIED), Vec::new());
        }
        // The game's page starts three round trips sooner for being kept, and then checks itself.
        let keeping = if name == "index.html" { "private, max-age=2592000" } else { "no-cache" };
        let answer = answer.header(header::CACHE_CONTROL, keeping).header(header::ETAG, tag);
        Some(answer.body(bytes.into()))
    }

    /// None unless it is a plain file, and no symbolic link leads out of the site on the way.
    fn open(&self, name: &str) -> Option<Content> {
        let root = self.root.canonicalize().ok()?;
        let path = root.join(name).canonicalize().ok()?;
        let file =
            File::open(Some(path).filter(|it| it.starts_with(root) && it.is_file())?).ok()?;
        let length = file.metadata().ok()?.len();
        Some(Content(Read::take(Box::new(file), length)))
    }
}

fn start(status: StatusCode) -> Builder {
    let answer = Response::builder().status(status);
    SAFETY_HEADERS.into_iter().fold(answer, |answer, (name, value)| answer.header(name, value))
}

fn text(answer: Builder, text: &str) -> hyper::http::Result<Response<Content>> {
    let answer = answer.header(header::CONTENT_TYPE, PLAIN_TEXT);
    answer.header(header::CACHE_CONTROL, "no-store").body(Vec::from(text).into())
}

fn value(request: &Parts, name: HeaderName) -> &str {
    request.headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

/// None for a name that no file of the site has. Such names need no escapes, so none is undone.
fn media_type(name: &str) -> Option<&'static str> {
    let is_plain = |part: &str| {
        part.starts_with(|c| c != '.')
            && part.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c))
    };
    if name
        .strip_prefix(MODULE)
        .or(name.strip_prefix("art/"))
        .is_some_and(|hash| hash.parse::<Hash>().is_ok())
    {
        return Some("application/octet-stream");
    }
    let (_, ending) = name.rsplit_once('.').filter(|_| name.split('/').all(is_plain))?;
    MEDIA_TYPES.into_iter().find(|it| it.0 == ending).map(|it| it.1)
}

/// The host is left out where the page's own will do, since we may not know our public address.
fn game_as_dialled(game: SocketAddr, reached_at: IpAddr, host: &str) -> String {
    let (ip, port) = (game.ip().to_canonical(), game.port());
    // Chromium tries only `::1` for this name.
    let is_localhost = host.split(':').next() == Some("localhost");
    match ip.is_unspecified() {
        true if is_localhost && ip.is_ipv4() => format!("127.0.0.1:{port}"),
        false if is_localhost || ip != reached_at => SocketAddr::new(ip, port).to_string(),
        _ => format!(":{port}"),
    }
}

/// It is read as it is sent, so that a slow browser holds little memory.
pub struct Content(io::Take<Box<dyn Read + Send>>);

impl From<Vec<u8>> for Content {
    fn from(bytes: Vec<u8>) -> Content {
        let length = bytes.len() as u64;
        Content(Read::take(Box::new(Cursor::new(bytes)), length))
    }
}

impl Body for Content {
    type Data = Bytes;
    type Error = io::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        _: &mut Context,
    ) -> Poll<Option<io::Result<Frame<Bytes>>>> {
        let mut chunk = vec![0; self.0.limit().min(CHUNK_BYTES) as usize];
        let read = (!chunk.is_empty()).then(|| self.0.read_exact(&mut chunk));
        Poll::Ready(read.map(|read| read.map(|()| Frame::data(chunk.into()))))
    }

    fn size_hint(&self) -> SizeHint {
        SizeHint::with_exact(self.0.limit())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_page_is_given_an_address_only_where_its_own_host_would_not_do() {
        for (game, reached_at, host, dialled) in [
            ("[::]:7", "10.0.0.2", "play.example", ":7"),
            ("[::]:7", "127.0.0.1", "localhost:80", ":7"),
            ("0.0.0.0:7", "127.0.0.1", "localhost:80", "127.0.0.1:7"),
            ("127.0.0.1:7", "127.0.0.1", "localhost", "127.0.0.1:7"),
            ("10.0.0.2:7", "10.0.0.2", "play.example", ":7"),
            ("[fd00::2]:7", "10.0.0.2", "10.0.0.2", "[fd00::2]:7"),
        ] {
            let (game, reached_at) = (game.parse().unwrap(), reached_at.parse().unwrap());
            assert_eq!(game_as_dialled(game, reached_at, host), dialled);
        }
    }
}
