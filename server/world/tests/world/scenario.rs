//! A world on a map drawn in the test, with a player on each spawn.

use cub3d_cub::{Options, Source};
pub use cub3d_protocol::{
    Activity, Cheat, Entity, EntityId, EventKind, Figure, Pickup, PlayerId, SeatState,
};
pub use cub3d_sim::{Angle, Body, Cell, Door, DoorId, Fixed, Input, ItemId, Point, Tick, Ticks};
pub use cub3d_world::{Command, Difficulty, Outcome, Ruleset, Setup, World, modes};

pub const COOP: Ruleset = modes::coop::RULESET;
pub const DEATHMATCH: Ruleset = modes::deathmatch::RULESET;
pub const TEAMS: Ruleset = modes::teams::RULESET;
pub const CTF: Ruleset = modes::ctf::RULESET;
pub const SURVIVAL: Ruleset = modes::survival::RULESET;

pub const P1: PlayerId = PlayerId(0);
pub const P2: PlayerId = PlayerId(1);
pub const P3: PlayerId = PlayerId(2);

pub const STAND: Input = Input {
    forward: 0,
    strafe: 0,
    turn: Angle(0),
    sprint: false,
    trigger: false,
    action: false,
    drop: false,
    select: None,
};
pub const WALK: Input = Input { forward: Input::FULL, ..STAND };
pub const SPRINT: Input = Input { sprint: true, ..WALK };
pub const FIRE: Input = Input { trigger: true, ..STAND };
pub const ACTION: Input = Input { action: true, ..STAND };
pub const DROP: Input = Input { drop: true, ..STAND };

/// What every map has, unless it sets the same key. Tests do not depend on how the kit is tuned.
/// `P` is a pistol, `K` a knife, `D` a door, `g` glass, `c` a crate, `t` a dummy and `e` an enemy.
const KEYS: &str = "
    AMMO 20, 0_INVENTORY P, 1_INVENTORY K,
    P_TYPE WEAPON, P_DAMAGE 30, P_AMMO_USAGE 1, P_USE_DELAY 0.2,
    K_TYPE WEAPON, K_DAMAGE 25, K_RANGE 1,
    D_TYPE DOOR, D_DIRECTION EAST, D_TARGETABLE TRUE, D_DOOR_SPRITE NULL,
    g_TYPE WALL, g_ULTRA_MEGA_TRANSPARENT TRUE, c_TYPE BILLBOARD,
    t_TYPE CHARACTER, t_TARGETABLE TRUE,
    e_TYPE CHARACTER, e_TARGETABLE TRUE, e_CONTROLLER ENEMY, e_0_INVENTORY G,
    G_TYPE WEAPON, G_DAMAGE 1, G_USE_DELAY 0.5";

/// `keys` are separated by commas, and the rows of `grid` by whitespace.
pub fn setup(mode: Ruleset, keys: &str, grid: &str) -> Setup {
    let lines =
        |keys: &'_ str| -> Vec<String> { keys.split(',').map(|line| line.trim().into()).collect() };
    let mut text = lines(keys);
    for line in lines(KEYS) {
        if !text.iter().any(|own| own.split(' ').next() == line.split(' ').next()) {
            text.push(line);
        }
    }
    text.extend(grid.split_whitespace().map(String::from));
    setup_of(mode, &Source::Text { name: "inline.cub".into(), text: text.join("\n") })
}

pub fn setup_of(mode: Ruleset, source: &Source) -> Setup {
    let mut report = cub3d_cub::load(source, &Options { goal: mode.goal, ..Options::default() });
    let map = report.map.take().unwrap_or_else(|| panic!("{report}"));
    Setup {
        level: map.level.into(),
        spawns: map.spawns,
        placements: map.placements,
        wiring: map.wiring,
        ruleset: mode,
        difficulty: Difficulty::Normal,
        seed: 1,
    }
}

/// `rows` with a wall all round.
pub fn walled(rows: &str) -> String {
    let wall = "1".repeat(rows.split_whitespace().next().unwrap().len() + 2);
    let rows: String = rows.split_whitespace().map(|row| format!("1{row}1 ")).collect();
    format!("{wall} {rows} {wall}")
}

pub fn floor(cells: usize) -> String {
    "0".repeat(cells)
}

pub struct Scenario {
    pub world: World,
    /// All so far, with the tick of each.
    pub events: Vec<(u32, EventKind)>,
    pub outcomes: Vec<Outcome>,
}

impl Scenario {
    /// In co-op. The rows get a wall all round, so the first cell drawn is at (1, 1).
    pub fn new(keys: &str, rows: &str) -> Scenario {
        Scenario::in_mode(COOP, keys, rows)
    }

    /// Teams alternate.
    pub fn in_mode(mode: Ruleset, keys: &str, rows: &str) -> Scenario {
        Scenario::of(setup(mode, keys, &walled(rows)))
    }

    pub fn of(setup: Setup) -> Scenario {
        let spawns = setup.spawns.clone();
        let mut world = World::new(setup);
        for (number, spawn) in (0..).zip(spawns) {
            let body = Body { position: spawn.cell.centre(), yaw: spawn.yaw };
            assert!(world.join(PlayerId(number), Some(number as u8 % 2), None));
            assert!(world.place(PlayerId(number), body));
        }
        Scenario { world, events: Vec::new(), outcomes: Vec::new() }
    }

    pub fn command(&mut self, commands: &[Command]) {
        self.world.tick(commands);
        let now = self.now();
        self.events.extend(self.world.events().iter().map(|event| (now, event.what)));
        self.outcomes.extend(self.world.outcomes());
    }

    /// One tick, on links with no delay.
    pub fn tick(&mut self, inputs: &[(PlayerId, Input)]) {
        let tick = Tick(self.now() + 1);
        let command = |&(player, input)| Command { player, input, tick, view_tick: tick };
        self.command(&inputs.iter().map(command).collect::<Vec<_>>());
    }

    pub fn press(&mut self, player: PlayerId, input: Input) {
        self.tick(&[(player, input)]);
    }

    pub fn hold(&mut self, player: PlayerId, input: Input, ticks: u32) {
        (0..ticks).for_each(|_| self.press(player, input));
    }

    pub fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.tick(&[]));
    }

    /// Whether it came true in time.
    pub fn run_until(&mut self, ticks: u32, is_done: impl Fn(&Scenario) -> bool) -> bool {
        (0..ticks).any(|_| {
            self.run(1);
            is_done(self)
        })
    }

    pub fn put(&mut self, player: PlayerId, x: f64, y: f64, degrees: f64) {
        let body = Body { position: Point::from_cells(x, y), yaw: Angle::from_degrees(degrees) };
        assert!(self.world.place(player, body), "no room at {x}, {y}");
    }

    pub fn now(&self) -> u32 {
        self.world.now().0
    }

    pub fn seat(&self, player: PlayerId) -> SeatState {
        self.world.seat(player).unwrap()
    }

    pub fn health(&self, player: PlayerId) -> u32 {
        self.seat(player).health
    }

    pub fn x(&self, player: PlayerId) -> f64 {
        self.seat(player).body.position.x.cells()
    }

    /// The symbols of the slots, with a dash for each gap.
    pub fn inventory(&self, player: PlayerId) -> String {
        let symbol = |slot: Option<_>| slot.map_or("-", |it| &self.world.level().item(it).symbol);
        let slots: String = self.seat(player).hands.slots.into_iter().map(symbol).collect();
        slots.trim_end_matches('-').into()
    }

    pub fn item(&self, symbol: char) -> ItemId {
        ItemId(
            self.world
                .level()
                .items
                .iter()
                .position(|it| it.symbol == String::from(symbol))
                .unwrap() as u8,
        )
    }

    /// In reading order.
    pub fn monsters(&self) -> Vec<Figure> {
        let monster = |(_, entity)| match entity {
            Entity::Character(figure) if figure.player.is_none() => Some(figure),
            _ => None,
        };
        self.world.entities().filter_map(monster).collect()
    }

    pub fn monster(&self) -> Figure {
        self.monsters()[0]
    }

    /// From the first monster to the first player.
    pub fn range(&self) -> f64 {
        self.monster().body.position.distance(self.seat(P1).body.position).cells()
    }

    pub fn activity(&self, player: PlayerId) -> Activity {
        match self.world.entity(self.seat(player).entity) {
            Some(Entity::Character(figure)) => figure.activity,
            other => panic!("a player's body is {other:?}"),
        }
    }

    pub fn drops(&self) -> Vec<Pickup> {
        let pickup = |(_, entity)| if let Entity::Drop(it) = entity { Some(it) } else { None };
        self.world.entities().filter_map(pickup).collect()
    }

    /// The first.
    pub fn door(&self) -> Door {
        match self.world.entity(DoorId(0).into()) {
            Some(Entity::Door(door)) => door,
            other => panic!("the first entity is {other:?}"),
        }
    }

    /// In ticks of its travel.
    pub fn gap(&self) -> u32 {
        self.door().gap(self.world.grid().door_timing(DoorId(0)), self.world.now()).0
    }

    /// Whether the door or the mechanism in this cell is open, opening or on.
    pub fn is_on(&self, x: i32, y: i32) -> bool {
        let grid = self.world.grid();
        let id = grid.door_at(Cell::new(x, y)).expect("the cell has a state");
        let Some(Entity::Door(door)) = self.world.entity(id.into()) else { unreachable!() };
        door.is_clear(grid.door_timing(id), self.world.now())
    }

    /// For whom each message so far was.
    pub fn messages(&self) -> Vec<Option<PlayerId>> {
        let reader =
            |it: &Outcome| if let Outcome::Message { to, .. } = it { Some(*to) } else { None };
        self.outcomes.iter().filter_map(reader).collect()
    }

    pub fn living(&self) -> usize {
        self.monsters().iter().filter(|it| it.activity != Activity::Dead).count()
    }

    /// The game once it has been saved to text, and loaded in another world of the same map.
    pub fn reloaded_in(&self, mut fresh: Scenario) -> Scenario {
        let text = serde_json::to_string(&self.world.save()).unwrap();
        assert!(fresh.world.load(&serde_json::from_str(&text).unwrap()));
        fresh
    }

    pub fn ticks_of(&self, is_wanted: impl Fn(EventKind) -> bool) -> Vec<u32> {
        self.events.iter().filter(|(_, it)| is_wanted(*it)).map(|(tick, _)| *tick).collect()
    }

    pub fn uses_of(&self, symbol: char) -> Vec<u32> {
        self.ticks_of(|it| it == EventKind::Used(self.item(symbol)))
    }
}

/// The ticks at which events of this pattern happened.
macro_rules! when {
    ($game:expr, $pattern:pat) => {
        $game.ticks_of(|what| matches!(what, $pattern))
    };
}
pub(crate) use when;

pub const NEVER: [u32; 0] = [];

#[track_caller]
pub fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}
