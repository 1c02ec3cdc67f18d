//! The bodies of the fuzz targets. Each takes any bytes, and panics if a promise is broken.
//!
//! Each also says how far its input got, so that a test can prove that the decoders are reached.

mod archive;
mod codec;
mod defs;
mod mutate;
mod pictures;

use std::collections::BTreeSet;
use std::fs;

pub use archive::{open_damaged, v1, v2};
pub use codec::{assert_agrees_with_the_ring, assert_lz77_keeps_the_rules, encode, lz77, sqsh};
pub use defs::tdf;
pub use mutate::mutant;
pub use pictures::{gaf, model, pcx, tnt};

/// Names for where the reading of an input ended. What is read whole is `"sound"`.
pub type Outcomes = BTreeSet<&'static str>;

/// The committed inputs of a target, in the order of their names.
pub fn seeds(target: &str) -> Vec<Vec<u8>> {
    let folder = fs::read_dir(crate::workspace().join("fuzz/seeds").join(target));
    let paths: BTreeSet<_> =
        folder.expect("a folder of seeds").map(|entry| entry.expect("an entry").path()).collect();
    paths.iter().map(|path| fs::read(path).expect("a readable seed")).collect()
}
