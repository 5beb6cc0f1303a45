//! `cub3d-server`, run as a host runs it.
//!
//! Whatever listens beyond loopback, broadcasts or looks for a router does so in a `namespace`.

mod administration;
#[cfg(unix)]
mod agones;
mod browsers;
mod config;
mod control;
mod http;
mod kept;
#[cfg(target_os = "linux")]
mod lan;
mod life;
mod meeting;
#[cfg(target_os = "linux")]
mod nat;
mod packs;
#[cfg(unix)]
mod privacy;
mod records;
mod reload;
#[cfg(target_os = "linux")]
mod router;
mod saves;
mod site;
mod support;
mod zips;
