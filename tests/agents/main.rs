//! The computer players, and the landing odds that they go by.

mod legality;
mod odds;
mod shark;
mod strength;
mod support;
