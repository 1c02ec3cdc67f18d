//! The files that the benchmark's game is built from: real ones where there are any.

use std::collections::BTreeSet;
use std::io::Cursor;
use std::path::PathBuf;

use anyhow::Result;
use hapi_archive::Folder;
use hapi_formats::gaf::Gaf;
use hapi_formats::model::Model;
use hapi_formats::tdf::Document;
use hapi_formats::tnt::Layout;

use crate::fixtures::{File, base, maps};

/// Different files of one kind. There is at least one.
pub struct Pool(Vec<Vec<u8>>);

impl Pool {
    /// Its files in turn, over and over.
    pub fn nth(&self, index: usize) -> &[u8] {
        &self.0[index % self.0.len()]
    }

    pub fn files(&self) -> &[Vec<u8>] {
        &self.0
    }
}

pub struct Stock {
    pub units: Pool,
    pub models: Pool,
    pub scripts: Pool,
    pub pictures: Pool,
    pub sounds: Pool,
    pub textures: Pool,
    pub terrains: Pool,
}

impl Stock {
    /// The files of each kind in `folders` that load. Where they have none, the demo's stand in.
    pub fn gather<'a>(folders: impl Iterator<Item = &'a PathBuf>) -> Result<Stock> {
        let mut real: Vec<File> = Vec::new();
        for folder in folders {
            for file in Folder::open(folder)?.tree().files() {
                real.push((file.path().as_str().to_ascii_lowercase(), file.read()?));
            }
        }
        let mut demo = base::files();
        demo.extend([maps::TWIN_SHORES, maps::BIRCH_ATOLL].iter().flat_map(maps::Map::files));

        let pool = |folder: &str, extension: &str, loads: fn(&[u8]) -> bool| {
            let pick = |files: &[File]| -> Vec<Vec<u8>> {
                let mut seen = BTreeSet::new();
                (files.iter())
                    .filter(|(path, _)| path.contains(folder) && path.ends_with(extension))
                    .filter(|(_, bytes)| !bytes.is_empty() && loads(bytes) && seen.insert(bytes))
                    .map(|(_, bytes)| bytes.clone())
                    .collect()
            };
            Pool(Some(pick(&real)).filter(|found| !found.is_empty()).unwrap_or_else(|| pick(&demo)))
        };
        Ok(Stock {
            units: pool("units/", ".fbi", |bytes| {
                Document::parse(bytes).is_ok_and(|document| {
                    document.flaws().is_empty() && document.root().section("UNITINFO").is_some()
                })
            }),
            models: pool("objects3d/", ".3do", |bytes| Model::parse(bytes).is_ok()),
            scripts: pool("", ".cob", |_| true),
            pictures: pool("unitpics/", ".pcx", |_| true),
            sounds: pool("sounds/", ".wav", |_| true),
            textures: pool("textures/", ".gaf", |bytes| Gaf::parse(bytes).is_ok()),
            terrains: pool("maps/", ".tnt", |bytes| Layout::read(Cursor::new(bytes)).is_ok()),
        })
    }
}
