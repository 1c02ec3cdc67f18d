//! What the tests of the other crates share. Everything here panics on failure.

pub mod assets;
mod folder;
pub mod fuzz;
mod kbot;
mod members;
pub mod raw;
mod sample;

use std::path::{Path, PathBuf};

pub use folder::{TestFolder, pack};
pub use kbot::{Kbot, Run};
pub use members::RealMember;
pub use sample::{Random, seeded};

/// The demo game folder.
pub fn demo() -> PathBuf {
    workspace().join("fixtures/demo")
}

/// The folder of third-party data that ignored tests read, from `KBOT_REAL_DATA`.
pub fn real_data() -> PathBuf {
    std::env::var_os("KBOT_REAL_DATA").expect("KBOT_REAL_DATA names the folder of real data").into()
}

fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("the workspace")
}
