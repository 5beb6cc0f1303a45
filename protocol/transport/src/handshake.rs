//! A client's handshake, tried at each of a name's addresses until one answers.

use crate::address::is_private;
use crate::link::explain;
use crate::{Identity, tls, tuning};
use cub3d_protocol::DisconnectReason;
use quinn::{ClientConfig, Connection, ConnectionError, Endpoint, Side, TransportErrorCode};
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

/// An address that has not answered by then is given up.
pub(crate) const PATIENCE: Duration = Duration::from_secs(10);
/// A handshake that loses a few packets backs off for longer than a fresh one takes, so this many
/// are started, evenly through that time.
const HANDSHAKES: u32 = 4;
/// Each of a name's addresses has this long before the next is tried as well.
const HEAD_START: Duration = Duration::from_millis(250);
/// TLS's alert for a server that speaks none of the application protocols that were offered.
const NO_APPLICATION_PROTOCOL: u8 = 120;

/// Why an address gave no connection, from what tells a player least to what tells most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Failure {
    /// This machine cannot send there, as when it has no IPv6.
    Unusable(String),
    Silence,
    Refusal(String),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Unusable(error.to_string())
    }
}

pub(crate) async fn connect(
    endpoint: &Endpoint,
    server: SocketAddr,
    identity: &Identity,
    protocol: &str,
) -> Result<Connection, Failure> {
    let mut config = ClientConfig::new(tls::client(identity, protocol));
    config.transport_config(tuning::transport(Side::Client).into());
    let connecting = endpoint.connect_with(config, server, tls::NAME).map_err(io::Error::other)?;
    connecting.await.map_err(|error| match error {
        ConnectionError::TimedOut => Failure::Silence,
        ConnectionError::ConnectionClosed(close)
            if close.error_code == TransportErrorCode::CONNECTION_REFUSED =>
        {
            Failure::Refusal("it has too many connections, in all or from your address".into())
        }
        ConnectionError::ConnectionClosed(close)
            if close.error_code == TransportErrorCode::crypto(NO_APPLICATION_PROTOCOL)
                && protocol != tls::NAME =>
        {
            Failure::Refusal("that server was started without --relay".into())
        }
        error => Failure::Refusal(explain(error).text),
    })
}

/// What `attempt` makes of the first address to answer, and that address. Errors call it `name`.
pub(crate) async fn first_to_answer<T, F>(
    name: &str,
    addresses: &[SocketAddr],
    attempt: impl Fn(SocketAddr) -> F,
) -> Result<(T, SocketAddr), DisconnectReason>
where
    T: Send + 'static,
    F: Future<Output = Result<T, Failure>> + Send + 'static,
{
    let mut tries = JoinSet::new();
    for (nth, &server) in (0..).zip(addresses) {
        let attempts = (0..HANDSHAKES).map(|_| attempt(server)).collect();
        tries.spawn(async move {
            sleep(HEAD_START * nth).await;
            (persist(attempts).await, server)
        });
    }
    let mut failures = Vec::new();
    while let Some(Ok((outcome, server))) = tries.join_next().await {
        match outcome {
            Ok(connected) => return Ok((connected, server)),
            Err(failure) => failures.push(failure),
        }
    }
    let failure = failures.into_iter().max();
    Err(match failure.unwrap_or(Failure::Unusable("it has no address".into())) {
        Failure::Silence => silence(name, addresses[0].ip()),
        Failure::Unusable(cause) | Failure::Refusal(cause) => {
            DisconnectReason::accidental(format!("cannot reach {name}: {cause}"))
        }
    })
}

async fn persist<T: Send + 'static>(
    attempts: Vec<impl Future<Output = Result<T, Failure>> + Send + 'static>,
) -> Result<T, Failure> {
    let mut handshakes = JoinSet::new();
    for (nth, attempt) in (0..).zip(attempts) {
        handshakes.spawn(async move {
            sleep(PATIENCE * nth / HANDSHAKES).await;
            attempt.await
        });
    }
    match timeout(PATIENCE, handshakes.join_next()).await {
        Ok(Some(Ok(outcome))) => outcome,
        _ => Err(Failure::Silence),
    }
}

fn silence(name: &str, server: IpAddr) -> DisconnectReason {
    let causes = if server.is_loopback() {
        "check the port, that a server runs on this machine, and that no firewall blocks it"
    } else if is_private(server) {
        "that is a private address, which works only on the host's own network. There, check \
             that the server is running, and that its firewall lets that UDP port in"
    } else {
        "check the address and the port, that the server is running, that its firewall lets \
             that UDP port in, and that its router forwards it"
    };
    DisconnectReason::accidental(format!("no answer from {name}: {causes}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn silence_is_explained_by_the_kind_of_address() {
        for (server, cause) in [
            ("127.0.0.1", "on this machine"),
            ("192.168.1.9", "private address"),
            ("fd12:3456:789a:bcde:f012:3456:789a:bcde", "lets that UDP port in"),
            ("192.0.2.7", "router forwards it"),
        ] {
            let reason = silence(server, server.parse().unwrap()).text;
            assert!(reason.contains(cause), "{reason}");
        }
    }
}
