//! Where a bot's side needs it: at a flag, by a fallen team-mate, or with its leader.

use crate::company::{Company, Sighting, sightings};
use cub3d_core::Game;
use cub3d_protocol::{Flag, FlagState, Objective, PlayerId, Sides};
use cub3d_sim::{Fixed, Point};

/// How far a bot strays from what it guards, or from whom it follows.
const GUARD_RADIUS: Fixed = Fixed::from_cells(4.0);
const FOLLOW_RADIUS: Fixed = Fixed::from_cells(3.5);
/// It stands no nearer than this, so that it is not in the way.
const PERSONAL_SPACE: Fixed = Fixed::from_cells(1.2);
/// How far it goes for a fallen team-mate, or out of its way for its own flag.
const ERRAND_RADIUS: Fixed = Fixed::from_cells(16.0);
/// One bot in this many defends, if its team has two others.
const BOTS_TO_A_DEFENDER: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Duty {
    /// To get to this very cell, shooting on the way.
    Reach(Point),
    /// To stay within so much of a place, and fight there.
    Keep(Point, Fixed),
}

impl Duty {
    pub fn of(company: &Company, game: &Game, here: Point) -> Option<Duty> {
        let scene = || Scene { company, here, players: sightings(game).collect() };
        match company.objective {
            Objective::Flags(flags) => {
                let team = usize::from(company.team?);
                Some(scene().play_for_flags(flags[team], flags[1 - team]))
            }
            _ if game.mode().sides != Sides::Together => None,
            objective => {
                let (scene, is_siege) = (scene(), objective != Objective::None);
                scene.revive().or(scene.follow()).or(scene.hold_together().filter(|_| is_siege))
            }
        }
    }

    /// Whether it comes before a fight.
    pub fn is_pressing(self, here: Point) -> bool {
        match self {
            Duty::Reach(_) => true,
            Duty::Keep(place, radius) => here.distance(place) > radius + radius,
        }
    }

    pub fn is_met_at(self, at: Point, game: &Game) -> bool {
        match self {
            Duty::Reach(place) => at.cell() == place.cell(),
            Duty::Keep(place, radius) => {
                (PERSONAL_SPACE..=radius).contains(&at.distance(place))
                    && game.terrain().has_line_of_sight(at, place)
            }
        }
    }
}

struct Scene<'a> {
    company: &'a Company,
    here: Point,
    players: Vec<Sighting>,
}

impl Scene<'_> {
    fn play_for_flags(&self, ours: Flag, theirs: Flag) -> Duty {
        let (company, rank) = (self.company, self.company.rank());
        let is_defender = (rank + company.people.len()) % BOTS_TO_A_DEFENDER == 2;
        let is_carrier = company.me.is_some_and(|me| theirs.state == FlagState::Carried(me));
        // A thief who is out of sight is on the way home, or waits there.
        let hunt = |thief| Duty::Reach(self.position_of(thief).unwrap_or(theirs.base));
        let is_near = |at: Point| self.here.distance(at) <= ERRAND_RADIUS;
        let is_alone = company.bots.is_empty() && company.people.is_empty();
        match (ours.state, theirs.state) {
            (FlagState::Dropped(at), _) if is_defender || is_alone || is_near(at) => {
                Duty::Reach(at)
            }
            (FlagState::Home, _) if is_carrier => Duty::Reach(ours.base),
            (FlagState::Carried(thief), _) if is_alone && is_carrier => hunt(thief),
            _ if is_carrier => Duty::Keep(ours.base, PERSONAL_SPACE + Fixed::ONE),
            (_, FlagState::Dropped(at)) if !is_defender || is_near(at) => Duty::Reach(at),
            (FlagState::Carried(thief), FlagState::Carried(_)) => hunt(thief),
            (FlagState::Carried(thief), _) if is_defender => hunt(thief),
            _ if is_defender => Duty::Keep(ours.base, GUARD_RADIUS),
            (_, FlagState::Carried(mate)) => {
                Duty::Keep(self.position_of(mate).unwrap_or(ours.base), FOLLOW_RADIUS)
            }
            _ => Duty::Reach(theirs.base),
        }
    }

    /// Each of the fallen is left to the nearest bot.
    fn revive(&self) -> Option<Duty> {
        let fallen = self.players.iter().filter(|it| !it.is_alive && self.company.has(it.player));
        let is_ours_to_help = |at: &Point| {
            let distance = self.here.distance(*at);
            let mut bots = self.standing(&self.company.bots);
            distance <= ERRAND_RADIUS && bots.all(|bot| bot.at.distance(*at) >= distance)
        };
        self.nearest(fallen.map(|it| it.at).filter(is_ours_to_help)).map(Duty::Reach)
    }

    fn follow(&self) -> Option<Duty> {
        let people = self.players.iter().filter(|it| self.company.people.contains(&it.player));
        Some(Duty::Keep(self.nearest(people.map(|it| it.at))?, FOLLOW_RADIUS))
    }

    /// With no person to follow, the first bot that stands leads the others.
    fn hold_together(&self) -> Option<Duty> {
        let seniors = &self.company.bots[..self.company.rank()];
        let leader = self.standing(seniors).min_by_key(|it| it.player)?;
        Some(Duty::Keep(leader.at, GUARD_RADIUS))
    }

    fn standing(&self, among: &[PlayerId]) -> impl Iterator<Item = &Sighting> {
        self.players.iter().filter(|it| it.is_alive && among.binary_search(&it.player).is_ok())
    }

    fn position_of(&self, player: PlayerId) -> Option<Point> {
        self.players.iter().find(|it| it.player == player).map(|it| it.at)
    }

    fn nearest(&self, places: impl Iterator<Item = Point>) -> Option<Point> {
        places.min_by_key(|at| self.here.distance(*at))
    }
}
