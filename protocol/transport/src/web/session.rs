//! A WebTransport session, which has its QUIC connection to itself.
//!
//! The browser opens it with an HTTP/3 request, whose stream stays open. The game's stream and its
//! datagrams start with that stream's number. A page is not shown why a QUIC connection closed, so
//! a goodbye is a *capsule* on the request's stream.

use crate::link::explain;
use cub3d_protocol::DisconnectReason;
use quinn::{Connection, ConnectionError, RecvStream, SendStream};
use std::time::Duration;
use tokio::sync::watch;
use web_transport_proto::{
    Capsule, ConnectRequest, ConnectResponse, Frame, Http3CapsuleReader, Settings, VarInt,
};

const PATH: &str = "/cub3d";
/// How long a browser has to take our goodbye, and close the connection.
const PARTING_TIME: Duration = Duration::from_secs(2);
const H3_NO_ERROR: u32 = 0x100;

#[derive(Clone)]
pub(crate) struct Session {
    connection: Connection,
    datagram_header: Vec<u8>,
    /// The first reason counts, whichever side gave it.
    ending: watch::Sender<Option<DisconnectReason>>,
}

impl Session {
    /// Also returns the game's stream. The session ends when `farewell` is set, and holds that
    /// receiver until the browser has been told.
    pub async fn accept(
        connection: Connection,
        farewell: watch::Receiver<Option<DisconnectReason>>,
    ) -> Option<(Session, (SendStream, RecvStream))> {
        // The browser's own settings are left unread: its request shows that it has WebTransport.
        let (mut control, mut settings) = (connection.open_uni().await.ok()?, Settings::default());
        settings.enable_webtransport(1);
        settings.write(&mut control).await.ok()?;
        let (mut answer, mut request) = connection.accept_bi().await.ok()?;
        ConnectRequest::read(&mut request).await.ok().filter(|it| it.url.path() == PATH)?;
        // The answer, and later a goodbye, go ahead of the game's stream.
        answer.set_priority(1).ok()?;
        ConnectResponse::OK.write(&mut answer).await.ok()?;

        let id = u64::from(request.id());
        let (mut send, receive) = connection.open_bi().await.ok()?;
        send.write_all(&varints([Frame::WEBTRANSPORT.0.into_inner(), id])).await.ok()?;
        let ending = watch::Sender::new(None);
        let session = Session { connection, datagram_header: varints([id / 4]), ending };
        let attended = session.clone();
        tokio::spawn(async move {
            attended.attend(answer, request, farewell).await;
            drop(control);
        });
        Some((session, (send, receive)))
    }

    pub fn wrap_datagram(&self, bytes: &[u8]) -> Vec<u8> {
        [&self.datagram_header, bytes].concat()
    }

    /// None if it is for another session.
    pub fn unwrap_datagram<'a>(&self, datagram: &'a [u8]) -> Option<&'a [u8]> {
        datagram.strip_prefix(&self.datagram_header[..])
    }

    pub fn close(&self, reason: &DisconnectReason) {
        self.ending.send_modify(|ending| _ = ending.get_or_insert_with(|| reason.clone()));
    }

    pub async fn closed(&self) -> DisconnectReason {
        given(&mut self.ending.subscribe()).await
    }

    async fn attend(
        &self,
        mut answer: SendStream,
        request: RecvStream,
        mut farewell: watch::Receiver<Option<DisconnectReason>>,
    ) {
        let mut capsules = Http3CapsuleReader::new(request);
        let (reason, is_ours) = tokio::select! {
            reason = self.hear_goodbye(&mut capsules) => (reason, false),
            reason = self.closed() => (reason, true),
            reason = given(&mut farewell) => (reason, true),
        };
        self.close(&reason);
        let parting = async {
            if is_ours {
                _ = answer.write_all(&goodbye(reason)).await;
            }
            _ = answer.finish();
            // Were we to close at once, the page would be told only that the connection was lost.
            self.connection.closed().await
        };
        _ = tokio::time::timeout(PARTING_TIME, parting).await;
        self.connection.close(H3_NO_ERROR.into(), b"");
    }

    /// A tab that is closed or reloaded gives no reason, and its player may be back.
    async fn hear_goodbye(
        &self,
        capsules: &mut Http3CapsuleReader<RecvStream>,
    ) -> DisconnectReason {
        while let Ok(Some(capsule)) = capsules.read().await {
            match capsule {
                Capsule::CloseWebTransportSession { reason, .. } if reason.is_empty() => break,
                Capsule::CloseWebTransportSession { code, reason } => {
                    let accidental = code != 0;
                    return DisconnectReason { accidental, ..DisconnectReason::deliberate(reason) };
                }
                _ => {}
            }
        }
        match self.connection.close_reason() {
            Some(silence @ ConnectionError::TimedOut) => explain(silence),
            _ => DisconnectReason::accidental("the page was closed"),
        }
    }
}

async fn given(reason: &mut watch::Receiver<Option<DisconnectReason>>) -> DisconnectReason {
    let reason = reason.wait_for(Option::is_some).await.ok().and_then(|it| it.clone());
    reason.unwrap_or_else(|| DisconnectReason::accidental("lost the connection"))
}

/// The capsule, in an HTTP/3 frame.
fn goodbye(DisconnectReason { text, accidental }: DisconnectReason) -> Vec<u8> {
    let mut capsule = Vec::new();
    Capsule::CloseWebTransportSession { code: accidental.into(), reason: text }
        .encode(&mut capsule);
    [varints([Frame::DATA.0.into_inner(), capsule.len() as u64]), capsule].concat()
}

fn varints<const N: usize>(numbers: [u64; N]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for number in numbers {
        VarInt::from_u64(number).expect("QUIC's numbers have 62 bits").encode(&mut bytes);
    }
    bytes
}
