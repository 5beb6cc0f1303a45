//! A server and its players, moved on a tick at a time. Dropping it shuts them all down.

use crate::home::Home;
use crate::plan::unindented;
use crate::quic::Quic;
use crate::simulated::Simulated;
use crate::wire::{Driver, Wire};
use cub3d_bot::{Brain, Skill};
use cub3d_core::{AssetCache, Cue, Game, Interpolated, Login, News, Phase, Session};
use cub3d_host::Host;
use cub3d_protocol::{DisconnectReason, Entity, Packet, PlayerId, SeatState};
use cub3d_server::{Crew, ReplayFolder};
use cub3d_sim::{Angle, Body, Input, Point, TICKS_PER_SECOND};
use cub3d_transport::{Faults, Identity, Proxy, QuicLink};
use cub3d_world::World;
use std::any::Any;
use std::cell::{Cell, RefCell};
use std::path::Path;
use std::rc::Rc;
use tempfile::TempDir;

/// In ticks. It is far more than anything takes, so only a fault reaches it.
const PATIENCE: u32 = 120 * TICKS_PER_SECOND;

/// One connection, which may have several seats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Player(usize);

pub struct Arena {
    wire: Box<dyn Wire>,
    drivers: Vec<Driver>,
    /// Those of automated players, one for each seat.
    brains: Vec<(Player, Rc<RefCell<[Brain; 4]>>)>,
    identities: Vec<Identity>,
    owner: Identity,
    folder: TempDir,
    faults: Faults,
    seed: u64,
}

/// Joining and driving.
impl Arena {
    pub(crate) fn new(
        wire: Box<dyn Wire>,
        folder: TempDir,
        owner: Identity,
        faults: Faults,
        seed: u64,
    ) -> Arena {
        let (drivers, brains, identities) = Default::default();
        Arena { wire, drivers, brains, identities, owner, folder, faults, seed }
    }

    /// Returns once the player is in the world.
    pub fn join(&mut self, name: &str) -> Player {
        let player = self.connect(Login::named(name), AssetCache::levels_only());
        self.until_playing(player)
    }

    /// As the player whose own server this is.
    pub fn join_as_owner(&mut self, name: &str) -> Player {
        let player =
            self.connect_as(self.owner.clone(), Login::named(name), AssetCache::levels_only());
        self.until_playing(player)
    }

    /// Bots join together.
    pub fn bots(&mut self, count: usize) -> Vec<Player> {
        let bots: Vec<_> = (0..count)
            .map(|_| self.connect(Login::named("Bot"), AssetCache::levels_only()))
            .collect();
        bots.iter().for_each(|bot| self.automate(*bot));
        bots.into_iter().map(|bot| self.until_playing(bot)).collect()
    }

    /// Starts to join, and does not wait.
    pub fn connect(&mut self, login: Login, assets: AssetCache) -> Player {
        self.connect_as(Identity::throwaway(), login, assets)
    }

    /// Another program on the same machine, with the same key.
    pub fn join_again(&mut self, player: Player, name: &str) -> Player {
        let again = self.connect_as(
            self.identities[player.0].clone(),
            Login::named(name),
            AssetCache::levels_only(),
        );
        self.until_playing(again)
    }

    pub fn connect_as(&mut self, identity: Identity, login: Login, assets: AssetCache) -> Player {
        self.wire.connect(&identity, login, assets, self.faults);
        self.identities.push(identity);
        self.drivers.push(Box::new(|_, _| Input::default()));
        Player(self.drivers.len() - 1)
    }

    pub fn drive(&mut self, player: Player, driver: impl FnMut(&Game, u8) -> Input + 'static) {
        self.drivers[player.0] = Box::new(driver);
    }

    pub fn automate(&mut self, player: Player) {
        let brains = [0, 1, 2, 3]
            .map(|seat| Brain::new(Skill::Normal, self.seed << 16 | (4 * player.0 + seat) as u64));
        let brains = Rc::new(RefCell::new(brains));
        self.brains.push((player, brains.clone()));
        self.drive(player, move |game, seat| {
            brains.borrow_mut()[usize::from(seat)].think(game, seat)
        });
    }

    pub fn hold(&mut self, player: Player, input: Input) {
        self.drive(player, move |_, _| input);
    }

    /// The first seat gives this input for so many ticks. Returns once the server has run them.
    pub fn act(&mut self, player: Player, input: Input, ticks: usize) {
        let given = Rc::new(Cell::new(0));
        let count = given.clone();
        self.drive(player, move |_, seat| {
            match seat == 0 && count.replace(count.get() + 1) < ticks {
                true => input,
                false => Input::default(),
            }
        });
        self.until("the inputs are confirmed", |arena| {
            arena
                .session(player)
                .game()
                .is_some_and(|game| given.get() >= ticks + game.unconfirmed())
        });
    }

    /// Moves the body on the server, and waits for its player to learn of that.
    pub fn place(&mut self, player: Player, x: f64, y: f64, yaw: Angle) {
        let (id, body) = (self.id(player), Body { position: Point::from_cells(x, y), yaw });
        assert!(
            self.in_world(player, move |world| world.place(id, body)),
            "no body fits at {x}, {y}"
        );
        self.until("the player has been placed", |arena| arena.me(player).body == body);
    }

    pub fn set_faults(&mut self, player: Player, faults: Faults) {
        self.wire.set_faults(player.0, faults);
    }

    pub fn save(&self, name: &str, text: &str) {
        std::fs::write(self.folder().join(name), unindented(text)).unwrap();
    }
}

/// Waiting.
impl Arena {
    pub fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            for (player, brains) in &self.brains {
                for (seat, brain) in (0..).zip(brains.borrow_mut().iter_mut()) {
                    brain.confer(self.wire.session_mut(player.0), seat);
                }
            }
            self.wire.step(&mut self.drivers);
        }
    }

    /// Returns the ticks that it took.
    #[track_caller]
    pub fn until(&mut self, what: &str, mut holds: impl FnMut(&mut Arena) -> bool) -> u32 {
        for ticks in 0..PATIENCE {
            if holds(self) {
                return ticks;
            }
            self.run(1);
        }
        panic!("with seed {}, it never came true that {what}", self.seed);
    }

    #[track_caller]
    pub fn until_playing(&mut self, player: Player) -> Player {
        self.until("the player is in the world", |arena| match arena.session(player).phase() {
            Phase::Ended(reason) => {
                panic!("with seed {}, a player was dropped: {reason}", arena.seed)
            }
            phase => {
                matches!(phase, Phase::Playing(_)) && arena.session(player).player_in(0).is_some()
            }
        });
        player
    }

    #[track_caller]
    pub fn until_in(&mut self, player: Player, map: &str) {
        self.until(&format!("the player is in {map}"), |arena| {
            arena.session(player).game().is_some_and(|game| game.level().name == map)
        });
    }

    #[track_caller]
    pub fn until_mode(&mut self, player: Player, mode: &str, map: &str) {
        self.until(&format!("the player plays {mode} in {map}"), |arena| {
            let game = arena.session(player).game();
            game.is_some_and(|game| game.mode().name == mode && game.level().name == map)
        });
    }

    /// Returns the reason.
    #[track_caller]
    pub fn until_ended(&mut self, player: Player) -> String {
        let ending = |arena: &Arena| match arena.session(player).phase() {
            Phase::Ended(reason) => Some(reason.text.clone()),
            _ => None,
        };
        self.until("the connection has ended", |arena| ending(arena).is_some());
        ending(self).unwrap()
    }

    /// Returns the next notice.
    #[track_caller]
    pub fn until_notified(&mut self, player: Player) -> String {
        self.until_news(player, |news| match news {
            News::Notice(text) | News::SeatRefused { reason: text, .. } => Some(text),
            _ => None,
        })
    }

    /// Returns the next line of an answer to a command in chat.
    #[track_caller]
    pub fn until_replied(&mut self, player: Player) -> String {
        self.until_news(player, |news| if let News::Reply(line) = news { Some(line) } else { None })
    }

    /// Types a line in chat, and returns the replies and notices that come within a second.
    pub fn type_in_chat(&mut self, player: Player, line: &str) -> Vec<String> {
        while self.session_mut(player).poll_news().is_some() {}
        self.session_mut(player).say(0, line);
        self.run(TICKS_PER_SECOND);
        let news = std::iter::from_fn(|| self.session_mut(player).poll_news());
        let lines = news.filter_map(|news| match news {
            News::Reply(line) | News::Notice(line) => Some(line),
            _ => None,
        });
        lines.collect()
    }

    /// Skips news until `pick` finds something in it.
    #[track_caller]
    pub fn until_news<T>(&mut self, player: Player, pick: impl Fn(News) -> Option<T>) -> T {
        let mut found = None;
        self.until("the news has come", |arena| {
            found = std::iter::from_fn(|| arena.session_mut(player).poll_news()).find_map(&pick);
            found.is_some()
        });
        found.unwrap()
    }
}

/// Looking.
impl Arena {
    pub fn session(&self, player: Player) -> &Session {
        self.wire.session(player.0)
    }

    pub fn session_mut(&mut self, player: Player) -> &mut Session {
        self.wire.session_mut(player.0)
    }

    #[track_caller]
    pub fn game(&self, player: Player) -> &Game {
        self.session(player).game().expect("the player is in a world")
    }

    /// The first seat, as the server last described it.
    #[track_caller]
    pub fn me(&self, player: Player) -> SeatState {
        self.game(player).latest().seats[0].expect("the first seat is taken")
    }

    #[track_caller]
    pub fn id(&self, player: Player) -> PlayerId {
        self.session(player).player_in(0).expect("the first seat is taken")
    }

    /// As `viewer` would draw that player now.
    pub fn interpolated(&self, viewer: Player, of: PlayerId) -> Option<Interpolated> {
        let is_them = |seen: &Interpolated| matches!(seen.entity, Entity::Character(it) if it.player == Some(of));
        self.session(viewer).game()?.interpolated_entities().find(is_them)
    }

    /// The names on the player's scoreboard.
    pub fn names(&self, player: Player) -> Vec<&str> {
        self.session(player).players().values().map(|it| it.profile.name.as_str()).collect()
    }

    /// Those since the last call.
    pub fn cues(&mut self, player: Player) -> Vec<Cue> {
        std::iter::from_fn(|| self.session_mut(player).poll_cue()).collect()
    }

    pub fn with_host<T: Send + 'static>(
        &mut self,
        errand: impl FnOnce(&mut Host) -> T + Send + 'static,
    ) -> T {
        let (answer, awaited) = std::sync::mpsc::channel();
        self.wire.with_host(Box::new(move |host| _ = answer.send(errand(host))));
        awaited.recv().unwrap()
    }

    /// Has every tick of a simulated host run on so many threads.
    pub fn spread_over(&mut self, threads: usize) {
        let crew = std::num::NonZeroUsize::new(threads).and_then(Crew::start);
        self.with_host(|host| host.set_workers(crew));
    }

    /// A line typed at the server's console.
    pub fn command(&mut self, line: &str) -> Result<String, String> {
        let line = line.to_owned();
        self.with_host(move |host| host.command(&line))
    }

    pub fn in_world<T: Send + 'static>(
        &mut self,
        player: Player,
        errand: impl FnOnce(&mut World) -> T + Send + 'static,
    ) -> T {
        let id = self.id(player);
        self.with_host(move |host| host.with_world_of(id, errand)).expect("the player has a body")
    }

    pub fn identity(&self, player: Player) -> Identity {
        self.identities[player.0].clone()
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }
}

/// What only one kind of link can do.
impl Arena {
    fn backend<W: Wire>(&mut self) -> &mut W {
        (&mut *self.wire as &mut dyn Any)
            .downcast_mut()
            .expect("the arena has another kind of link")
    }

    /// Both sides give the link up, and the client dials again.
    pub fn cut(&mut self, player: Player) {
        self.backend::<Simulated>().cut(player.0, true);
    }

    /// The same, while the server still believes in the old link.
    pub fn redial(&mut self, player: Player) {
        self.backend::<Simulated>().cut(player.0, false);
    }

    /// At 0 the program is frozen.
    pub fn set_clock_rate(&mut self, player: Player, rate: f64) {
        self.backend::<Simulated>().ends[player.0].clock_rate = rate;
    }

    /// Makes the player a cheat: each packet that it sends is replaced by these.
    pub fn tamper(&mut self, player: Player, tamper: impl FnMut(Packet) -> Vec<Packet> + 'static) {
        self.backend::<Simulated>().ends[player.0].tamper = Box::new(tamper);
    }

    pub fn replay_folder(&mut self) -> &mut ReplayFolder {
        self.backend::<Simulated>().replay_folder.as_mut().expect("the host was told to record")
    }

    pub fn proxy(&mut self, player: Player) -> &Proxy {
        match (&*self.wire as &dyn Any).is::<Home>() {
            true => &self.backend::<Home>().clients[player.0].1,
            false => &self.backend::<Quic>().clients[player.0].1,
        }
    }

    /// A QUIC link with no session on it.
    pub fn bare_link(&mut self) -> QuicLink {
        let quic = self.backend::<Quic>();
        quic.runtime.block_on(quic.dialer(quic.address, &Identity::throwaway()).dial()).unwrap()
    }

    #[track_caller]
    pub fn until_hung_up(&mut self, link: &mut QuicLink) -> DisconnectReason {
        let mut last = None;
        self.until("the server has hung up", |_| {
            last = std::iter::from_fn(|| link.poll()).last();
            matches!(last, Some(Packet::Disconnect(_)))
        });
        let Some(Packet::Disconnect(reason)) = last else { unreachable!() };
        reason
    }

    pub fn stop_server(&mut self) {
        self.backend::<Quic>().server = None;
    }
}
