//! The raycaster and the HUD.
