//! The pictures of definitions, and of real files.

mod real;

use hapi_defs::picture::{Image, Input, MAX_FILE_SIZE, Pictures};
use hapi_defs::vfs::Vfs;
use hapi_defs::{Definitions, Kind};
use hapi_testkit::assets::{self, Frame, Sequence};
use hapi_testkit::{TestFolder, demo};

#[test]
fn a_unit_and_a_map_of_the_demo_have_thumbnails() {
    let vfs = Vfs::mount(demo()).unwrap();
    let (game, pictures) = (Definitions::load(&vfs, &()).unwrap(), Pictures::new(&vfs));
    for definition in [game.get(Kind::Units, "armcom"), game.get(Kind::Maps, "Twin Shores")] {
        let image = pictures.thumbnail(&game, definition.unwrap(), 64).unwrap().unwrap();
        assert!(image.pixels().filter(|pixel| pixel[3] == 255).count() > 1000);
    }
}

#[test]
fn a_thumbnail_is_the_best_picture_that_a_definition_has() {
    let unit = |name: &str| {
        let text = format!(
            "[UNITINFO]{{UnitName={name};Objectname=box;Version=1;Copyright=Copyright 1997 Humongous Entertainment. All rights reserved.;}}"
        );
        text.into_bytes()
    };
    let sprites =
        |name, width| assets::gaf_of(&[Sequence::new(name, [Frame::filled(width, 1, 1)])]);
    let weapons =
        "[SHELL]{ID=1;model=box;} [BEAM]{ID=2;explosiongaf=art;explosionart=bang;} [BARE]{ID=3;}";
    let features = "[Wreck]{object=box;} [Tree]{filename=art;seqname=bang;} [Lost]{object=lost;filename=art;seqname=bang;}";
    let folder = TestFolder::new();
    folder.archive(
        "totala1.hpi",
        &[
            ("units/a.fbi", unit("A")),
            ("units/b.fbi", unit("B")),
            ("units/c.fbi", unit("C")),
            ("unitpics/a.pcx", assets::pcx(2, 2, [1, 2, 3])),
            ("anims/a_gadget.gaf", sprites("a", 3)),
            ("anims/b_gadget.gaf", sprites("b", 4)),
            ("anims/art.gaf", sprites("bang", 5)),
            ("objects3d/box.3do", assets::model(&["plain"])),
            ("weapons/all.tdf", weapons.into()),
            ("features/all.tdf", features.into()),
        ],
    );
    let vfs = Vfs::mount(&folder).unwrap();
    let (game, pictures) = (Definitions::load(&vfs, &()).unwrap(), Pictures::new(&vfs));
    let widths = |kind, names: [&str; 3]| {
        let thumbnail =
            |name| pictures.thumbnail(&game, game.get(kind, name).unwrap(), 16).unwrap();
        names.map(|name| thumbnail(name).as_ref().map(Image::size).map(|(width, _)| width))
    };
    assert_eq!(widths(Kind::Units, ["a", "b", "c"]), [Some(2), Some(4), Some(16)]);
    assert_eq!(widths(Kind::Weapons, ["shell", "beam", "bare"]), [Some(16), Some(5), None]);
    assert_eq!(widths(Kind::Features, ["wreck", "tree", "lost"]), [Some(16), Some(5), None]);
}

#[test]
fn a_still_is_a_jpeg_as_it_is_or_a_pcx_as_a_png() {
    let pictures = Pictures::new(&Vfs::in_memory().mount().unwrap());
    let still = |bytes: &[u8]| pictures.still(&Input::Bytes("picture".into(), bytes.into()));
    let jpeg = still(&[0xFF, 0xD8, 0xFF, 0xE0]).unwrap();
    assert_eq!((jpeg.media_type, jpeg.bytes.len()), ("image/jpeg", 4));
    let png = still(&assets::pcx(2, 2, [1, 2, 3])).unwrap();
    assert_eq!(
        (png.media_type, assets::Pixels::of(&png.bytes).at(1, 1)),
        ("image/png", [1, 2, 3, 255])
    );
    assert!(
        still(b"<script>").unwrap_err().to_string().starts_with("picture: it is not a whole PCX")
    );
}

#[test]
fn a_file_past_the_size_limit_is_refused_before_it_is_read() {
    let folder = TestFolder::new();
    let sparse = std::fs::File::create(folder.join("vast.gaf")).unwrap();
    sparse.set_len(MAX_FILE_SIZE + 1).unwrap();
    let pictures = Pictures::new(&Vfs::in_memory().mount().unwrap());
    let error = pictures.sprites(Input::Host(folder.join("vast.gaf"))).unwrap_err().to_string();
    assert!(error.ends_with("vast.gaf: it is larger than the limit of 256 MiB"), "{error}");
}
