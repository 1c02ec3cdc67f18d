//! Xubor, a big third-party mod that needs the retail game under it.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;
use std::sync::{Arc, LazyLock};

use hapi_archive::{Archive, Filter, Folder, WriteOptions, Writer};
use hapi_defs::{
    Category, Check, Code, Definitions, Error, Kind, Lift, LiftOptions, Name, flatten_playable,
};
use hapi_testkit::{TestFolder, assets, demo, real_data};
use hapi_vfs::{Builder, FlattenOptions, Vfs};

static XUBOR: LazyLock<Arc<Archive>> = LazyLock::new(|| {
    let unpacked = TestFolder::new();
    for bundle in ["assets.tar.xz", "xubor-scripts.tar.xz"] {
        let mut tar = Command::new("tar");
        tar.arg("-xf").arg(real_data().join(bundle)).arg("assets/xubor").current_dir(&unpacked);
        assert!(tar.status().unwrap().success());
    }
    let (files, mut writer) = (Folder::open(unpacked.join("assets/xubor")).unwrap(), Writer::new());
    writer.merge(&[files.tree()], &Filter::default()).unwrap();
    archive_of(&writer).into()
});

fn archive_of(writer: &Writer<'_>) -> Archive {
    Archive::from_bytes(writer.to_vec(&WriteOptions::default()).unwrap()).unwrap()
}

fn with_xubor(game: Builder) -> Definitions {
    load(&game.with_archive("rev31.gp3", Arc::clone(&XUBOR)).mount().unwrap())
}

fn load(vfs: &Vfs) -> Definitions {
    Definitions::load(vfs, &()).unwrap()
}

/// The demo without its mods.
fn base_game() -> Builder {
    let names = ["totala1.hpi", "totala2.hpi", "worlds.hpi", "ccdata.ccx", "rev31.gp3"];
    let add =
        |game: Builder, name| game.with_archive(name, Archive::open(demo().join(name)).unwrap());
    names.into_iter().fold(Vfs::in_memory(), add)
}

#[test]
#[ignore = "needs KBOT_REAL_DATA"]
fn alone_it_gives_321_units_and_no_error() {
    let game = with_xubor(Vfs::in_memory());
    let check = Check::of(&game, &()).unwrap();
    assert_eq!((check.loaded.unwrap().units, check.errors), (321, 0));
    let target = TestFolder::new();
    let playable = flatten_playable(game.vfs(), target.path(), &FlattenOptions::default(), &());
    assert!(playable.unwrap().changed_definitions.is_empty());
}

/// An archive with a blank for each thing that `game` needs and does not have.
fn blanks_for(game: &Definitions) -> Archive {
    let (mut files, mut art) = (BTreeMap::new(), BTreeMap::<_, BTreeSet<Name>>::new());
    let roots = [Kind::Units, Kind::Weapons, Kind::Maps].map(|kind| game.of(kind));
    let needs = roots.into_iter().flatten().flat_map(|own| game.needs(own, &()).unwrap().needs);
    for need in needs.filter(|need| !need.resolved).map(|need| need.subject) {
        let name = Name(need.name().to_owned());
        match (need.category, need.path) {
            (Category::Art, Some(path)) => _ = art.entry(path).or_default().insert(name),
            (Category::Model, Some(path)) => _ = files.insert(path, assets::model(&[])),
            (Category::Terrain, Some(path)) => _ = files.insert(path, assets::tnt(&[])),
            (Category::Feature, _) => {
                let path = format!("features/blank/{name}.tdf").as_str().into();
                files.insert(path, format!("[{name}]{{}}").into());
            }
            (_, path) => files.extend(path.map(|path| (path, "blank".into()))),
        }
    }
    for (path, entries) in art.into_iter().filter(|(path, _)| !game.vfs().exists(path)) {
        files.insert(path, assets::gaf(&Vec::from_iter(entries.iter().map(Name::as_str))));
    }
    files.insert("fonts/console.fnt".into(), "Its sides name this font.".into());
    let mut writer = Writer::new();
    files.into_iter().for_each(|(path, bytes)| writer.add_bytes(path, bytes).unwrap());
    archive_of(&writer)
}

#[test]
#[ignore = "needs KBOT_REAL_DATA"]
fn over_a_base_that_supplies_what_it_lacks_it_gives_no_error() {
    let blanks = blanks_for(&with_xubor(base_game()));
    let check = Check::of(&with_xubor(base_game().with_archive("zz.hpi", blanks)), &()).unwrap();
    let errors = check.findings.iter().filter(|finding| finding.is_error());
    let errors: Vec<_> =
        errors.map(|own| format!("{} {} {}", own.code, own.path, own.message)).collect();
    assert_eq!(errors, [""; 0]);
}

#[test]
#[ignore = "needs KBOT_REAL_DATA"]
fn every_unit_lifts_onto_another_game_alone_and_with_all_others() {
    let (source, target) = (with_xubor(Vfs::in_memory()), base_game().mount().unwrap());
    let options = LiftOptions { target: Some(&target), incomplete: true, ..LiftOptions::default() };
    let lift =
        |name: &str, options| Lift::plan(&source, Kind::Units, &[name], "lifted.ufo", options, &());
    let on_pages = source.menus().flat_map(|menu| menu.buttons()).flat_map(|(_, own)| &own.claims);
    let entered = source.downloads().iter().filter(|own| own.slot.menu > 0).map(|own| &own.unit);
    let with_button: BTreeSet<&Name> = on_pages.map(|own| &own.unit).chain(entered).collect();

    for name in source.units.iter().map(|unit| unit.name.as_str()).chain(["*"]) {
        let lifted = match lift(name, options) {
            Err(Error::AlreadyThere { .. }) => {
                lift(name, LiftOptions { rename: Some("COPY"), ..options })
            }
            lifted => lifted,
        };
        // A lift fails if it changes a definition of the target, or adds an error.
        let lifted = lifted.unwrap_or_else(|error| panic!("{name}: {error}"));
        assert!(lifted.carried.len() > if name == "*" { 900 } else { 0 });
        for finding in lifted.findings {
            let has_none_here = !with_button.contains(&Name(finding.path.file_stem().to_owned()));
            assert!(finding.code == Code::UnitNotInMenu && has_none_here, "{name}: {finding:?}");
        }
    }
}
