use std::io::{Cursor, sink};
use std::sync::{Arc, LazyLock};

use hapi_archive::decode_text;
use hapi_formats::Palette;
use hapi_formats::draw::{
    self, Animation, AnimationFormat, Art, DrawError, Feature, Figure, Rect, Scene, Sprite,
    Texture, View,
};
use hapi_formats::gaf::Gaf;
use hapi_formats::model::{Model, ModelError};
use hapi_formats::pcx::{Pcx, PcxError};
use hapi_formats::tnt::{self, Minimap, Terrain, TerrainError};

use super::Outcomes;
use crate::assets::{self, Pixels};
use crate::raw::word_at;

/// Larger pictures are allowed, but would leave time for few inputs.
const MOST_PIXELS: u64 = 1 << 14;

static PALETTE: LazyLock<Palette> = LazyLock::new(Palette::built_in);

/// A GAF file. A sequence that passes its check has to give every one of its frames.
pub fn gaf(file: &[u8]) -> Outcomes {
    let Ok(gaf) = Gaf::parse(file) else { return ["table"].into() };
    let outcome = |sequence| match Animation::new(sequence) {
        Err(DrawError::Gaf(error)) => {
            assert_eq!(sequence.validate(), Err(error));
            "frame"
        }
        Ok(animation) if animation.pixels() <= MOST_PIXELS => {
            assert_eq!(sequence.validate(), Ok(()));
            let mut png = Vec::new();
            animation.write(AnimationFormat::Png, &PALETTE, &mut png).expect("a PNG");
            assert_eq!(Pixels::frames(&png).len(), sequence.frame_count());
            animation.write(AnimationFormat::Gif, &PALETTE, sink()).expect("a GIF");
            animation.frames().for_each(|(frame, _)| drop(Texture::of(&frame)));
            "sound"
        }
        _ => "not drawn",
    };
    gaf.sequences().take(8).map(outcome).collect()
}

/// A 3DO file, drawn in each way.
pub fn model(file: &[u8]) -> Outcomes {
    let parsed = Model::parse(file);
    let textures = parsed.clone().map(|model| model.texture_names().map(String::from).collect());
    assert_eq!(Model::textures_in(file), textures);
    let model = match parsed {
        Ok(model) => model,
        Err(ModelError::CutShort(_)) => return ["cut short"].into(),
        Err(ModelError::NotAModel) => return ["not a model"].into(),
        Err(_) => return ["other"].into(),
    };
    for (number, piece) in model.pieces().iter().enumerate() {
        assert!(piece.parent.is_none_or(|parent| parent < number));
    }
    let texture = Arc::new(with_small_frame(Texture::of));
    let figure = Figure::new(&model, |name| (name.len() % 2 == 0).then(|| texture.clone()));
    assert_eq!(figure.portrait(8, &PALETTE).expect("a portrait").size(), (8, 8));
    let points =
        model.pieces().iter().flat_map(|piece| piece.vertices.iter().chain([&piece.offset]));
    if points.flatten().all(|units| units.unsigned_abs() < 64 << 16) {
        drop((figure.sprite(Some(2), &PALETTE), figure.shadow()));
    }
    ["sound"].into()
}

/// A PCX file, as a picture and as a palette.
pub fn pcx(file: &[u8]) -> Outcomes {
    assert_eq!(Palette::from_pcx(file).is_ok(), file.len() >= 768);
    assert_eq!(Palette::from_pal(file).is_ok(), file.len() >= 1024);
    [match Pcx::decode(file) {
        Ok(Pcx { image, .. }) => {
            if Rect::of_size(image.size()).pixels() <= MOST_PIXELS {
                assert!(Pixels::of(&image.to_png()).rgba.into_iter().eq(image.pixels()));
            }
            "sound"
        }
        Err(PcxError::TooLarge) => "limit",
        Err(_) => "damaged",
    }]
    .into()
}

/// A terrain file. Its names are compared with a reading by plain slicing, and then it is drawn.
pub fn tnt(file: &[u8]) -> Outcomes {
    let names = tnt::feature_names(Cursor::new(file)).ok();
    assert_eq!(names, sliced_names(file));
    let minimap = Minimap::read(Cursor::new(file));
    [match Terrain::read(Cursor::new(file)) {
        Ok(terrain) => {
            assert_eq!(names.as_deref(), Some(terrain.layout().feature_names()));
            drop(minimap.expect("a readable minimap").map(|minimap| minimap.image(&PALETTE)));
            draw_map(&terrain);
            "sound"
        }
        Err(TerrainError::CutShort(_)) => "cut short",
        Err(TerrainError::TooManyFeatures(_) | TerrainError::TooLarge(..)) => "limit",
        Err(TerrainError::UnknownTile { .. } | TerrainError::UnknownFeature { .. }) => {
            "unknown number"
        }
        Err(_) => "other",
    }]
    .into()
}

fn draw_map(terrain: &Terrain) {
    let layout = terrain.layout();
    drop(layout.heightmap(true));
    let kind = |number| {
        let mut feature = Feature::default();
        feature.footprint = (number % 3, number % 4);
        feature
    };
    let kinds: Vec<Feature> = (0..layout.feature_names().len() as u32).map(kind).collect();
    let placed = draw::place(layout, &kinds, &[]).expect("a small map");
    let art = |kind| {
        (kind % 2 == 0).then(|| Art::Sprite { body: with_small_frame(Sprite::of), shadow: None })
    };
    let crop = Rect { x: 5, y: 3, width: 70, height: 40 };
    for view in [
        View { crop: Some(crop), max_size: None },
        View { crop: None, max_size: 9.try_into().ok() },
    ] {
        let (Ok(mut scene), mut png) = (Scene::new(terrain, &PALETTE, view), Vec::new()) else {
            return assert_eq!(layout.tile_numbers().len(), 0);
        };
        scene.add_features(&kinds, &placed, art).expect("small sprites");
        assert_eq!(scene.write_png(&mut png).expect("a PNG"), Pixels::of(&png).size);
    }
}

fn with_small_frame<T>(make: impl Fn(&hapi_formats::gaf::Frame<'_>) -> T) -> T {
    let file = assets::gaf(&["small"]);
    let sequence =
        Gaf::parse(&file).ok().and_then(|gaf| gaf.sequence("small")).expect("a sequence");
    make(&sequence.frames().flatten().next().expect("a frame"))
}

fn sliced_names(terrain: &[u8]) -> Option<Vec<String>> {
    let header = terrain.get(..36)?;
    let [version, count, offset] = [0, 28, 32].map(|at| word_at(header, at));
    if !matches!(version, 0x2000 | 0x1020) || count > tnt::MAX_FEATURES {
        return None;
    }
    let (records, _) = terrain.get(offset as usize..).unwrap_or_default().as_chunks::<132>();
    let name = |record: &[u8; 132]| {
        record[4..].split(|&byte| byte == 0).next().map(|name| decode_text(name).into_owned())
    };
    records.get(..count as usize)?.iter().map(name).collect()
}
