//! What the benchmarks share.

pub mod assets;
