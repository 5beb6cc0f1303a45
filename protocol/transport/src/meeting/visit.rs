//! A player at a meeting point: joining a game by its code, and reading the list.

use super::message::{Ask, Reader, Tell, Writer, channel, out_of_turn};
use super::tunnels::{Guest, PUNCHING_TIME, Tunnels};
use super::{ALPN, MAX_HOSTS};
use crate::address::local_address_for;
use crate::handshake::{self, Failure, PATIENCE, first_to_answer};
use crate::link::{close, explain};
use crate::tuning::Peers;
use crate::{Faults, Identity, JoinCode, Listing, ServerAddress, socket, tls, tuning};
use cub3d_protocol::{DisconnectReason, Hello, Route};
use quinn::{Connection, Endpoint};
use std::sync::Arc;
use std::time::Duration;
use tokio::time::timeout;

/// A direct handshake that has not ended by then gives way to the tunnel.
const DIRECT_PATIENCE: Duration = Duration::from_secs(3);

#[derive(Clone, Debug)]
pub struct PublicGame {
    /// The code and the meeting point. The host's own address is not told.
    pub code: ServerAddress,
    pub listing: Listing,
    /// By way of the meeting point. A direct game is usually quicker.
    pub ping: Duration,
    /// Whether it speaks this program's protocol.
    pub is_compatible: bool,
}

/// Dropping it leaves the meeting point.
struct Visit {
    connection: Connection,
    endpoint: Endpoint,
    tunnels: Arc<Tunnels>,
    reader: Reader,
    _writer: Writer,
}

impl Visit {
    async fn start(
        via: &ServerAddress,
        ask: Ask,
        faults: Faults,
    ) -> Result<Visit, DisconnectReason> {
        let connect = move |relay| async move {
            let socket = faults.afflict(socket::open(local_address_for(relay))?);
            let (socket, tunnels) = Tunnels::over(socket)?;
            let endpoint = tuning::endpoint(socket, Peers::Several)?;
            // Who the player is, is no business of the meeting point's.
            let nobody = Identity::throwaway();
            let connection = handshake::connect(&endpoint, relay, &nobody, ALPN).await?;
            Ok((connection, endpoint, tunnels))
        };
        let ((connection, endpoint, tunnels), _) =
            first_to_answer(&name(via), &via.resolve().await?, connect).await?;
        check_key(via, &connection)?;
        let asked = async {
            let stream = connection.open_bi().await.map_err(explain)?;
            let (mut writer, reader) = channel(&connection, stream);
            writer.write(&ask).await.map(|()| (writer, reader))
        };
        let (_writer, reader) = patiently(via, asked).await?;
        Ok(Visit { connection, endpoint, tunnels, reader, _writer })
    }
}

/// Connects to whoever the meeting point says has the code. The caller must check the key.
pub(crate) async fn call(
    via: &ServerAddress,
    code: JoinCode,
    identity: &Identity,
    faults: Faults,
) -> Result<(Connection, Route), DisconnectReason> {
    let mut visit = Visit::start(via, Ask::Join { code }, faults).await?;
    let Tell::Meet { ticket, address } = patiently(via, visit.reader.read()).await? else {
        return Err(blame(via, out_of_turn()));
    };
    let tunnel =
        visit.tunnels.open(ticket, visit.connection.remote_address(), address, Guest::Program);
    let mut tunnel = tunnel.expect("a new socket has room for a tunnel");
    let connect = |host| handshake::connect(&visit.endpoint, host, identity, tls::NAME);
    let failed = |failure| match failure {
        Failure::Silence => DisconnectReason::accidental(format!(
            "the game is known at {}, but does not answer; it may have just stopped",
            name(via)
        )),
        Failure::Unusable(cause) | Failure::Refusal(cause) => {
            DisconnectReason::accidental(format!("cannot reach the game: {cause}"))
        }
    };

    if let Ok(Some(host)) = timeout(PUNCHING_TIME + visit.connection.rtt(), tunnel.hole()).await
        && let Ok(outcome) = timeout(DIRECT_PATIENCE, connect(host)).await
    {
        return Ok((outcome.map_err(failed)?, Route::Direct));
    }
    let outcome = timeout(PATIENCE, connect(tunnel.stand_in)).await;
    let game = outcome.unwrap_or(Err(Failure::Silence)).map_err(failed)?;
    let relayed = game.clone();
    // The meeting point keeps the tunnel for as long as the visit lasts.
    tokio::spawn(async move {
        tokio::select!(_ = relayed.closed() => {}, _ = visit.connection.closed() => {});
        close(&relayed, &DisconnectReason::accidental("lost the meeting point"));
        close(&visit.connection, &DisconnectReason::deliberate("left the game"));
        visit.endpoint.wait_idle().await;
        drop(visit);
        drop(tunnel);
    });
    Ok((game, Route::Relayed))
}

/// The games that are listed at a meeting point, by name. Call this inside a tokio runtime.
pub async fn public_games(via: &ServerAddress) -> Result<Vec<PublicGame>, DisconnectReason> {
    let mut visit = Visit::start(via, Ask::List, Faults::default()).await?;
    // Taken before the list arrives, which would lengthen it.
    let (our_ping, mut games) = (visit.connection.rtt(), Vec::new());
    let read = async {
        while games.len() < MAX_HOSTS
            && let Tell::Game { code, protocol, listing, ping_ms } = visit.reader.read().await?
        {
            games.push(PublicGame {
                code: via.with_code(code),
                listing: listing.cleaned(),
                ping: our_ping + Duration::from_millis(ping_ms.into()),
                is_compatible: protocol == Hello::ours().protocol,
            });
        }
        Ok(())
    };
    patiently(via, read).await?;
    drop(visit);
    // Lets the goodbye leave, in a program that ends next.
    tokio::task::yield_now().await;
    games.sort_by(|a, b| a.listing.name.cmp(&b.listing.name));
    Ok(games)
}

async fn patiently<T>(
    via: &ServerAddress,
    step: impl Future<Output = Result<T, DisconnectReason>>,
) -> Result<T, DisconnectReason> {
    let silence = DisconnectReason::accidental("it has stopped answering");
    timeout(PATIENCE, step).await.unwrap_or(Err(silence)).map_err(|reason| blame(via, reason))
}

pub(super) fn name(via: &ServerAddress) -> String {
    format!("the meeting point {via}")
}

/// Whatever a meeting point says, it is worth trying again: it cannot speak for the host.
pub(super) fn blame(via: &ServerAddress, reason: DisconnectReason) -> DisconnectReason {
    DisconnectReason::accidental(format!("{}: {reason}", name(via)))
}

/// A meeting point needs no trust, but one that was named with a fingerprint is held to it.
pub(super) fn check_key(via: &ServerAddress, to: &Connection) -> Result<(), DisconnectReason> {
    let is_meant = via.fingerprint().is_none_or(|key| tls::peer_fingerprint(to) == Some(key));
    let impostor = DisconnectReason::accidental("its key is not the expected one");
    is_meant.then_some(()).ok_or_else(|| blame(via, impostor))
}
