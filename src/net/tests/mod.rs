//! The protocol, with no sockets: `world` is a network in memory, which the rest drive.

mod cheats;
mod door;
mod faulty;
mod files;
mod model;
mod world;
