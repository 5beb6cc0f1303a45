//! Draws the built-in art and synthesises its sound.
