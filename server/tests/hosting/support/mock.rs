//! An HTTP server that stands in for a sidecar or a router.

use super::Transcript;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};

/// Each request is written down as `METHOD PATH BODY`. `answer` makes a status and a body of that.
pub fn serve(
    listener: TcpListener,
    mut answer: impl FnMut(&str) -> (u16, String) + Send + 'static,
) -> Transcript {
    let requests = Transcript::default();
    let heard = requests.clone();
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let Ok(request) = read(&stream) else { continue };
            let (status, body) = answer(&request);
            heard.push(request);
            _ = write!(
                stream,
                "HTTP/1.1 {status} -\r\nContent-Length: {}\r\n\r\n{body}",
                body.len()
            );
        }
    });
    requests
}

fn read(stream: &TcpStream) -> io::Result<String> {
    let mut stream = BufReader::new(stream);
    let lines = stream.by_ref().lines().map_while(Result::ok);
    let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let length = |line: &String| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok();
    let body = io::read_to_string(stream.take(head.iter().find_map(length).unwrap_or(0)))?;
    Ok(head.first().ok_or(io::ErrorKind::UnexpectedEof)?.replace("HTTP/1.1", &body))
}
