//! The conversation with one server: greeting, joining, then one level after another.

use crate::chart::Atlas;
use crate::download::{Download, LoadedLevel};
use crate::roster::Roster;
use crate::{AssetCache, Cue, Game, News, Player, Polls, Stats};
use cub3d_protocol::level::Level;
use cub3d_protocol::limits::{MAX_CHAT_CHARS, MAX_NAME_CHARS};
use cub3d_protocol::snapshot::{Delta, Snapshot};
use cub3d_protocol::{
    ClientMessage, DisconnectReason, EntityId, Hello, Malformed, Motion, Packet, PlayerId, Request,
    Round, ServerMessage, UserInfo, Wanted, plain_text,
};
use cub3d_sim::Input;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone, Debug)]
pub struct Login {
    pub password: String,
    pub seats: Vec<UserInfo>,
}

impl Login {
    /// A login of one seat, with no password.
    pub fn named(name: &str) -> Login {
        let info = UserInfo { seat: 0, name: name.to_owned(), colour: None };
        Login { password: String::new(), seats: vec![info] }
    }
}

/// The content of each of a level's files.
type Files = [Arc<[u8]>];

pub enum Phase<'a> {
    Joining,
    /// Joining again, after losing the connection for this reason.
    Reconnecting(&'a DisconnectReason),
    /// The amounts are in bytes.
    Loading {
        name: &'a str,
        done: u64,
        total: u64,
    },
    Playing(&'a Game),
    Ended(&'a DisconnectReason),
}

enum SessionState {
    Greeting,
    Joining,
    Downloading(Box<Download>),
    /// Waiting for the first snapshot.
    Entering(Box<LoadedLevel>),
    Playing(Box<Game>),
    Ended(DisconnectReason),
}

pub struct Session {
    login: Login,
    assets: AssetCache,
    state: SessionState,
    /// What ended the last connection, if this is not the first.
    lost: Option<DisconnectReason>,
    /// Who it was then.
    resumes: Option<PlayerId>,
    roster: Roster,
    polls: Polls,
    atlas: Atlas,
    /// Both are told to the server again whenever it seats us.
    is_bot: bool,
    keeps_weapon: bool,
    stats: Stats,
    outbox: VecDeque<Packet>,
}

impl Session {
    pub fn new(login: Login, assets: AssetCache) -> Session {
        let mut session = Session {
            login,
            assets,
            state: SessionState::Greeting,
            lost: None,
            resumes: None,
            roster: Roster::default(),
            polls: Polls::default(),
            atlas: Atlas::default(),
            is_bot: false,
            keeps_weapon: false,
            stats: Stats::default(),
            outbox: VecDeque::new(),
        };
        session.greet();
        session
    }

    /// Starts over, for a new link to the same server.
    pub fn rejoin(&mut self, cause: DisconnectReason) {
        self.resumes = self.roster.ours.into_iter().flatten().next().or(self.resumes);
        self.leave_level(SessionState::Greeting);
        self.lost = Some(cause);
        let (ignored, revision) =
            (std::mem::take(&mut self.roster.ignored), self.roster.revision + 1);
        (self.roster, self.polls) =
            (Roster { ignored, revision, ..Roster::default() }, Polls::default());
        self.outbox.clear();
        self.greet();
    }

    /// Asks for a body that an earlier run had, as a reloaded page does. Call it before all else.
    pub fn resume(&mut self, player: PlayerId) {
        self.resumes = Some(player);
        self.outbox.clear();
        self.greet();
    }

    fn greet(&mut self) {
        let Login { password, seats } = self.login.clone();
        self.outbox.push_back(Packet::Reliable(Hello::ours().encode()));
        self.send(ClientMessage::Join { password, seats, resumes: self.resumes });
    }

    /// A replay's frame. The first one starts the game.
    pub(crate) fn show(&mut self, delta: Delta, loaded: impl FnOnce() -> LoadedLevel) {
        match &mut self.state {
            SessionState::Playing(game) => game.show(delta, &self.roster, &mut self.stats),
            _ => self.enter_level(loaded(), delta),
        }
    }

    fn enter_level(&mut self, loaded: LoadedLevel, first: Delta) {
        let game = Game::new(loaded, first, &mut self.atlas, &self.roster, &mut self.stats);
        self.state = SessionState::Playing(Box::new(game));
    }

    fn leave_level(&mut self, next: SessionState) {
        if let SessionState::Playing(game) = std::mem::replace(&mut self.state, next) {
            self.atlas.keep(game.chart);
        }
    }

    /// Forgets all but what has been seen of the level, for a replay's jump in time.
    pub(crate) fn rewind(&mut self) {
        self.leave_level(SessionState::Greeting);
        (self.roster, self.stats) = Default::default();
    }

    pub(crate) fn pose_at(&mut self, moment: f64) {
        if let SessionState::Playing(game) = &mut self.state {
            game.pose_at(moment);
        }
    }

    /// Runs the ticks that are due, asking for each seat's input at each.
    pub fn advance(&mut self, elapsed: Duration, mut input: impl FnMut(&Game, u8) -> Input) {
        self.polls.advance(elapsed);
        if let SessionState::Downloading(download) = &mut self.state {
            match download.ask_cache(&self.assets) {
                Ok(wanted) => self.go_on_downloading(wanted),
                Err(fault) => self.blame_server(fault),
            }
        }
        let (SessionState::Playing(game), false) = (&mut self.state, self.roster.paused) else {
            return;
        };
        let is_truce = self.roster.round.winner.is_some();
        let datagram = game.advance(elapsed, |game, seat| {
            let input = input(game, seat);
            Input { trigger: input.trigger && !is_truce, ..input }
        });
        self.outbox.extend(datagram.map(Packet::Datagram));
    }

    pub fn poll_send(&mut self) -> Option<Packet> {
        self.outbox.pop_front()
    }

    pub fn poll_news(&mut self) -> Option<News> {
        self.roster.news.take_oldest()
    }

    pub fn poll_cue(&mut self) -> Option<Cue> {
        let SessionState::Playing(game) = &mut self.state else { return None };
        game.poll_cue()
    }

    pub fn leave(&mut self) {
        self.end(DisconnectReason::deliberate("left the game"));
    }

    fn end(&mut self, reason: DisconnectReason) {
        self.outbox.push_back(Packet::Disconnect(reason.clone()));
        self.state = SessionState::Ended(reason);
    }

    fn send(&mut self, message: ClientMessage) {
        self.outbox.push_back(Packet::Reliable(message.encode()));
    }

    pub fn phase(&self) -> Phase<'_> {
        match &self.state {
            SessionState::Greeting | SessionState::Joining => {
                self.lost.as_ref().map_or(Phase::Joining, Phase::Reconnecting)
            }
            SessionState::Downloading(download) => Phase::Loading {
                name: &download.offer.name,
                done: download.done_bytes,
                total: download.total_bytes,
            },
            SessionState::Entering(loaded) => {
                Phase::Loading { name: &loaded.level.name, done: 1, total: 1 }
            }
            SessionState::Playing(game) => Phase::Playing(game),
            SessionState::Ended(reason) => Phase::Ended(reason),
        }
    }

    pub fn game(&self) -> Option<&Game> {
        let SessionState::Playing(game) = &self.state else { return None };
        Some(game)
    }

    /// The level and its files, while only the first snapshot is still to come.
    pub fn entering(&self) -> Option<(&Arc<Level>, &Files)> {
        let SessionState::Entering(loaded) = &self.state else { return None };
        Some((&loaded.level, &loaded.files))
    }

    pub fn players(&self) -> &BTreeMap<PlayerId, Player> {
        &self.roster.players
    }

    /// It grows whenever a profile changes, or who is here, or who is ours.
    pub fn roster_revision(&self) -> u64 {
        self.roster.revision
    }

    /// For a server's own bots, which share one list in place of each being told.
    pub fn share_players(&mut self, players: &Arc<BTreeMap<PlayerId, Player>>) {
        if !Arc::ptr_eq(&self.roster.players, players) {
            self.roster.players = players.clone();
            self.roster.revision += 1;
        }
    }

    pub fn player_in(&self, seat: u8) -> Option<PlayerId> {
        *self.roster.ours.get(usize::from(seat))?
    }

    pub fn round(&self) -> Round {
        self.roster.round
    }

    pub fn polls(&self) -> &Polls {
        &self.polls
    }

    pub fn is_paused(&self) -> bool {
        self.roster.paused
    }

    /// Whose view a spectator has. That player's body is among the game's interpolated entities.
    pub fn watching(&self) -> Option<PlayerId> {
        let ours = self.roster.ours.iter().flatten().next()?;
        self.roster.players.get(ours)?.profile.watching
    }

    pub fn stats(&self) -> Stats {
        self.stats
    }

    pub fn receive(&mut self, packet: Packet) {
        let outcome = match (packet, &self.state) {
            (_, SessionState::Ended(_)) => return,
            (Packet::Disconnect(reason), _) => return self.state = SessionState::Ended(reason),
            (Packet::Reliable(bytes), SessionState::Greeting) => self.receive_hello(&bytes),
            (Packet::Reliable(bytes), _) => self.receive_message(&bytes),
            (Packet::Datagram(bytes), _) => self.receive_snapshot(&bytes),
        };
        outcome.unwrap_or_else(|fault| self.blame_server(fault));
    }

    fn blame_server(&mut self, fault: Malformed) {
        self.end(DisconnectReason::deliberate(format!("the server sent a {fault}")));
    }

    fn receive_hello(&mut self, bytes: &[u8]) -> Result<(), Malformed> {
        match Hello::mismatch(&Hello::ours(), &Hello::decode(bytes)?) {
            Some(mismatch) => self.end(DisconnectReason::deliberate(mismatch)),
            None => self.state = SessionState::Joining,
        }
        Ok(())
    }

    pub(crate) fn receive_message(&mut self, bytes: &[u8]) -> Result<(), Malformed> {
        match ServerMessage::decode(bytes)? {
            ServerMessage::Seated { seat, player } => {
                self.roster.ours[usize::from(seat)] = Some(player);
                self.roster.revision += 1;
                if self.is_bot {
                    self.request(Request::PlayAsBot);
                }
                if self.keeps_weapon {
                    self.request(Request::KeepWeapon(true));
                }
            }
            ServerMessage::SeatRefused { seat, reason } => {
                self.login.seats.retain(|info| info.seat != seat);
                self.roster.news.push(News::SeatRefused { seat, reason });
            }
            ServerMessage::Level(offer) => {
                let (download, wanted) = Download::start(offer, &self.assets)?;
                self.leave_level(SessionState::Downloading(Box::new(download)));
                self.go_on_downloading(wanted);
            }
            ServerMessage::Chunk(chunk) => {
                let SessionState::Downloading(download) = &mut self.state else {
                    return Err(Malformed("nothing was asked for"));
                };
                let wanted = download.take(&chunk, &self.assets)?;
                self.send(ClientMessage::ChunkTaken);
                self.go_on_downloading(wanted);
            }
            ServerMessage::Profile(player, profile) => self.roster.describe(player, profile),
            ServerMessage::Tallies(tallies) => self.roster.score(tallies),
            ServerMessage::Left(player) => self.roster.remove(player),
            ServerMessage::Notice(text) => self.roster.news.push(News::Notice(text)),
            ServerMessage::Chat { from, text } => self.roster.hear_chat(from, text),
            ServerMessage::Kills(kills) => {
                kills.into_iter().for_each(|it| self.roster.hear_kill(it))
            }
            ServerMessage::Round(round) => self.roster.round = round,
            ServerMessage::Exit(state) => self.roster.news.push(News::Exit(state)),
            ServerMessage::Paused(paused) => self.roster.paused = paused,
            ServerMessage::TeamChat { from, text } => {
                self.roster.hear_from(from, |from| News::TeamChat { from, text })
            }
            ServerMessage::Reply(text) => self.roster.news.push(News::Reply(text)),
            ServerMessage::MapMessage(text) => self.roster.news.push(News::MapMessage(text)),
            ServerMessage::Marker { from, at } => {
                self.roster.hear_from(from, |from| News::Marker { from, at })
            }
            ServerMessage::Agenda(agenda) => self.polls.agenda = agenda,
            ServerMessage::Vote(vote) => self.polls.hear_vote(vote, &self.roster),
            ServerMessage::NextMaps(maps) => self.polls.hear_next_maps(maps),
        }
        Ok(())
    }

    fn go_on_downloading(&mut self, wanted: Option<Wanted>) {
        let SessionState::Downloading(download) = &mut self.state else { return };
        let epoch = download.offer.epoch;
        if let Some(wanted) = wanted {
            self.send(ClientMessage::Fetch { epoch, wanted });
        } else if let Some(loaded) = download.finish() {
            self.state = SessionState::Entering(Box::new(loaded));
            self.send(ClientMessage::Ready(epoch));
        }
    }

    fn receive_snapshot(&mut self, bytes: &[u8]) -> Result<(), Malformed> {
        let first = match &mut self.state {
            SessionState::Playing(game) => {
                return game.receive(bytes, &self.roster, &mut self.stats);
            }
            SessionState::Entering(loaded) => {
                Delta::decode(bytes, &loaded.context(), &Snapshot::default(), std::iter::empty())?
            }
            _ => None,
        };
        if let Some((first, _)) = first
            && let SessionState::Entering(loaded) =
                std::mem::replace(&mut self.state, SessionState::Joining)
        {
            self.enter_level(*loaded, first);
        }
        Ok(())
    }

    pub fn add_seat(&mut self, info: UserInfo) {
        if self.login.seats.iter().all(|taken| taken.seat != info.seat) {
            self.login.seats.push(info.clone());
            self.send(ClientMessage::AddSeat(info));
        }
    }

    /// The last seat cannot be removed.
    pub fn remove_seat(&mut self, seat: u8) {
        if self.login.seats.iter().any(|other| other.seat != seat) {
            self.login.seats.retain(|info| info.seat != seat);
            self.send(ClientMessage::RemoveSeat(seat));
        }
    }

    /// Changes the name or colour of a seat that is taken.
    pub fn restyle(&mut self, mut info: UserInfo) {
        info.name = plain_text(&info.name, MAX_NAME_CHARS);
        if let Some(taken) =
            self.login.seats.iter_mut().find(|it| it.seat == info.seat && **it != info)
        {
            taken.clone_from(&info);
            self.send(ClientMessage::Restyle(info));
        }
    }

    pub fn say(&mut self, seat: u8, text: &str) {
        self.send(ClientMessage::Say { seat, text: plain_text(text, MAX_CHAT_CHARS) });
    }

    pub fn say_to_team(&mut self, seat: u8, text: &str) {
        self.send(ClientMessage::SayToTeam { seat, text: plain_text(text, MAX_CHAT_CHARS) });
    }

    /// The names of the players whose chat and markers make no news.
    pub fn ignored(&self) -> &BTreeSet<String> {
        &self.roster.ignored
    }

    pub fn set_ignored(&mut self, name: &str, is_ignored: bool) {
        let names = &mut self.roster.ignored;
        _ = if is_ignored { names.insert(name.to_owned()) } else { names.remove(name) };
    }

    pub fn call_vote(&mut self, seat: u8, motion: Motion) {
        self.send(ClientMessage::CallVote { seat, motion });
    }

    /// Says that no person drives these seats. It may be called on every frame.
    pub fn play_as_bot(&mut self) {
        if !std::mem::replace(&mut self.is_bot, true) && self.is_seated() {
            self.request(Request::PlayAsBot);
        }
    }

    /// Spares a bot the work of interpolating any far entity but this. Call it on every frame.
    pub fn focus_on(&mut self, id: Option<EntityId>) {
        if let SessionState::Playing(game) = &mut self.state {
            game.focus_on(id);
        }
    }

    /// Whether a new weapon leaves the one in hand there. It may be called on every frame.
    pub fn set_keeps_weapon(&mut self, keeps: bool) {
        if std::mem::replace(&mut self.keeps_weapon, keeps) != keeps && self.is_seated() {
            self.request(Request::KeepWeapon(keeps));
        }
    }

    fn is_seated(&self) -> bool {
        self.roster.ours.iter().any(Option::is_some)
    }

    pub fn request(&mut self, request: Request) {
        if let Request::ChooseNextMap(place) = request {
            self.polls.chosen_map = Some(place);
        }
        self.send(ClientMessage::Request(request));
    }
}
