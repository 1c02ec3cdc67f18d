//! What units, weapons and features look like.

use hapi_formats::Image;
use hapi_formats::draw::{Art, Sprite};
use hapi_formats::pcx::Pcx;
use hapi_vfs::File;

use super::input::Input;
use super::library::Pictures;
use super::model::ModelFile;
use crate::model::filled_file;
use crate::{Category, Definition, Definitions, Kind, Result, Subject};

const JPEG_START: [u8; 3] = [0xFF, 0xD8, 0xFF];

/// A picture file in a form that browsers show.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Still {
    /// `image/png` or `image/jpeg`.
    pub media_type: &'static str,
    /// The file.
    pub bytes: Vec<u8>,
}

impl Pictures {
    /// A PCX file as a PNG, or one of Kingdoms' JPEG files as it is.
    pub fn still(&self, input: &Input<'_>) -> Result<Still> {
        let bytes = input.read()?;
        if bytes.starts_with(&JPEG_START) {
            return Ok(Still { media_type: "image/jpeg", bytes });
        }
        Ok(Still { media_type: "image/png", bytes: decode_pcx(input, &bytes)?.to_png() })
    }

    /// The picture to know a definition by, if it has one. A model is drawn `side` pixels square,
    /// and anything else has its own size.
    ///
    /// That is a unit's build picture or else its model, a feature's model or sprite, a weapon's
    /// model or else the middle of its explosion, or a map's minimap.
    pub fn thumbnail(
        &self,
        game: &Definitions,
        definition: &Definition,
        side: u32,
    ) -> Result<Option<Image>> {
        let portrait =
            || self.model_of(game, definition)?.map(|model| model.portrait(side)).transpose();
        match definition.kind {
            Kind::Units => self.build_picture(definition)?.map_or_else(portrait, |it| Ok(Some(it))),
            Kind::Features if definition.field("object").is_some() => portrait(),
            Kind::Features => self
                .art_named(definition, ["filename", "seqname"])
                .map_or(Ok(None), |art| self.sprite_image(&art)),
            Kind::Weapons => match portrait()? {
                None => self.explosion(definition),
                model => Ok(model),
            },
            Kind::Maps => self.map_of(definition).map(|map| map.minimap()).transpose(),
        }
    }

    /// A unit's picture in `unitpics` or, failing that, the one for its download button.
    pub fn build_picture(&self, unit: &Definition) -> Result<Option<Image>> {
        let profile = &self.vfs().rules().profile;
        match self.file_of(&Subject::new(Category::Picture, &unit.name, profile)).map(Input::Game) {
            Some(file) => decode_pcx(&file, &file.read()?).map(Some),
            None => self.sprite_image(&Subject::art(
                &format!("{}_gadget", unit.name),
                &unit.name,
                profile,
            )),
        }
    }

    /// The model of a unit, a weapon or a feature, unless it names none or that is missing.
    pub fn model_of(
        &self,
        game: &Definitions,
        definition: &Definition,
    ) -> Result<Option<ModelFile<'_>>> {
        let mut named = game.references(definition)?.into_iter().map(|reference| reference.to);
        let file = named.find(|to| to.category == Category::Model).and_then(|to| self.file_of(&to));
        file.map(|file| self.model(file.into())).transpose()
    }

    /// The first frame of the [art](Subject::art) that a definition or a page's button names.
    pub fn sprite_image(&self, art: &Subject) -> Result<Option<Image>> {
        let Some((file, sprite)) = self.sprite(art) else { return Ok(None) };
        sprite.image(&*self.palette()?).map(Some).map_err(|error| Input::Game(file).blame(error))
    }

    /// The middle frame of a weapon's explosion, since the first is only a spark.
    fn explosion(&self, weapon: &Definition) -> Result<Option<Image>> {
        let Some(art) = self.art_named(weapon, ["explosiongaf", "explosionart"]) else {
            return Ok(None);
        };
        let Some(file) = self.file_of(&art) else { return Ok(None) };
        let sprites = self.sprites(file.into())?;
        let sequence = sprites.gaf()?.sequence(art.name());
        let middle = sequence.and_then(|own| own.frames().nth(own.frame_count() / 2)?.ok());
        let palette = self.palette()?;
        let image = middle.map(|frame| Sprite::of(&frame).image(&palette)).transpose();
        image.map_err(|error| sprites.input.blame(error))
    }

    /// How a feature looks on a map, unless its art is missing or damaged.
    pub(super) fn feature_art(&self, feature: &Definition) -> Option<Art> {
        if let Some(name) = feature.value("object") {
            let file =
                self.file_of(&Subject::new(Category::Model, &name, &self.vfs().rules().profile))?;
            return Some(Art::Model(self.model(file.into()).ok()?.figure()));
        }
        let sprite = |name_key, blend_key| {
            let (_, sprite) = self.sprite(&self.art_named(feature, ["filename", name_key])?)?;
            Some(if feature.text.int(blend_key) == 0 { sprite } else { sprite.blended() })
        };
        Some(Art::Sprite {
            body: sprite("seqname", "animtrans")?,
            shadow: sprite("seqnameshad", "shadtrans"),
        })
    }

    fn sprite(&self, art: &Subject) -> Option<(File<'_>, Sprite)> {
        let file = self.file_of(art)?;
        Some((file, self.first_frame(file, art.name(), Sprite::of)?))
    }

    fn file_of(&self, subject: &Subject) -> Option<File<'_>> {
        filled_file(self.vfs(), subject.path.as_ref()?)
    }

    /// The art that two keys of a definition name: a file of sprites, and an entry in it.
    fn art_named(&self, definition: &Definition, keys: [&str; 2]) -> Option<Subject> {
        let [file, entry] = keys.map(|key| definition.value(key).filter(|value| !value.is_empty()));
        Some(Subject::art(&file?, &entry?, &self.vfs().rules().profile))
    }
}

fn decode_pcx(input: &Input<'_>, bytes: &[u8]) -> Result<Image> {
    Pcx::decode(bytes).map(|pcx| pcx.image).map_err(|error| input.blame(error))
}
