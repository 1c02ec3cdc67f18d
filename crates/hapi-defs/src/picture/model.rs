//! A 3DO file: what it is made of, and its picture.

use hapi_formats::Image;
use hapi_formats::draw::Figure;
use hapi_formats::model::{Model, Piece, UNITS_PER_PIXEL};
use hapi_vfs::GamePath;

use super::input::Input;
use super::library::Pictures;
use crate::Result;
use crate::words::{count, excerpt};

/// A model that has been read.
#[derive(Debug)]
pub struct ModelFile<'a> {
    pictures: &'a Pictures,
    input: Input<'a>,
    model: Model,
}

/// The pieces and textures of a model.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct ModelDescription {
    /// The file's path.
    pub file: String,
    /// Depth first, from the root.
    pub pieces: Vec<PieceSummary>,
    /// In the order of their first use.
    pub textures: Vec<TextureSource>,
    /// The numbers in it that are out of range.
    pub warnings: Vec<String>,
}

/// One piece of a model.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct PieceSummary {
    /// The name that scripts know it by.
    pub name: String,
    /// The position of its parent among the pieces.
    pub parent: Option<usize>,
    /// How many pieces there are above it.
    pub depth: usize,
    /// Its x, y and z from its parent, in pixels of a map.
    pub offset: [f64; 3],
    /// How many points it has.
    pub vertices: usize,
    /// How many polygons, lines and points it draws with them.
    pub faces: usize,
}

/// A texture that a model names.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct TextureSource {
    /// Its name.
    pub name: String,
    /// The file that supplies it, unless none does.
    pub file: Option<GamePath>,
    /// That file's archive, or `disk`.
    pub source: Option<String>,
}

impl Pictures {
    /// Reads a 3DO file.
    pub fn model<'a>(&'a self, input: Input<'a>) -> Result<ModelFile<'a>> {
        let model = Model::parse(&input.read()?).map_err(|error| input.blame(error))?;
        Ok(ModelFile { pictures: self, input, model })
    }
}

impl ModelFile<'_> {
    /// Its pieces, and where the game finds its textures.
    pub fn describe(&self) -> ModelDescription {
        let mut pieces: Vec<PieceSummary> = Vec::new();
        for piece in self.model.pieces() {
            pieces.push(PieceSummary {
                name: piece.name.clone(),
                parent: piece.parent,
                depth: piece.parent.map_or(0, |parent| pieces[parent].depth + 1),
                offset: piece.offset.map(|units| f64::from(units) / f64::from(UNITS_PER_PIXEL)),
                vertices: piece.vertices.len(),
                faces: piece.faces.len(),
            });
        }
        let source = |name: &str| {
            let file = self.pictures.texture(name).map(|(_, file)| file);
            let source = file.map(|file| file.source().name().to_owned());
            TextureSource { name: name.to_owned(), file: file.map(|file| file.path()), source }
        };
        ModelDescription {
            file: self.input.to_string(),
            pieces,
            textures: self.model.texture_names().map(source).collect(),
            warnings: self.model.pieces().iter().flat_map(warnings).collect(),
        }
    }

    /// A lit three-quarter view, on a transparent square of `side` pixels.
    pub fn portrait(&self, side: u32) -> Result<Image> {
        let portrait = self.figure().portrait(side, &*self.pictures.palette()?);
        portrait.map_err(|error| self.input.blame(error))
    }

    /// It as the game draws it, from above and at its true size.
    pub fn overhead(&self) -> Result<Image> {
        let palette = self.pictures.palette()?;
        let image = self.figure().sprite(None, &palette).and_then(|sprite| sprite.image(&palette));
        image.map_err(|error| self.input.blame(error))
    }

    pub(super) fn figure(&self) -> Figure {
        Figure::new(&self.model, |name| Some(self.pictures.texture(name)?.0))
    }
}

fn warnings(piece: &Piece) -> impl Iterator<Item = String> {
    let (name, faces) = (excerpt(&piece.name), piece.faces.len());
    let plate = piece.selection_plate.filter(|&plate| plate >= faces && faces > 0).map(|plate| {
        format!(
            "the selection plate of {name} is face {plate}, and it has {}",
            count(faces, "face")
        )
    });
    let stray = piece.faces.iter().filter(|face| !piece.has_corners_of(face)).count();
    let stray = (stray > 0)
        .then(|| format!("{name} has {} with a corner that it lacks", count(stray, "face")));
    plate.into_iter().chain(stray)
}
