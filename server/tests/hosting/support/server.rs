//! The real program, in a folder of its own.

use super::{Transcript, eventually};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use tempfile::TempDir;

pub struct Folder(TempDir);

/// Killed when it is dropped, with no chance to tidy up.
pub struct Running {
    pub child: Child,
    pub output: Transcript,
    pub log: Transcript,
}

impl Folder {
    pub fn new() -> Folder {
        Folder(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn save(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The program with these words and no others.
    pub fn tool(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cub3d-server"));
        command.current_dir(self.0.path()).args(line.split_whitespace());
        command
    }

    /// The exit status, standard output and standard error of a command that ends by itself.
    pub fn run(&self, line: &str) -> (i32, String, String) {
        let output = self.tool(line).output().unwrap();
        let [printed, said] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        (output.status.code().unwrap(), printed, said)
    }

    /// On a free port of loopback and with its data in `data`, unless `flags` say otherwise.
    pub fn command(&self, flags: &str) -> Command {
        let mut command = self.tool(flags);
        for (flag, usual) in [("--listen", "127.0.0.1:0"), ("--data-dir", "data")] {
            if !flags.contains(flag) {
                command.args([flag, usual]);
            }
        }
        command.env_remove("AGONES_SDK_HTTP_PORT");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn start(&self, flags: &str) -> Running {
        Running::spawn(&mut self.command(flags))
    }

    /// Why the server does not start.
    #[track_caller]
    pub fn refusal(&self, flags: &str) -> String {
        let mut server = self.start(flags);
        assert_eq!(server.exit_code(), Some(1), "{:?}", server.log.lines());
        server.log.expect(END);
        assert_eq!(server.output.count("listening"), 0);
        server.log.lines().join("\n")
    }
}

/// The last line of each transcript.
const END: &str = "(end)";

impl Running {
    pub fn spawn(command: &mut Command) -> Running {
        let mut child = command.spawn().unwrap();
        let output = transcribe(child.stdout.take().unwrap());
        Running { output, log: transcribe(child.stderr.take().unwrap()), child }
    }

    /// Waits until it accepts players.
    #[track_caller]
    pub fn address(&self) -> SocketAddr {
        let first = self.output.expect("");
        let address = first.strip_prefix("listening on ");
        address.unwrap_or_else(|| panic!("{first}: {:?}", self.log.lines())).parse().unwrap()
    }

    /// The first that it logs.
    pub fn invitation(&self) -> String {
        word_after(&self.log.expect("invitation: "), "invitation: ")
    }

    /// Waits until it has registered.
    #[track_caller]
    pub fn join_code(&self) -> String {
        word_after(&self.output.expect("join code: "), "join code: ")
    }

    /// The first that it prints.
    #[track_caller]
    pub fn link(&self) -> String {
        word_after(&self.output.expect("play at "), "play at ")
    }

    pub fn type_in(&mut self, line: impl AsRef<[u8]>) {
        let input = self.child.stdin.as_mut().unwrap();
        input.write_all(&[line.as_ref(), b"\n"].concat()).unwrap();
    }

    pub fn http_address(&self) -> SocketAddr {
        let line = self.log.expect("serving HTTP");
        word_after(&line.replace(r#""address":""#, "address="), "address=").parse().unwrap()
    }

    /// The head and the body of the answer to `request`, such as `GET /status`.
    pub fn fetch(&self, request: &str) -> (String, String) {
        let (mut stream, mut answer) =
            (TcpStream::connect(self.http_address()).unwrap(), String::new());
        stream.write_all(format!("{request} HTTP/1.1\r\nHost: test\r\n\r\n").as_bytes()).unwrap();
        stream.read_to_string(&mut answer).unwrap();
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        (head.to_owned(), body.to_owned())
    }

    pub fn metric(&self, name: &str) -> u64 {
        word_after(&self.fetch("GET /metrics").1.replace('\n', " |"), &format!("|{name} "))
            .parse()
            .unwrap()
    }

    #[track_caller]
    pub fn expect_metric(&self, name: &str, value: u64) {
        eventually(|| match self.metric(name) {
            found if found == value => Ok(()),
            found => Err(format!("{name} {found}")),
        });
    }

    pub fn status(&self) -> serde_json::Value {
        serde_json::from_str(&self.fetch("GET /status").1).unwrap()
    }

    #[cfg(unix)]
    pub fn signal(&self, signal: nix::sys::signal::Signal) {
        nix::sys::signal::kill(nix::unistd::Pid::from_raw(self.child.id() as i32), signal).unwrap();
    }

    #[track_caller]
    pub fn exit_code(&mut self) -> Option<i32> {
        let running = || format!("it still runs: {:#?}", self.log.lines());
        eventually(|| self.child.try_wait().unwrap().ok_or_else(running)).code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn transcribe(stream: impl Read + Send + 'static) -> Transcript {
    let transcript = Transcript::default();
    let written = transcript.clone();
    std::thread::spawn(move || {
        // Split at line feeds alone, so that a stray carriage return shows.
        for line in BufReader::new(stream).split(b'\n') {
            written.push(String::from_utf8(line.unwrap()).unwrap());
        }
        written.push(END.to_owned());
    });
    transcript
}

fn word_after(line: &str, mark: &str) -> String {
    line.split_once(mark).unwrap().1.split([' ', '"']).next().unwrap().to_owned()
}
