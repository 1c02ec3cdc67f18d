use hapi_archive::GamePath;

use crate::{File, Origin};

/// One result of [`Vfs::find`](crate::Vfs::find).
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Hit {
    /// The file's path.
    pub virtual_path: GamePath,
    /// Where it comes from.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub origin: Origin,
    /// Its size.
    pub size: u64,
}

impl From<File<'_>> for Hit {
    fn from(file: File<'_>) -> Hit {
        Hit { virtual_path: file.path(), origin: file.source().origin(), size: file.size() }
    }
}
