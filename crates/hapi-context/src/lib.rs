//! What kbot's front ends share.

mod advice;

pub use advice::{Typed, remedy_of, spell};
