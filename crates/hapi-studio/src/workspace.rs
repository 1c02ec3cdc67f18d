//! The mod's work folder, and the archive that it packs into.

use std::fmt::Display;
use std::io::Cursor;
use std::path::Path;

use axum::body::Bytes;
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Response};
use hapi_archive::{Filter, Folder, WriteOptions, WriteReport, Writer};
use hapi_vfs::{Source, Vfs};

use crate::download::save_as;
use crate::failure::{Failure, Result};
use crate::routes::ExportDownload;
use crate::site::Site;

/// The work folder as an archive in memory.
#[derive(Clone, Debug)]
pub struct Packed {
    bytes: Bytes,
    pub report: WriteReport,
}

impl Packed {
    /// Packs the very tree that is mounted. It fails rather than leave out what cannot be read.
    pub fn new(vfs: &Vfs, source: &Source) -> Result<Packed> {
        let limits = *vfs.limits();
        // The mount has followed every link, so only another scan shows those that lead outside.
        let mut links = Vec::new();
        let folder = Folder::scan(source.path(), limits, |item| {
            !item.is_hidden()
                && item.ensure_inside(source.path()).map_err(|link| links.push(link)).is_ok()
        });
        if let Some(problem) = folder.map_err(refuse)?.problems().iter().chain(&links).next() {
            return Err(refuse(problem));
        }
        let options = WriteOptions { limits, ..WriteOptions::new(vfs.rules().game.into()) };
        let (mut writer, mut bytes) = (Writer::new(), Vec::new());
        writer.merge(&[source.tree()], &Filter::default()).map_err(refuse)?;
        let report = writer.write(Cursor::new(&mut bytes), &options, &()).map_err(refuse)?;
        Ok(Packed { bytes: bytes.into(), report })
    }
}

/// The source that `folder` is mounted as.
pub fn source<'a>(vfs: &'a Vfs, folder: &Path) -> Result<&'a Source> {
    let source = vfs.sources().iter().find(|source| source.is_added() && source.path() == folder);
    source.ok_or_else(|| refuse(format_args!("{}: not a folder", folder.display())))
}

pub fn download(site: &Site, _: &ExportDownload, _: &HeaderMap) -> Result<Response> {
    let absent =
        || Failure::not_found("There is no mod to export: start with `--workspace FOLDER`.");
    let (folder, snapshot) = site.workspace()?.ok_or_else(absent)?;
    let source = source(&snapshot.vfs, folder)?;
    Ok((save_as(source.name()), snapshot.packed(source)?.bytes).into_response())
}

fn refuse(cause: impl Display) -> Failure {
    Failure::bad_data("The mod cannot be packed", cause)
}
