//! Pictures of a game: its sprites, maps and models, as the definitions in force make them look.
//!
//! ```
//! use hapi_defs::picture::{FileKind, Pictures, PreviewOptions};
//! use hapi_defs::{Definitions, vfs::Vfs};
//!
//! # let game_folder = hapi_testkit::demo();
//! let vfs = Vfs::mount(game_folder)?;
//! let (game, pictures) = (Definitions::load(&vfs, &())?, Pictures::new(&vfs));
//! let map = pictures.map(pictures.find_in_game("Twin Shores", FileKind::Map)?);
//! let mut png = Vec::new();
//! let preview = map.preview(&game, &PreviewOptions::default(), &mut png)?;
//! println!("{} features", preview.drawn);
//! # Ok::<(), hapi_defs::Error>(())
//! ```

mod advice;
mod art;
mod description;
mod dump;
mod fault;
mod input;
mod library;
mod lint;
mod map;
mod model;
mod preview;
mod remark;
#[cfg(feature = "serde")]
mod sarif;
mod save;
mod sprites;

pub use hapi_formats::draw::{AnimationFormat, Rect, View};
pub use hapi_formats::{Image, Palette};

pub use self::art::Still;
pub use self::description::{FeatureCount, MapDescription, Placement, Placements, SchemaSummary};
pub use self::fault::{Fault, MAX_FILE_SIZE};
pub use self::input::{FileKind, Input};
pub use self::library::Pictures;
pub use self::lint::Lint;
pub use self::map::Map;
pub use self::model::{ModelDescription, ModelFile, PieceSummary, TextureSource};
pub use self::preview::{Preview, PreviewOptions};
pub use self::remark::{Level, Remark};
pub use self::save::save;
pub use self::sprites::{SequenceList, SequenceSummary, Sprites};
