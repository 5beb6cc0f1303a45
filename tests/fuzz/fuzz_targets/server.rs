//! No packets, at any point of a conversation, make the server panic, hang or swell.

#![no_main]

use cub3d_network_fuzz::{Pair, Victim};

libfuzzer_sys::fuzz_target!(|steps: Vec<&[u8]>| Pair::abuse(Victim::Server, steps));
