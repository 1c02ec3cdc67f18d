use hapi_formats::pcx::{Pcx, PcxError};
use hapi_formats::{Palette, PaletteError};
use hapi_testkit::assets;

#[test]
fn a_palette_is_the_start_of_a_pal_file_or_the_end_of_a_pcx_file() {
    let longer = [assets::grey_palette(), vec![9; 100]].concat();
    assert_eq!(Palette::from_pal(&longer).unwrap().colour(255), [255; 3]);
    assert_eq!(Palette::from_pcx(&assets::pcx(2, 2, [1, 2, 3])).unwrap().colour(1), [1, 2, 3]);
    assert_eq!(Palette::from_pal(&longer[..1023]).unwrap_err(), PaletteError::TooShort(1023));
}

#[test]
fn a_blend_is_the_entry_nearest_to_the_average() {
    let (palette, black, grey, red, dark_red, white) = (Palette::built_in(), 0, 7, 249, 214, 255);
    assert_eq!(palette.blend(black, white), grey);
    assert_eq!(palette.colour(palette.blend(red, black)), [128, 0, 0]);
    assert_eq!(palette.blend(dark_red, dark_red), dark_red);
}

#[test]
fn a_pcx_picture_has_its_own_colours() {
    let picture = Pcx::decode(&assets::pcx(4, 3, [1, 2, 3])).unwrap();
    assert_eq!((picture.image.size(), picture.colours), ((4, 3), Some(256)));
    assert!(picture.image.pixels().all(|pixel| pixel == [1, 2, 3, 255]));
}

#[test]
fn a_pcx_size_that_the_file_cannot_fill_is_refused() {
    let claiming = |side: u16| {
        let mut file = assets::pcx(2, 2, [0; 3]);
        file[8..12].copy_from_slice(&[side - 1; 2].map(u16::to_le_bytes).concat());
        file[66..68].copy_from_slice(&side.to_le_bytes());
        Pcx::decode(&file)
    };
    assert!(matches!(claiming(4096), Err(PcxError::Damaged(_))));
    assert!(matches!(claiming(30_000), Err(PcxError::TooLarge)));
}
