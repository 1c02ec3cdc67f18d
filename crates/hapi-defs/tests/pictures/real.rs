use std::collections::BTreeMap;
use std::io::sink;
use std::process::Command;

use hapi_defs::Error;
use hapi_defs::formats::gaf::GafError;
use hapi_defs::picture::{Fault, Input, Pictures, View};
use hapi_defs::vfs::{File, Vfs};
use hapi_testkit::{TestFolder, real_data};
use rayon::prelude::*;

/// Decodes every pixel of a file, and says what it was.
fn draw(pictures: &Pictures, file: File<'_>) -> hapi_defs::Result<&'static str> {
    let input = Input::Game(file);
    Ok(match file.path().into_lowercase().extension() {
        Some("gaf") => {
            let sprites = pictures.sprites(input)?;
            match sprites.list() {
                Err(Error::Picture { fault: Fault::Gaf(GafError::TrueColour), .. }) => {
                    return Ok("true colour");
                }
                list => list?.sequences.iter().try_for_each(|sequence| {
                    sprites
                        .export(&sequence.number.to_string(), Default::default(), sink())
                        .map(drop)
                })?,
            }
            "sprites"
        }
        Some("tnt") => {
            let map = pictures.map(input);
            map.image(View { crop: None, max_size: 256.try_into().ok() }, sink())?;
            map.minimap().map(|_| "map")?
        }
        Some("3do") if file.size() > 0 => pictures.model(input)?.portrait(16).map(|_| "model")?,
        Some("pcx") if file.size() > 0 => pictures.still(&input).map(|_| "picture")?,
        _ => "other",
    })
}

#[test]
#[ignore = "needs KBOT_REAL_DATA"]
fn every_real_sprite_map_model_and_picture_is_drawn_or_refused_by_name() {
    let folder = TestFolder::new();
    let mut tar = Command::new("tar");
    tar.arg("-xf").arg(real_data().join("assets.tar.xz")).current_dir(&folder);
    assert!(tar.status().unwrap().success());

    let vfs = Vfs::mount(&folder).unwrap();
    let (pictures, files) = (Pictures::new(&vfs), vfs.files().collect::<Vec<_>>());
    let mut tally = BTreeMap::<String, usize>::new();
    for outcome in files.par_iter().map(|&file| draw(&pictures, file)).collect::<Vec<_>>() {
        *tally.entry(outcome.map_or_else(|error| error.to_string(), String::from)).or_default() +=
            1;
    }
    tally.remove("other");
    let expected =
        [("map", 7), ("model", 1930), ("picture", 414), ("sprites", 119), ("true colour", 302)];
    assert_eq!(tally, expected.map(|(kind, count)| (kind.into(), count)).into());
}

#[test]
#[ignore = "needs KBOT_REAL_DATA"]
fn the_built_in_palette_is_the_real_one() {
    let none = Pictures::new(&Vfs::in_memory().mount().unwrap());
    let built_in = none.palette().unwrap();
    let real = none.with_palette(&real_data().join("palettes/PALETTE.PAL")).unwrap();
    assert_eq!(built_in.colours(), real.palette().unwrap().colours());
}
