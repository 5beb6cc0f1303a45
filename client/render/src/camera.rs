//! Where a view is seen from, and how the world falls on its pixels.

/// A view wider than this sees more to the sides, instead of less above and below.
const WIDEST_FIXED_ASPECT: f64 = 4.0 / 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// In cells.
    pub x: f64,
    pub y: f64,
    /// Clockwise on the map from east.
    pub yaw_degrees: f64,
    /// Across a view of 4:3 or narrower.
    pub fov_degrees: f64,
    /// The viewer's place among the scene's figures. Nobody sees their own.
    pub own_figure: Option<usize>,
}

impl Camera {
    /// With the usual 66° view, and no figure of its own.
    pub fn new(x: f64, y: f64, yaw_degrees: f64) -> Camera {
        Camera { x, y, yaw_degrees, fov_degrees: 66.0, own_figure: None }
    }
}

/// A camera fitted to a view. *Depth* is distance along the line of sight, not from the eye,
/// which keeps straight walls straight.
#[derive(Clone, Copy)]
pub struct Projection {
    pub eye: [f64; 2],
    pub forward: [f64; 2],
    pub right: [f64; 2],
    /// The pixels that one cell spans at a depth of 1, across and up alike.
    pub focal: f64,
    pub width: usize,
    pub height: usize,
}

impl Projection {
    pub fn new(camera: &Camera, width: usize, height: usize) -> Projection {
        let (sin, cos) = camera.yaw_degrees.to_radians().sin_cos();
        let across = (width as f64).min(height as f64 * WIDEST_FIXED_ASPECT);
        let focal = across / 2.0 / (camera.fov_degrees / 2.0).to_radians().tan();
        let eye = [camera.x, camera.y];
        Projection { eye, forward: [cos, sin], right: [-sin, cos], focal, width, height }
    }

    /// How far right of the line of sight a column's ray is, at a depth of 1.
    pub fn slope(&self, column: usize) -> f64 {
        (column as f64 + 0.5 - self.width as f64 / 2.0) / self.focal
    }

    /// The way that a column's ray goes for each unit of depth.
    pub fn ray(&self, column: usize) -> [f64; 2] {
        let slope = self.slope(column);
        [self.forward[0] + self.right[0] * slope, self.forward[1] + self.right[1] * slope]
    }

    /// A point's depth, and how far right of the line of sight it is.
    pub fn locate(&self, x: f64, y: f64) -> (f64, f64) {
        let along = |axis: [f64; 2]| (x - self.eye[0]) * axis[0] + (y - self.eye[1]) * axis[1];
        (along(self.forward), along(self.right))
    }

    /// How far a row's middle is below the horizon, in half pixels. The row crosses every wall
    /// that is more pixels tall than this.
    pub fn below_horizon(&self, row: usize) -> i32 {
        2 * row as i32 + 1 - self.height as i32
    }
}
