//! Plays a replay through a session that has no server, so that it is drawn as a live game is.

use crate::download::LoadedLevel;
use crate::interpolation::{blend, is_jump};
use crate::{AssetCache, Eye, Login, Session};
use cub3d_protocol::snapshot::{Change, Delta, EVENT_NUMBERS, NumberedEvent, Sample};
use cub3d_protocol::{Epoch, Event, Malformed, PlayerId, SeatState, ServerMessage};
use cub3d_replay::{Frame, Reader, Remark, ReplayError};
use cub3d_sim::{TICK, Tick};
use std::io::{Read, Seek};
use std::time::Duration;

pub struct Playback {
    reader: Reader,
    session: Session,
    first_tick: Tick,
    /// The moment being shown, in ticks. It lies between these two frames.
    moment: f64,
    earlier: Frame,
    later: Frame,
    /// Whom the viewer asked for, and who is followed for want of them.
    chosen: Option<PlayerId>,
    followed: Option<PlayerId>,
    next_event: u16,
}

impl Playback {
    pub fn new(file: impl Read + Seek + Send + 'static) -> Result<Playback, ReplayError> {
        let mut reader = Reader::new(file)?;
        let first_tick = reader.next_frame()?.ok_or(ReplayError::Empty)?.tick;
        let mut playback = Playback {
            reader,
            session: Session::new(Login::named(""), AssetCache::levels_only()),
            first_tick,
            moment: 0.0,
            earlier: Frame::default(),
            later: Frame::default(),
            chosen: None,
            followed: None,
            next_event: 0,
        };
        playback.seek(Duration::ZERO)?;
        Ok(playback)
    }

    /// The session's first seat is the followed player's.
    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    pub fn position(&self) -> Duration {
        TICK.mul_f64((self.moment - f64::from(self.first_tick.0)).max(0.0))
    }

    pub fn length(&self) -> Duration {
        TICK * (self.reader.last_tick() - self.first_tick).0
    }

    pub fn is_at_end(&self) -> bool {
        self.moment >= self.reader.last_tick().0.into()
    }

    /// Playback stops at the end.
    pub fn advance(&mut self, elapsed: Duration) -> Result<(), ReplayError> {
        self.moment = self.at_most_the_end(self.moment + elapsed.div_duration_f64(TICK));
        while f64::from(self.later.tick.0) < self.moment.round()
            && let Some(frame) = self.reader.next_frame()?
        {
            self.show(frame)?;
        }
        self.session.pose_at(self.moment);
        Ok(())
    }

    /// Nothing that is skipped is heard.
    pub fn seek(&mut self, position: Duration) -> Result<(), ReplayError> {
        let moment = f64::from(self.first_tick.0) + position.div_duration_f64(TICK);
        self.moment = self.at_most_the_end(moment);
        let tick = Tick(self.moment.round() as u32);
        self.reader.rewind_to(tick);
        let mut frame = self.reader.next_frame()?.ok_or(ReplayError::Empty)?;
        while frame.tick < tick
            && let Some(next) = self.reader.next_frame()?
        {
            frame = next;
        }
        (frame.events, frame.remarks) = Default::default();
        self.session.rewind();
        self.later = Frame { seats: frame.seats.clone(), tick: frame.tick, ..Frame::default() };
        self.show(frame)?;
        while self.session.poll_news().is_some() {}
        self.advance(Duration::ZERO)
    }

    pub fn followed(&self) -> Option<PlayerId> {
        self.followed
    }

    /// The players who can be followed now.
    pub fn bodies(&self) -> impl Iterator<Item = PlayerId> {
        self.later.seats.keys().copied()
    }

    /// While that player has no body here, somebody who has one is followed instead.
    pub fn follow(&mut self, player: PlayerId) -> Result<(), ReplayError> {
        self.chosen = Some(player);
        self.seek(self.position())
    }

    /// The followed player's exact place and yaw, which interpolation only approaches.
    pub fn eye(&self) -> Option<Eye> {
        let to = self.later.seats.get(&self.followed?)?;
        let between = self.later.tick - self.earlier.tick;
        let has_walked = |from: &&SeatState| {
            from.entity == to.entity && !is_jump(from.body.position, to.body.position, between)
        };
        let from = self.earlier.seats.get(&self.followed?).filter(has_walked).unwrap_or(to).body;
        let ticks = f64::from(between.0.max(1));
        let share = (self.moment - f64::from(self.earlier.tick.0)) / ticks;
        let (x, y) = blend(from.position, to.body.position, share.clamp(0.0, 1.0));
        let turn = (to.body.yaw - from.yaw).signed_degrees() * share.clamp(0.0, 1.0);
        let speed = from.position.distance(to.body.position).cells() / (ticks * TICK.as_secs_f64());
        Some(Eye { x, y, yaw_degrees: from.yaw.degrees() + turn, speed })
    }

    fn at_most_the_end(&self, moment: f64) -> f64 {
        moment.min(self.reader.last_tick().0.into())
    }

    fn show(&mut self, frame: Frame) -> Result<(), Malformed> {
        self.earlier = std::mem::replace(&mut self.later, frame);
        let wanted = self.chosen.into_iter().chain(self.followed);
        let followed = wanted.chain(self.bodies()).find(|it| self.later.seats.contains_key(it));
        self.followed = followed;
        for message in self.messages() {
            // Messages go in as bytes, so that they are checked as a server's are.
            self.session.receive_message(&message.encode())?;
        }
        let (delta, Reader { mode, level, files, .. }) = (self.delta(), &self.reader);
        self.session.show(delta, || LoadedLevel {
            epoch: Epoch::default(),
            mode: mode.clone(),
            level: level.clone(),
            grid: level.grid(),
            files: files.clone(),
            is_recorded: true,
        });
        Ok(())
    }

    /// What a server would have said between the two frames.
    fn messages(&self) -> Vec<ServerMessage> {
        let (old, new) = (&self.earlier.players, &self.later.players);
        let mut messages = vec![ServerMessage::Round(self.later.round)];
        for (&player, (profile, tally)) in new.iter().filter(|(id, it)| old.get(id) != Some(it)) {
            messages.push(ServerMessage::Profile(player, profile.clone()));
            messages.push(ServerMessage::Tallies(vec![(player, *tally)]));
        }
        messages.extend(self.later.remarks.iter().cloned().filter_map(|remark| match remark {
            Remark::Chat { from, text } => Some(ServerMessage::Chat { from, text }),
            Remark::Kill(kill) => Some(ServerMessage::Kills(vec![kill])),
            Remark::MapMessage { to, text } => {
                (to.is_none() || to == self.followed).then_some(ServerMessage::MapMessage(text))
            }
        }));
        messages.extend(
            old.keys().filter(|it| !new.contains_key(it)).copied().map(ServerMessage::Left),
        );
        messages.extend(self.followed.map(|player| ServerMessage::Seated { seat: 0, player }));
        messages
    }

    fn delta(&mut self) -> Delta {
        let Frame { tick, entities, seats, events, .. } = &self.later;
        let seat = self.followed.map(|player| seats[&player]);
        let (seats, is_complete) = ([seat, None, None, None], true);
        let mut delta = Delta { tick: *tick, seats, is_complete, ..Delta::default() };
        let held = self.session.game().map_or(&[][..], |game| &game.latest().entities);
        let is_gone = |index: &u16| entities.binary_search_by_key(index, |it| it.0.index).is_err();
        delta.changes.extend(held.iter().map(|it| it.id.index).filter(is_gone).map(Change::Left));
        let samples = entities.iter().map(|&(id, it)| Sample::new(id, it, *tick));
        let changed = samples.filter(|new| {
            let old = held.binary_search_by_key(&new.id, |old| old.id);
            !old.is_ok_and(|place| held[place].entity == new.entity)
        });
        let whole = |sample| Change::Sampled { sample, part: None, has_waited: false };
        delta.changes.extend(changed.map(whole));
        delta.changes.sort_by_key(Change::index);
        let is_heard = |event: &&Event| {
            seat.is_some_and(|me| {
                event.source == Some(me.entity) || event.is_heard_at(me.body.position)
            })
        };
        for &event in events.iter().filter(is_heard) {
            delta.events.push(NumberedEvent { number: self.next_event, tick: *tick, event });
            self.next_event = (self.next_event + 1) % EVENT_NUMBERS;
        }
        delta
    }
}
