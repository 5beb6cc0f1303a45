//! Routes joining, taking a seat and leaving.

use super::Host;
use crate::connections::{Admission, Application, Origin};
use crate::outbox::PeerId;
use crate::worlds::Party;
use cub3d_protocol::limits::MAX_SEATS;
use cub3d_protocol::{DisconnectReason, Hash, Packet, ServerMessage, UserInfo};

impl Host {
    pub(super) fn tend_newcomer(&mut self, peer: PeerId) {
        let Some((key, origin)) = self.identify(peer) else { return };
        let is_awaited = self.worlds.former_party(key, None).is_some();
        match self.connections.judge(peer, is_awaited, self.now) {
            Some(Admission::Disconnect(peer, reason)) => self.disconnect(peer, reason),
            Some(Admission::Admit(application)) => {
                let admitted = self.admit(peer, (key, origin), application);
                admitted.unwrap_or_else(|reason| self.disconnect(peer, reason));
            }
            None => {}
        }
    }

    fn admit(
        &mut self,
        peer: PeerId,
        (key, origin): (Hash, Origin),
        application: Application,
    ) -> Result<(), DisconnectReason> {
        // A ban may have come while the peer waited.
        self.check_welcome(key, origin)?;
        let former = self.worlds.former_party(key, application.resumes);
        if let Some(former) = former {
            // A client can give its link up before the server does.
            self.disconnect(
                former,
                DisconnectReason::accidental("came back on another connection"),
            );
            self.worlds.resume(former, peer);
        } else if self.is_draining {
            return Err(DisconnectReason::deliberate("the server is shutting down"));
        } else if self.make_vacancy(origin) {
            self.worlds.admit(peer, key, &self.settings).map_err(DisconnectReason::deliberate)?;
            self.go_to_saved_map(peer, &application.seats);
        } else {
            return Err(DisconnectReason::deliberate("the server is full"));
        }
        self.outbox.subscribe(peer, origin);
        if origin != Origin::Bot {
            self.roster.introduce(peer, &mut self.outbox);
        }
        self.referee.introduce(peer, &mut self.outbox);
        self.outbox.tell(peer, &ServerMessage::Agenda(self.agenda()));
        self.votes.introduce(peer, &mut self.outbox);
        self.offer.introduce(peer, &mut self.outbox);
        if origin == Origin::Bot {
            self.worlds.of(peer).set_bot(peer);
        }
        let greeting = self.settings.greeting.lines().filter(|_| former.is_none());
        greeting.for_each(|line| self.outbox.notify(peer, line));
        self.seat_party(peer, origin, &application.seats);
        self.announce_arrivals();
        application.early.into_iter().for_each(|packet| self.receive(peer, packet));
        Ok(())
    }

    /// A party that has come back keeps the seats that it still asks for.
    fn seat_party(&mut self, peer: PeerId, origin: Origin, infos: &[UserInfo]) {
        let unwanted = (0..MAX_SEATS as u8).filter(|seat| infos.iter().all(|it| it.seat != *seat));
        unwanted.for_each(|seat| self.remove_seat(peer, seat));
        for info in infos {
            let Some(player) = self.player_in(peer, info.seat) else {
                self.add_seat(peer, info);
                continue;
            };
            self.outbox.tell(peer, &ServerMessage::Seated { seat: info.seat, player });
            self.restyle(peer, info);
            self.teams.note_arrival(player, self.now);
            tracing::info!(player = self.roster.profile(player).name, %origin, "came back");
        }
    }

    pub(super) fn add_seat(&mut self, peer: PeerId, info: &UserInfo) {
        let seat = info.seat;
        let (None, Some(origin)) = (self.player_in(peer, seat), self.connections.origin(peer))
        else {
            return;
        };
        if !self.make_vacancy(origin) {
            let reason = "the server is full".to_owned();
            return self.outbox.tell(peer, &ServerMessage::SeatRefused { seat, reason });
        }
        let player = self.roster.add(info, self.team_for_a_newcomer());
        self.teams.note_arrival(player, self.now);
        tracing::info!(player = self.roster.profile(player).name, %origin, "joined");
        self.outbox.tell(peer, &ServerMessage::Seated { seat, player });
        let watching = self.worlds.party(peer).and_then(Party::watching);
        let is_bot = self.worlds.party(peer).is_some_and(Party::is_bot);
        self.worlds.of(peer).add_seat(peer, seat, player);
        self.return_belongings(peer, seat);
        let instance = self.worlds.of(peer);
        instance.spawn(peer, &self.roster);
        let map = instance.map().name().to_owned();
        self.roster.change(player, &mut self.outbox, |it| {
            (it.map, it.watching, it.is_bot) = (map, watching, is_bot)
        });
    }

    /// A new name is shown to everyone, so it would be a way for the muted to speak.
    pub(super) fn restyle(&mut self, peer: PeerId, info: &UserInfo) {
        let Some(player) = self.player_in(peer, info.seat) else { return };
        let name = match self.check_voice(peer) {
            Ok(()) => info.name.clone(),
            Err(_) => self.roster.profile(player).name.clone(),
        };
        self.roster.restyle(player, &UserInfo { name, ..*info }, &mut self.outbox);
    }

    pub(super) fn remove_seat(&mut self, peer: PeerId, seat: u8) {
        if self.player_in(peer, seat).is_some() {
            self.keep_belongings(peer, Some(seat));
        }
        if let Some(player) = self.worlds.of(peer).remove_seat(peer, seat) {
            self.roster.remove(player, &mut self.outbox);
        }
    }

    pub(super) fn has_vacancy(&self) -> bool {
        self.roster.count() < self.settings.max_players.into()
    }

    /// A person takes a bot's place, or else that of whoever has been absent longest. Otherwise
    /// one client could fill the server by connecting and vanishing.
    fn make_vacancy(&mut self, origin: Origin) -> bool {
        if !self.has_vacancy() && origin != Origin::Bot {
            let seated_bots = self.connections.bots().filter(|it| self.worlds.party(*it).is_some());
            match (seated_bots.last(), self.worlds.longest_absent()) {
                (Some(bot), _) => {
                    self.disconnect(bot, DisconnectReason::deliberate("made room for a player"))
                }
                (None, Some((_, absent))) => self.disband(absent),
                (None, None) => {}
            }
        }
        self.has_vacancy()
    }

    /// After an accident, the party waits for its connection to come back.
    pub(super) fn disconnect(&mut self, peer: PeerId, reason: DisconnectReason) {
        let Some(origin) = self.connections.remove(peer) else { return };
        self.outbox.send(peer, Packet::Disconnect(reason.clone()));
        self.offer.forget(peer);
        for player in self.players(peer) {
            tracing::info!(player = self.roster.profile(player).name, reason = reason.text, "left");
        }
        if self.worlds.party(peer).is_none() {
            tracing::info!(%origin, reason = reason.text, "turned away");
            self.refusals += 1;
        } else if reason.accidental {
            self.worlds.of(peer).lose_connection(peer, self.now);
        } else {
            self.disband(peer);
        }
    }

    /// Absent parties go too, so that they have no bodies to come back to.
    pub(super) fn expel(&mut self, is_unwanted: impl Fn(&Party) -> bool, reason: DisconnectReason) {
        let unwanted = self.worlds.parties().filter(|(_, party)| is_unwanted(party));
        for peer in unwanted.map(|(peer, _)| peer).collect::<Vec<_>>() {
            self.disconnect(peer, reason.clone());
            self.disband(peer);
        }
    }

    pub(super) fn disband(&mut self, peer: PeerId) {
        if self.worlds.party(peer).is_some() {
            self.keep_belongings(peer, None);
            let players = self.worlds.remove(peer).players();
            players.for_each(|player| self.roster.remove(player, &mut self.outbox));
        }
    }
}
