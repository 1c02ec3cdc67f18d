//! The mod's work folder, and the archive that it packs into.

use std::path::Path;

use axum::http::HeaderMap;
use axum::response::{IntoResponse, Response};
use hapi_archive::{Filter, Folder, Game, Version, WriteOptions, Writer};
use hapi_vfs::{Source, Vfs};

use crate::download::save_as;
use crate::failure::{Failure, Result};
use crate::routes::ExportDownload;
use crate::site::Site;

const REFUSAL: &str = "The mod cannot be packed";

pub struct Mod<'a> {
    /// The folder as the preflight mounted it.
    pub source: &'a Source,
    vfs: &'a Vfs,
}

impl<'a> Mod<'a> {
    /// Finds `folder` among the additions of `vfs`.
    pub fn find(vfs: &'a Vfs, folder: &Path) -> Result<Mod<'a>> {
        let source =
            vfs.sources().iter().find(|source| source.is_added() && source.path() == folder);
        let gone =
            || Failure::bad_data(REFUSAL, format_args!("{}: not a folder", folder.display()));
        Ok(Mod { source: source.ok_or_else(gone)?, vfs })
    }

    /// The plan of the archive. It fails rather than leave out what could not be read.
    pub fn writer(&self) -> Result<Writer<'a>> {
        let refuse = |error: &hapi_archive::Error| Failure::bad_data(REFUSAL, error);
        let folder = Folder::scan(self.source.path(), *self.vfs.limits(), |item| !item.is_hidden());
        if let Some(problem) = folder.map_err(|error| refuse(&error))?.problems().first() {
            return Err(refuse(problem));
        }
        let mut writer = Writer::new();
        writer.merge(&[self.source.tree()], &Filter::default()).map_err(|error| refuse(&error))?;
        Ok(writer)
    }

    fn pack(&self) -> Result<Vec<u8>> {
        let version = match self.vfs.rules().game {
            Game::TotalAnnihilation => Version::V1,
            Game::Kingdoms => Version::V2,
        };
        let options = WriteOptions { limits: *self.vfs.limits(), ..WriteOptions::new(version) };
        self.writer()?.to_vec(&options).map_err(|error| Failure::bad_data(REFUSAL, error))
    }
}

pub fn download(site: &Site, _: &ExportDownload, _: &HeaderMap) -> Result<Response> {
    let absent =
        || Failure::not_found("There is no mod to export: start with `--workspace FOLDER`.");
    let (folder, snapshot) = site.workspace()?.ok_or_else(absent)?;
    let work = Mod::find(&snapshot.vfs, folder)?;
    Ok((save_as(work.source.name()), work.pack()?).into_response())
}
