//! The computer players, and the landing odds that they go by.

mod odds;
