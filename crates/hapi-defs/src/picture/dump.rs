//! Every frame of a GAF file, as files for a folder.

use std::io;

use foldhash::HashSet;
use hapi_archive::{Extraction, GamePath};
use hapi_formats::Palette;
use hapi_formats::draw::{Animation, AnimationFormat, DrawError, MAX_PIXELS, Sprite};
use hapi_formats::gaf::Storage;
use rayon::prelude::*;

use super::sprites::{Sprites, seconds};
use crate::{Name, Result};

const TABLE: &str = "frames.csv";
const COLUMNS: &str =
    "frame,width,height,origin_x,origin_y,transparency,duration_ticks,duration_sec,storage,blend\n";

/// The names and the bytes of the files in one folder.
type Files = Vec<(String, Vec<u8>)>;

impl Sprites<'_> {
    /// A folder for each sequence, with a PNG for each frame, `animated.png` and `frames.csv`.
    ///
    /// A sequence that cannot be drawn is a failure in the extraction's report.
    pub fn dump(&self) -> Result<Extraction<'static>> {
        let (gaf, palette) = (self.gaf()?, self.pictures.palette_of(&self.input)?);
        let animations: Vec<_> = gaf.sequences().map(Animation::new).collect();
        if animations.iter().flatten().map(Animation::effort).sum::<u64>() > MAX_PIXELS {
            return Err(self.input.blame(DrawError::TooManyPixels));
        }
        let draw = |animation| match animation {
            Ok(animation) => files_of(&animation, &palette),
            Err(DrawError::NoFrames(_)) => Ok(vec![(TABLE.into(), COLUMNS.into())]),
            Err(error) => Err(error),
        };
        let drawn: Vec<_> = animations.into_par_iter().map(draw).collect();

        let (mut extraction, mut taken) = (Extraction::new(), HashSet::default());
        for (number, (sequence, files)) in gaf.sequences().zip(drawn).enumerate() {
            let mut folder = plain_name(&sequence.name());
            while folder.is_empty() || !taken.insert(Name(folder.clone())) {
                folder += &format!("_{number}");
            }
            match files {
                Ok(files) => files.into_iter().for_each(|(name, bytes)| {
                    extraction.add_bytes(&GamePath::new(&folder).join(name), bytes);
                }),
                Err(error) => {
                    let cause = format!("{}: sequence {number} is left out: {error}", self.input);
                    extraction.add_failure(io::Error::other(cause).into());
                }
            }
        }
        Ok(extraction)
    }
}

/// A sequence's name, with `_` for each character that could have a meaning in a path.
fn plain_name(name: &str) -> String {
    name.trim()
        .replace(|letter: char| !letter.is_ascii_alphanumeric() && !" -".contains(letter), "_")
}

fn files_of(animation: &Animation<'_>, palette: &Palette) -> Result<Files, DrawError> {
    let (mut files, mut table) = (Files::new(), String::from(COLUMNS));
    for (number, (frame, ticks)) in animation.frames().enumerate() {
        let sprite = Sprite::of(&frame);
        files.push((format!("{number}.png"), sprite.image(palette)?.to_png()));
        let storage = match frame.storage {
            Storage::Raw => "raw",
            Storage::RunLength => "run-length",
            Storage::Layered => "layered",
        };
        let (area, key, seconds) = (sprite.area(), frame.key, seconds(ticks.into()));
        let blend = u8::from(frame.blend || frame.layers().iter().any(|layer| layer.blend));
        table += &format!("{number},{},{},{},{},", area.width, area.height, -area.x, -area.y);
        table += &format!("{key},{ticks},{seconds:.3},{storage},{blend}\n");
    }
    let mut animated = Vec::new();
    animation.write(AnimationFormat::Png, palette, &mut animated)?;
    files.extend([("animated.png".into(), animated), (TABLE.into(), table.into())]);
    Ok(files)
}
