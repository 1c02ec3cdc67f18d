//! The archive that the mod's work folder packs into.

use std::io::Cursor;

use axum::body::Bytes;
use hapi_archive::{Filter, WriteOptions, WriteReport, Writer};
use hapi_vfs::{Source, Vfs};

use crate::failure::{Failure, Result};

/// The work folder as an archive in memory.
#[derive(Debug)]
pub struct Packed {
    pub bytes: Bytes,
    pub report: WriteReport,
}

impl Packed {
    pub const REFUSAL: &str = "The mod cannot be packed";

    /// Packs the very tree that is mounted. It fails rather than leave anything out.
    pub fn new(vfs: &Vfs, source: &Source) -> Result<Packed> {
        let refuse = |error: hapi_archive::Error| Failure::caused(Packed::REFUSAL, &error);
        let version = vfs.rules().game.into();
        let options = WriteOptions { limits: *vfs.limits(), ..WriteOptions::new(version) };
        let (mut writer, mut bytes) = (Writer::new(), Vec::new());
        writer.merge(&[source.tree()], &Filter::default()).map_err(refuse)?;
        let report = writer.write(Cursor::new(&mut bytes), &options, &()).map_err(refuse)?;
        Ok(Packed { bytes: bytes.into(), report })
    }
}
