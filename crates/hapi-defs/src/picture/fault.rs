use hapi_formats::PaletteError;
use hapi_formats::draw::DrawError;
use hapi_formats::gaf::GafError;
use hapi_formats::model::ModelError;
use hapi_formats::pcx::PcxError;
use hapi_formats::tnt::TerrainError;

use crate::words::count;

/// The largest sprite, model or picture file that is read whole, in bytes.
pub const MAX_FILE_SIZE: u64 = 256 << 20;

/// Why a file gives no picture. It displays as words that follow the file's name.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// It is nowhere, and no game is mounted.
    #[error("there is no such file, and no game folder to look in")]
    NotOnHost,
    /// It is not in the game either.
    #[error("there is no such file, and the game has no .{0} file of that name")]
    NotFound(&'static str),
    /// A bare name fits these files of the game.
    #[error("the game has several files of that name; name one of {}", .0.join(", "))]
    Ambiguous(Vec<String>),
    /// It is the settings of a map whose terrain is missing.
    #[error("there is no .tnt file of the same name beside it")]
    NoTerrain,
    /// It is a folder, a pipe or a device.
    #[error("it is not a file")]
    NotAFile,
    /// It is past [`MAX_FILE_SIZE`].
    #[error("it is larger than the limit of {} MiB", MAX_FILE_SIZE >> 20)]
    TooLarge,
    /// It is a GAF of Kingdoms, which has many palettes.
    #[error("its palette is not known, since no .pcx file has its name; name a palette for it")]
    UnknownPalette,
    /// The GAF has no such sequence.
    #[error("it has no sequence {wanted:?}; it has {}{}", count(*total, "sequence"), if *total > 0 { ", numbered from 0" } else { "" })]
    NoSuchSequence {
        /// The number or the name that was asked for.
        wanted: String,
        /// How many there are.
        total: usize,
    },
    /// The map has no such schema.
    #[error("the map has no schema {wanted}; it has {}{}", count(*total, "schema"), if *total > 0 { ", numbered from 0" } else { "" })]
    NoSuchSchema {
        /// The number that was asked for.
        wanted: usize,
        /// How many there are.
        total: usize,
    },
    /// It is not a palette.
    #[error(transparent)]
    Palette(#[from] PaletteError),
    /// It is not a PCX picture.
    #[error(transparent)]
    Pcx(#[from] PcxError),
    /// It is not a GAF.
    #[error(transparent)]
    Gaf(#[from] GafError),
    /// It is not a model.
    #[error(transparent)]
    Model(#[from] ModelError),
    /// It is not terrain.
    #[error(transparent)]
    Terrain(#[from] TerrainError),
    /// It is sound, but cannot be drawn.
    #[error(transparent)]
    Draw(#[from] DrawError),
}
