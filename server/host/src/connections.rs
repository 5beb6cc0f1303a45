//! Each connection, from its handshake on: what it may send, how fast, and its download.

use crate::maps::HostedMap;
use crate::outbox::{Outbox, PeerId};
use crate::upload::{self, Upload};
use cub3d_protocol::{
    ClientMessage, DisconnectReason, Epoch, Hash, Hello, Inputs, LevelOffer, Malformed, Mode,
    Packet, PlayerId, Request, ServerMessage, UserInfo,
};
use cub3d_sim::{Tick, Ticks};
use std::collections::BTreeMap;
use std::fmt;
use std::net::SocketAddr;
use std::sync::Arc;

/// A connection that has not joined by then is ended.
const JOIN_TIMEOUT: Ticks = Ticks::from_millis(10_000);
/// A connection that is silent for this long, while its key connects again, has crashed.
const CRASH_SILENCE: Ticks = Ticks::from_millis(2_000);
/// The last packets of a program that has crashed may arrive this long after its successor's first.
const STRAGGLING: Ticks = Ticks::from_millis(400);
/// What a client may send after asking to join, before it is let in.
const MAX_EARLY_PACKETS: usize = 8;

/// A datagram costs one point. The rate is ten times what a client needs, and the burst covers
/// all that a link holds back while the server stalls.
const PACKET_LIMIT: RateLimit = RateLimit::new(5, 2_000);
/// Five lines at once, and then one a second.
const CHAT_LIMIT: RateLimit = RateLimit::new(1, 5 * CHAT_LINE_POINTS);
/// Three markers at once, and then one a second.
const MARKER_LIMIT: RateLimit = RateLimit::new(1, 3 * CHAT_LINE_POINTS);
const CHAT_LINE_POINTS: u32 = Ticks::from_millis(1_000).0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Network(SocketAddr),
    /// One of the server's own bots, which gives up its place to a person.
    Bot,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Origin::Network(address) => address.fmt(f),
            Origin::Bot => f.write_str("inside the server"),
        }
    }
}

/// What a packet asks of the other parts.
pub enum Received {
    /// The peer waits in the lobby, unless this is wrong.
    Password(String),
    Inputs(Inputs),
    /// The peer has the level that it was last offered.
    Ready(Epoch),
    Message(ClientMessage),
}

/// A request to join.
pub struct Application {
    pub seats: Vec<UserInfo>,
    pub resumes: Option<PlayerId>,
    /// Packets that came before the answer.
    pub early: Vec<Packet>,
}

/// What is to become of a connection in the lobby.
pub enum Admission {
    Admit(Application),
    Disconnect(PeerId, DisconnectReason),
}

#[derive(Default)]
pub struct Connections {
    all: BTreeMap<PeerId, Connection>,
    last_peer: PeerId,
}

struct Connection {
    key: Hash,
    origin: Origin,
    since: Tick,
    last_heard: Tick,
    handshake: Handshake,
    epoch: Epoch,
    upload: Upload,
    packet_limit: RateLimit,
    chat_limit: RateLimit,
    marker_limit: RateLimit,
}

enum Handshake {
    Connected,
    Greeted,
    Applied(Application),
    Joined,
}

/// A token bucket.
#[derive(Clone, Copy)]
struct RateLimit {
    points_a_tick: u32,
    max_points: u32,
    points: u32,
    at: Tick,
}

impl Connections {
    pub fn add(&mut self, key: Hash, origin: Origin, now: Tick) -> PeerId {
        self.last_peer.0 += 1;
        let connection = Connection {
            key,
            origin,
            since: now,
            last_heard: now,
            handshake: Handshake::Connected,
            epoch: Epoch::default(),
            upload: Upload::default(),
            packet_limit: PACKET_LIMIT,
            chat_limit: CHAT_LIMIT,
            marker_limit: MARKER_LIMIT,
        };
        self.all.insert(self.last_peer, connection);
        self.last_peer
    }

    pub fn remove(&mut self, peer: PeerId) -> Option<Origin> {
        self.all.remove(&peer).map(|connection| connection.origin)
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// The key that the peer has proved.
    pub fn key(&self, peer: PeerId) -> Option<Hash> {
        Some(self.all.get(&peer)?.key)
    }

    pub fn origin(&self, peer: PeerId) -> Option<Origin> {
        Some(self.all.get(&peer)?.origin)
    }

    /// Oldest first, with those in the lobby.
    pub fn bots(&self) -> impl Iterator<Item = PeerId> {
        self.all.iter().filter(|(_, it)| it.origin == Origin::Bot).map(|(peer, _)| *peer)
    }

    /// The peers that have joined, and are not the server's own bots.
    pub fn people(&self) -> impl Iterator<Item = PeerId> {
        let people = self.all.iter().filter(|(_, it)| it.has_joined() && it.origin != Origin::Bot);
        people.map(|(peer, _)| *peer)
    }

    pub fn lobby(&self) -> Vec<PeerId> {
        self.all.iter().filter(|(_, it)| !it.has_joined()).map(|(peer, _)| *peer).collect()
    }

    pub fn hear(&mut self, peer: PeerId, now: Tick) {
        self.all.entry(peer).and_modify(|connection| connection.last_heard = now);
    }

    pub fn last_heard(&self, peer: PeerId) -> Tick {
        self.all.get(&peer).map_or(Tick(0), |connection| connection.last_heard)
    }

    pub fn may_chat(&mut self, peer: PeerId, now: Tick) -> bool {
        self.all.get_mut(&peer).is_some_and(|it| it.chat_limit.spend(CHAT_LINE_POINTS, now))
    }

    pub fn may_mark(&mut self, peer: PeerId, now: Tick) -> bool {
        self.all.get_mut(&peer).is_some_and(|it| it.marker_limit.spend(CHAT_LINE_POINTS, now))
    }

    /// An error ends the connection.
    pub fn receive(
        &mut self,
        (peer, packet): (PeerId, Packet),
        now: Tick,
        outbox: &mut Outbox,
    ) -> Result<Option<Received>, DisconnectReason> {
        let Some(connection) = self.all.get_mut(&peer) else { return Ok(None) };
        connection.last_heard = now;
        match (&mut connection.handshake, packet) {
            (_, Packet::Disconnect(reason)) => return Err(reason),
            (Handshake::Connected, Packet::Reliable(bytes)) => {
                let (theirs, ours) = (Hello::decode(&bytes)?, Hello::ours());
                outbox.send(peer, Packet::Reliable(ours.encode()));
                Hello::mismatch(&theirs, &ours)
                    .map_or(Ok(()), |it| Err(DisconnectReason::deliberate(it)))?;
                connection.handshake = Handshake::Greeted;
            }
            (Handshake::Greeted, Packet::Reliable(bytes))
                if let ClientMessage::Join { password, seats, resumes } =
                    ClientMessage::decode(&bytes)? =>
            {
                connection.handshake =
                    Handshake::Applied(Application { seats, resumes, early: Vec::new() });
                return Ok(Some(Received::Password(password)));
            }
            (Handshake::Applied(it), packet) if it.early.len() < MAX_EARLY_PACKETS => {
                it.early.push(packet)
            }
            (Handshake::Joined, Packet::Datagram(bytes)) => {
                connection.charge(1, now)?;
                let inputs =
                    Some(Inputs::decode(&bytes)?).filter(|it| it.epoch == connection.epoch);
                return Ok(inputs.map(Received::Inputs));
            }
            (Handshake::Joined, Packet::Reliable(bytes)) => {
                return connection.receive(ClientMessage::decode(&bytes)?, now);
            }
            _ => return Err(Malformed("it comes before joining").into()),
        }
        Ok(None)
    }

    /// The verdict, or none while the peer must wait. A peer that is admitted counts as joined.
    ///
    /// One key may play in two windows, or come back after a crash that the server has not yet
    /// noticed. Unless the key `is_awaited` back, only the first connection's next packet tells which.
    pub fn judge(&mut self, peer: PeerId, is_awaited: bool, now: Tick) -> Option<Admission> {
        let Connection { key, since, handshake, .. } = self.all.get(&peer)?;
        if now - *since > JOIN_TIMEOUT {
            return Some(Admission::Disconnect(
                peer,
                DisconnectReason::accidental("joining took too long"),
            ));
        }
        let Handshake::Applied(application) = handshake else { return None };
        let twins = self.all.iter().filter(|(_, it)| it.has_joined() && it.key == *key);
        if let Some((last_heard, twin)) = twins.map(|(peer, it)| (it.last_heard, *peer)).min()
            && application.resumes.is_none()
            && !is_awaited
            && last_heard <= *since + STRAGGLING
        {
            let reason =
                DisconnectReason::accidental("fell silent, and came back on another connection");
            return (now - last_heard > CRASH_SILENCE)
                .then_some(Admission::Disconnect(twin, reason));
        }
        let connection = self.all.get_mut(&peer)?;
        connection.last_heard = now;
        match std::mem::replace(&mut connection.handshake, Handshake::Joined) {
            Handshake::Applied(application) => Some(Admission::Admit(application)),
            _ => None,
        }
    }

    /// Starts the peer's next epoch.
    pub fn offer_level(
        &mut self,
        peer: PeerId,
        map: &Arc<HostedMap>,
        mode: Mode,
        outbox: &mut Outbox,
    ) {
        let Some(connection) = self.all.get_mut(&peer) else { return };
        connection.epoch = connection.epoch.next();
        connection.upload.offer(map.clone());
        let (name, hash, size) =
            (map.name().into(), map.level_hash, map.encoded_level.len() as u32);
        let offer = LevelOffer { epoch: connection.epoch, name, mode, hash, size };
        outbox.tell(peer, &ServerMessage::Level(offer));
    }

    pub fn send_files(&mut self, now: Tick, outbox: &mut Outbox) {
        upload::send(self.all.iter_mut().map(|(peer, it)| (*peer, &mut it.upload)), now, outbox);
    }
}

impl Connection {
    fn has_joined(&self) -> bool {
        matches!(self.handshake, Handshake::Joined)
    }

    fn receive(
        &mut self,
        message: ClientMessage,
        now: Tick,
    ) -> Result<Option<Received>, DisconnectReason> {
        let points = match message {
            // There can be no more of these than the server has sent chunks.
            ClientMessage::ChunkTaken => 0,
            ClientMessage::Fetch { .. } | ClientMessage::Ready(_) => 5,
            // Markers have a limit of their own, and a key that is hammered must drop nobody.
            ClientMessage::Request(Request::Mark { .. }) => 5,
            // Everyone may be told of these.
            _ => 50,
        };
        self.charge(points, now)?;
        match message {
            // These messages were on their way when the level changed.
            ClientMessage::Fetch { epoch, .. } | ClientMessage::Ready(epoch)
                if epoch != self.epoch => {}
            ClientMessage::Fetch { wanted, .. } => self.upload.request(wanted)?,
            ClientMessage::ChunkTaken => self.upload.acknowledge()?,
            ClientMessage::Ready(epoch) => {
                self.upload.finish()?;
                return Ok(Some(Received::Ready(epoch)));
            }
            message => return Ok(Some(Received::Message(message))),
        }
        Ok(None)
    }

    fn charge(&mut self, points: u32, now: Tick) -> Result<(), DisconnectReason> {
        let is_within = self.packet_limit.spend(points, now);
        is_within
            .then_some(())
            .ok_or_else(|| DisconnectReason::deliberate("too many messages, too fast"))
    }
}

impl RateLimit {
    const fn new(points_a_tick: u32, max_points: u32) -> RateLimit {
        RateLimit { points_a_tick, max_points, points: max_points, at: Tick(0) }
    }

    /// False, with nothing spent, if there are too few points.
    fn spend(&mut self, points: u32, now: Tick) -> bool {
        let earned =
            (now - std::mem::replace(&mut self.at, now)).0.saturating_mul(self.points_a_tick);
        self.points = self.points.saturating_add(earned).min(self.max_points);
        self.points.checked_sub(points).map(|left| self.points = left).is_some()
    }
}
