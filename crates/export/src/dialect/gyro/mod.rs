//! A graph in the terms of Gyro's Azure provider.

mod cluster;
mod export;
mod resolver;

pub use export::{Configuration, configuration};
