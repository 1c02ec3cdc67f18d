//! A map's terrain with its settings, and the pictures that need no definitions.

use std::io::Write;

use hapi_formats::draw::{Scene, View};
use hapi_formats::tnt::{Layout, Minimap, Terrain, TerrainError};
use hapi_formats::{Image, ota};

use super::input::{Input, Stream};
use super::library::Pictures;
use crate::tdf::{Document, Section};
use crate::{Definition, Result};

/// A map. Each method reads as little of it as it can.
#[derive(Clone, Debug)]
pub struct Map<'a> {
    pub(super) pictures: &'a Pictures,
    pub(super) terrain: Input<'a>,
    pub(super) settings: Option<Input<'a>>,
}

impl Pictures {
    /// The map of a terrain file, with the `.ota` that is beside it.
    pub fn map<'a>(&'a self, terrain: Input<'a>) -> Map<'a> {
        Map { pictures: self, settings: terrain.beside(self.vfs(), "ota"), terrain }
    }

    /// The map of a definition, unless its terrain is missing.
    pub fn map_of(&self, definition: &Definition) -> Option<Map<'_>> {
        let settings = Input::Game(self.vfs().get(&definition.file)?);
        let terrain = settings.beside(self.vfs(), "tnt")?;
        Some(Map { pictures: self, terrain, settings: Some(settings) })
    }
}

impl<'a> Map<'a> {
    /// The same terrain with another `.ota`.
    #[must_use]
    pub fn with_settings(self, settings: Input<'a>) -> Map<'a> {
        Map { settings: Some(settings), ..self }
    }

    /// Writes its bare ground as a PNG, and returns the width and height of that.
    pub fn image(&self, view: View, out: impl Write) -> Result<(u32, u32)> {
        let (terrain, palette) = (self.read(Terrain::read)?, self.pictures.palette()?);
        let written = Scene::new(&terrain, &palette, view).and_then(|scene| scene.write_png(out));
        written.map_err(|error| self.terrain.blame(error))
    }

    /// One grey pixel for each cell. `normalize` stretches the heights from black to white.
    pub fn heightmap(&self, normalize: bool) -> Result<Image> {
        Ok(self.read(Layout::read)?.heightmap(normalize))
    }

    /// The minimap that it stores or, as in the game, one that is sampled from its tiles.
    pub fn minimap(&self) -> Result<Image> {
        let minimap = match self.read(Minimap::read)? {
            Some(stored) => stored,
            None => Minimap::sampled(&self.read(Terrain::read)?),
        };
        Ok(minimap.image(&*self.pictures.palette()?))
    }

    pub(super) fn read<T>(
        &self,
        read: impl FnOnce(Box<dyn Stream + 'a>) -> Result<T, TerrainError>,
    ) -> Result<T> {
        read(self.terrain.open()?).map_err(|error| self.terrain.blame(error))
    }

    pub(super) fn read_settings(&self) -> Result<Settings> {
        let bytes = self.settings.as_ref().map(Input::read).transpose()?;
        Ok(Settings(bytes.map(Document::from_vec)))
    }
}

/// As much of a map's `.ota` as can be parsed, if it has one.
pub(super) struct Settings(Option<Document<'static>>);

impl Settings {
    pub fn header(&self) -> Option<Section<'_>> {
        self.0.as_ref()?.root().section(ota::HEADER)
    }

    pub fn schemas(&self) -> Vec<ota::Schema<'_>> {
        self.header().map(ota::schemas).unwrap_or_default()
    }

    pub fn fault(&self) -> Option<String> {
        match self.0.as_ref()?.error() {
            Some(error) => Some(error.to_string()),
            None => self.header().is_none().then(|| format!("it has no [{}]", ota::HEADER)),
        }
    }
}
