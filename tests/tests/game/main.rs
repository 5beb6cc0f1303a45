//! The whole game: a host, its clients and the link between them.

#![allow(clippy::print_stdout, reason = "the tests print what they measure")]

mod administration;
mod bad_link;
mod bots;
mod campaign;
mod chaos;
mod company;
mod crowds;
mod downloads;
mod editing;
mod elevators;
mod fairness;
mod height;
// Its virtual time needs a loopback that delivers a packet before the call to send it returns.
#[cfg(target_os = "linux")]
mod home;
mod hostile;
mod interruptions;
mod joining;
mod logic;
mod mechanics;
mod moving;
mod objectives;
mod outages;
mod perception;
mod playing;
mod prediction;
mod replays;
mod rounds;
mod saves;
mod seats;
mod shipped;
mod spectating;
mod teams;
mod votes;

const ROOM: &str = "
    1111111111
    1E000000W1
    1000000001
    1000000001
    1E000000W1
    1111111111";
