//! The computer players, and the landing odds that they go by.

mod advice;
mod house_rules;
mod legality;
mod master;
mod milking;
mod odds;
mod play;
mod shark;
mod strength;
mod support;
mod trading;
