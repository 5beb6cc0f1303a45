//! How loud a sound is in each ear.

/// In cells: a sound is at its full volume within the first, and silent beyond the second.
const NEAR: f64 = 2.0;
const FAR: f64 = 32.0;
/// Each such distance past `NEAR` weakens a sound: to a half, then to a third, and so on.
const ROLL_OFF: f64 = 8.0;
/// What the far ear loses of a sound from one side. All of it would sound like a broken earphone.
const DEEPEST_PAN: f64 = 0.8;

/// A seat's ears.
#[derive(Clone, Copy, Debug)]
pub struct Listener {
    pub x: f64,
    pub y: f64,
    pub yaw_degrees: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    /// Music, and what a seat's own player does.
    Everywhere,
    /// In cells.
    At(f64, f64),
}

/// Left and right, from 0 to 1, as the nearest listener hears it.
pub(super) fn gains(place: Place, listeners: &[Listener]) -> [f32; 2] {
    let Place::At(x, y) = place else { return [1.0; 2] };
    let heard = listeners.iter().map(|ears| ((x - ears.x).hypot(y - ears.y), ears));
    let Some((distance, ears)) = heard.min_by(|a, b| a.0.total_cmp(&b.0)) else { return [0.0; 2] };

    let beyond = (distance - NEAR).max(0.0);
    let loudness = (1.0 - beyond / (FAR - NEAR)).max(0.0) / (1.0 + beyond / ROLL_OFF);
    let (sin, cos) = ears.yaw_degrees.to_radians().sin_cos();
    // Within a cell it moves to the middle, so that walking over it does not flip the sides.
    let rightward = ((y - ears.y) * cos - (x - ears.x) * sin) / distance.max(1.0);
    [rightward, -rightward].map(|away| (loudness * (1.0 - DEEPEST_PAN * away.max(0.0))) as f32)
}
