//! QUIC, set up for a game.
