//! `--web`: the page's own port.

use crate::support::{Browser, Folder, Player, Running, trusting};
use cub3d_core::Login;
use cub3d_protocol::Hash;
use quinn::rustls::{ClientConnection, StreamOwned};
use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;

fn folder_with_a_site() -> Folder {
    let folder = Folder::new();
    folder.save("site/index.html", "the page");
    folder.save("site/server.txt", "");
    folder
}

fn serve(folder: &Folder, flags: &str) -> Running {
    folder.start(&format!("--web 127.0.0.1:0 --web-root site {flags}"))
}

fn address(server: &Running) -> SocketAddr {
    server.link().split('/').nth(2).unwrap().parse().unwrap()
}

/// The head and the body. Header lines may follow `request`.
fn ask(mut stream: impl Read + Write, request: &str) -> io::Result<(String, String)> {
    let (line, headers) = request.split_once('\n').unwrap_or((request, "Accept: */*"));
    write!(stream, "{line} HTTP/1.1\r\nHost: test\r\nConnection: close\r\n{headers}\r\n\r\n")?;
    let mut answer = String::new();
    stream.read_to_string(&mut answer)?;
    let (head, body) = answer.split_once("\r\n\r\n").ok_or(io::ErrorKind::InvalidData)?;
    Ok((format!("{head}\r\n"), body.to_owned()))
}

fn fetch(server: &Running, request: &str) -> (String, String) {
    ask(TcpStream::connect(address(server)).unwrap(), request).unwrap()
}

fn fetch_securely(server: &Running, hash: Hash, request: &str) -> io::Result<String> {
    let tls = Arc::new(trusting(vec![hash], "http/1.1"));
    let tls = ClientConnection::new(tls, "localhost".try_into().unwrap()).unwrap();
    Ok(ask(StreamOwned::new(tls, TcpStream::connect(address(server))?), request)?.1)
}

fn header<'a>(head: &'a str, name: &str) -> Option<&'a str> {
    head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
}

#[test]
fn the_link_is_bare_and_its_page_is_told_where_the_game_is() {
    let folder = folder_with_a_site();
    let server = serve(&folder, "");
    assert_eq!(server.link(), format!("http://{}/", address(&server)));
    assert_eq!(fetch(&server, "GET /?any=thing").1, "the page");
    let (head, fragment) = fetch(&server, "GET /server.txt");
    assert_eq!(header(&head, "cache-control"), Some("no-store"));
    Player::in_browser(&Browser::at(&fragment), Login::named("Ada")).playing();
    assert_eq!(serve(&folder, "--web-url https://play.example").link(), "https://play.example/");
}

#[test]
fn each_file_has_its_type_its_caching_and_the_policy() {
    let (folder, art) = (folder_with_a_site(), format!("art/{}", Hash::of(b"art")));
    let (server, content) = (serve(&folder, ""), "0123456789".repeat(30_000));
    for (name, media_type, caching) in [
        ("index.html", "text/html; charset=utf-8", "private, max-age=2592000"),
        ("room.html", "text/html; charset=utf-8", "no-cache"),
        ("icon.png", "image/png", "no-cache"),
        ("app/1f/main.js", "text/javascript; charset=utf-8", "immutable"),
        ("app/1f/page.css", "text/css; charset=utf-8", "immutable"),
        ("app/1f/game_bg.wasm", "application/wasm", "immutable"),
        (&art, "application/octet-stream", "immutable"),
    ] {
        folder.save(&format!("site/{name}"), &content);
        let (head, body) = fetch(&server, &format!("GET /{name}"));
        assert!(body == content && header(&head, "cache-control").unwrap().ends_with(caching));
        assert_eq!(header(&head, "content-type"), Some(media_type));
        assert_eq!(header(&head, "x-content-type-options"), Some("nosniff"));
        let policy = header(&head, "content-security-policy").unwrap();
        assert!(policy.starts_with("default-src 'none'; ") && policy.ends_with("ancestors 'none'"));
        let (head, body) = fetch(&server, &format!("HEAD /{name}"));
        assert_eq!((header(&head, "content-length"), &body[..]), (Some("300000"), ""));
    }
    assert!(fetch(&server, "POST /").0.starts_with("HTTP/1.1 405"));
}

#[test]
fn a_twin_in_brotli_goes_only_to_a_browser_that_takes_it() {
    let (folder, art) = (folder_with_a_site(), format!("art/{}", "ab".repeat(32)));
    let server = serve(&folder, "");
    for (name, media_type) in [
        (&art[..], "application/x-unpacked"),
        (&art.replace('/', "/module-"), "application/wasm"),
        ("app/1f/a.css", "text/css; charset=utf-8"),
    ] {
        folder.save(&format!("site/{name}"), "plain");
        let taking = |codings| fetch(&server, &format!("GET /{name}\nAccept-Encoding: {codings}"));
        assert_eq!(taking("gzip, br").1, "plain");
        folder.save(&format!("site/{name}.br"), "twin");
        let (head, body) = taking("gzip, deflate, br, zstd");
        assert_eq!((header(&head, "content-encoding"), &body[..]), (Some("br"), "twin"));
        assert_eq!(header(&head, "content-type"), Some(media_type));
        let (head, body) = taking("gzip, br;q=0");
        assert_eq!((header(&head, "content-encoding"), &body[..]), (None, "plain"));
        assert_eq!(header(&head, "vary"), Some("accept-encoding"));
    }
}

#[test]
fn a_page_is_sent_again_only_when_it_has_changed() {
    let folder = folder_with_a_site();
    let server = serve(&folder, "");
    let head = fetch(&server, "GET /").0;
    let again = format!("GET /\nIf-None-Match: {}", header(&head, "etag").unwrap());
    assert!(fetch(&server, &again).0.starts_with("HTTP/1.1 304"));
    folder.save("site/index.html", "new page");
    assert_eq!(fetch(&server, &again).1, "new page");
}

#[test]
fn no_file_but_the_sites_is_handed_out() {
    let folder = folder_with_a_site();
    for name in ["secret.txt", "site/.secret.txt", "site/key.toml", "site/art/a", "site/app/1/a.js"]
    {
        folder.save(name, "secret");
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink("../secret.txt", folder.path("site/link.txt")).unwrap();
    let (server, absolute) = (serve(&folder, ""), folder.path("secret.txt"));
    for path in [
        "/../secret.txt",
        "/app/../../secret.txt",
        "/%2e%2e/secret.txt",
        "/..%2fsecret.txt",
        "/..\\secret.txt",
        &format!("/{}", absolute.display()),
        "/.secret.txt",
        "/key.toml",
        "/art/a",
        "/link.txt",
        "/app/1/",
        "/metrics",
    ] {
        let (head, body) = fetch(&server, &format!("GET {path}"));
        assert!(head.starts_with("HTTP/1.1 404") && !body.contains("secret"), "{path}: {head}");
    }
}

#[test]
fn a_renewed_certificate_is_taken_up_once_its_key_matches() {
    let folder = folder_with_a_site();
    // Their lengths differ, so that each shows as a change however coarse the disk's clock is.
    let [old, new] = ["a", "a.much.longer.name.example"].map(|name| {
        let made = rcgen::generate_simple_self_signed([name.to_owned()]).unwrap();
        (
            made.cert.pem(),
            format!("{name}\n{}", made.signing_key.serialize_pem()),
            Hash::of(made.cert.der()),
        )
    });
    folder.save("cert.pem", format!("\u{FEFF}{}", old.0.replace('\n', "\r\n")));
    folder.save("key.pem", &old.1);
    let server = serve(&folder, "--tls-cert cert.pem --tls-key key.pem");
    assert!(server.link().starts_with("https://"));
    let shows = |hash| fetch_securely(&server, hash, "GET /").is_ok_and(|it| it == "the page");
    assert_eq!(fetch_securely(&server, old.2, "GET /").unwrap(), "the page");
    assert!(!shows(new.2));
    folder.save("cert.pem", &new.0);
    assert!(shows(old.2));
    server.log.expect("the old certificate stays");
    folder.save("key.pem", &new.1);
    assert!(shows(new.2) && !shows(old.2));
    assert!(ask(TcpStream::connect(address(&server)).unwrap(), "GET /").is_err());
}

#[test]
fn each_mistake_is_named() {
    let folder = folder_with_a_site();
    let (running, web) = (serve(&folder, ""), "--web 127.0.0.1:0 --web-root");
    for (flags, words) in [
        (format!("{web} data"), "no site in data; run packaging/build-web"),
        (format!("{web} site --tls-cert a"), "give both"),
        (format!("{web} site --tls-cert a --tls-key b"), "cannot use a: "),
        (format!("{web} site --tls-cert site/index.html --tls-key b"), "no certificate in PEM"),
        ("--web-root site".into(), "say where with --web"),
        (format!("--web {} --web-root site", address(&running)), "pick another address with --web"),
    ] {
        let refusal = folder.refusal(&flags);
        assert!(refusal.contains(words), "{refusal}");
    }
    let (code, _, said) = folder.run("--web-url http://play.example");
    assert!(code == 2 && said.contains("only on a page from https"), "{said}");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "it needs `ip`, and leave to make a network namespace"]
fn beyond_loopback_it_speaks_only_https_and_takes_48_connections_from_an_address() {
    let name =
        "site::beyond_loopback_it_speaks_only_https_and_takes_48_connections_from_an_address";
    crate::support::namespace::run(name, || {
        let folder = folder_with_a_site();
        let hash = Browser::at(&folder.start("--web-url https://a.example").link()).hashes[0];
        let server = folder.start("--listen 4242 --web 8443 --web-root site");
        assert_eq!(server.link(), "https://192.168.7.2:8443/");
        let connect = || TcpStream::connect(address(&server)).unwrap();
        let crowd: Vec<_> = (0..48).map(|_| connect()).collect();
        assert!(fetch_securely(&server, hash, "GET /").is_err());
        drop(crowd);
        let fragment = crate::support::eventually(|| {
            fetch_securely(&server, hash, "GET /server.txt").map_err(|error| error.to_string())
        });
        assert!(fragment.starts_with("server=:4242&"), "{fragment}");
        assert!(ask(connect(), "GET /").is_err());
    });
}
