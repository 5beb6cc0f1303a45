//! From a finished handshake to a seat, or to the reason why there is none.

use super::guest::Guest;
use super::party::Party;
use super::roster::batches;
use super::{Host, Origin, PeerId};
use cub3d_protocol::{
    ClientMessage, Goodbye, Hash, Hello, Malformed, Packet, PlayerId, SeatWish, ServerMessage,
};
use cub3d_sim::{Tick, Ticks};

/// A connection that has not joined by then is ended.
const MAX_WAIT: Ticks = Ticks::from_millis(10_000);
/// A connection that is silent for this long, while its key knocks again, has crashed.
const CRASH_SILENCE: Ticks = Ticks::from_millis(2_000);
/// The last packets of a program that has crashed may arrive this long after its successor's first.
const STRAGGLING: Ticks = Ticks::from_millis(400);
/// What a client may send after asking to join, before it is let in.
const MAX_EARLY_PACKETS: usize = 8;

pub struct Newcomer {
    key: Hash,
    pub origin: Origin,
    since: Tick,
    step: Step,
}

enum Step {
    Connected,
    Greeted,
    Knocking { seats: Vec<SeatWish>, resumes: Option<PlayerId>, early: Vec<Packet> },
}

impl Newcomer {
    pub fn new(key: Hash, origin: Origin, now: Tick) -> Newcomer {
        Newcomer { key, origin, since: now, step: Step::Connected }
    }
}

impl Host {
    pub(super) fn receive_in_lobby(&mut self, peer: PeerId, packet: Packet) -> Result<(), Goodbye> {
        let Some(newcomer) = self.lobby.get_mut(&peer) else { return Ok(()) };
        match (&mut newcomer.step, packet) {
            (Step::Connected, Packet::Reliable(bytes)) => {
                let (theirs, ours) = (Hello::decode(&bytes)?, Hello::ours());
                self.post.send(peer, Packet::Reliable(ours.encode()));
                if let Some(mismatch) = Hello::mismatch(&theirs, &ours) {
                    return Err(Goodbye::deliberate(mismatch));
                }
                newcomer.step = Step::Greeted;
            }
            (Step::Greeted, Packet::Reliable(bytes)) => {
                let ClientMessage::Join { password, seats, resumes } =
                    ClientMessage::decode(&bytes)?
                else {
                    return Err(Malformed("it comes before joining").into());
                };
                self.bans.refusal(newcomer.key).map_or(Ok(()), Err)?;
                self.guesses.check(
                    &password,
                    &self.settings.password,
                    newcomer.origin,
                    self.now,
                )?;
                newcomer.step = Step::Knocking { seats, resumes, early: Vec::new() };
            }
            (Step::Knocking { early, .. }, packet) if early.len() < MAX_EARLY_PACKETS => {
                early.push(packet)
            }
            _ => return Err(Malformed("it comes before joining").into()),
        }
        Ok(())
    }

    pub(super) fn tend_lobby(&mut self) {
        for peer in self.lobby.keys().copied().collect::<Vec<_>>() {
            // One who has just been let in may have had another dismissed.
            let Some(&Newcomer { key, since, ref step, .. }) = self.lobby.get(&peer) else {
                continue;
            };
            if self.now - since > MAX_WAIT {
                self.dismiss(peer, Goodbye::accidental("joining took too long"));
            } else if let Step::Knocking { resumes, .. } = *step
                && (resumes.is_some() || !self.may_have_crashed(key, since))
            {
                self.admit(peer);
            }
        }
    }

    /// One key may play in two windows, or come back after a crash that the server has not yet
    /// noticed. Only waiting for the first connection to speak again tells which.
    fn may_have_crashed(&mut self, key: Hash, knocked: Tick) -> bool {
        if self.absent.iter().any(|(party, _)| party.key == key) {
            return false;
        }
        let twins = self.guests.iter().filter(|(_, guest)| guest.party.key == key);
        let quietest = twins.map(|(peer, guest)| (guest.last_heard, *peer)).min();
        let Some((last_heard, twin)) =
            quietest.filter(|(last_heard, _)| *last_heard <= knocked + STRAGGLING)
        else {
            return false;
        };
        if self.now - last_heard > CRASH_SILENCE {
            self.dismiss(
                twin,
                Goodbye::accidental("fell silent, and came back on another connection"),
            );
        }
        true
    }

    fn admit(&mut self, peer: PeerId) {
        let Some(Newcomer { key, origin, step: Step::Knocking { seats, resumes, early }, .. }) =
            self.lobby.remove(&peer)
        else {
            return;
        };
        // A ban may have come while it waited.
        if let Some(goodbye) = self.bans.refusal(key) {
            return self.turn_away(peer, origin, goodbye);
        }
        let is_theirs = |party: &Party| party.key == key && resumes.is_none_or(|it| party.has(it));
        // A client can give its link up before the server does.
        let stale =
            self.guests.iter().find(|(_, guest)| resumes.is_some() && is_theirs(&guest.party));
        if let Some((&stale, _)) = stale {
            self.dismiss(stale, Goodbye::accidental("came back on another connection"));
        }
        let returning = self.absent.iter().rposition(|(party, _)| is_theirs(party));
        let greeting =
            if returning.is_none() { self.settings.greeting.clone() } else { String::new() };
        let party = match returning.and_then(|index| self.absent.remove(index)) {
            Some((party, _)) => party,
            None if !self.draining && self.make_vacancy(origin) => match self.rooms.first() {
                Ok(room) => Party { key, room, seats: Default::default(), watching: None },
                Err(fault) => return self.turn_away(peer, origin, Goodbye::deliberate(fault)),
            },
            None => {
                let state = if self.draining { "shutting down" } else { "full" };
                let goodbye = Goodbye::deliberate(format!("the server is {state}"));
                return self.turn_away(peer, origin, goodbye);
            }
        };
        self.brief(peer, &greeting);
        self.guests.insert(peer, Guest::new(party, origin, self.now));
        self.seat_party(peer, &seats);
        self.offer_level(peer);
        early.into_iter().for_each(|packet| self.receive(peer, packet));
    }

    /// Tells a newcomer all that the others have been told so far.
    fn brief(&mut self, peer: PeerId, greeting: &str) {
        for (player, profile, _) in self.roster.entries() {
            self.post.tell(peer, &ServerMessage::Profile(player, profile.clone()));
        }
        let tallies = self.roster.entries().map(|(player, _, tally)| (player, tally));
        batches(tallies.collect()).iter().for_each(|batch| self.post.tell(peer, batch));
        self.post.tell(peer, &ServerMessage::Round(self.referee.round()));
        if self.pause.is_on {
            self.post.tell(peer, &ServerMessage::Paused(true));
        }
        greeting.lines().for_each(|line| self.post.notify(peer, line));
    }

    pub(super) fn turn_away(&mut self, peer: PeerId, origin: Origin, goodbye: Goodbye) {
        tracing::info!(%origin, reason = goodbye.reason, "turned away");
        self.refusals += 1;
        self.post.send(peer, Packet::Goodbye(goodbye));
    }
}
