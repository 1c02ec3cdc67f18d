use hapi_archive::{Key, Version, WriteOptions};
use hapi_defs::{Check, Code, Definitions, Error};
use hapi_testkit::{TestFolder, assets, pack};
use hapi_vfs::Vfs;

use crate::game::{Game, settings};

const README: [(&str, &str); 1] = [("readme.txt", "hello")];

fn without_trailer(version: Version) -> Vec<u8> {
    pack(&README, &WriteOptions { trailer: None, ..WriteOptions::new(version) })
}

/// An archive whose last member fails its checksum.
pub fn damaged(files: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut bytes = pack(files, &WriteOptions::default());
    let in_last_payload = bytes.len() - "Copyright 1997 Cavedog Entertainment".len() - 2;
    bytes[in_last_payload] ^= 1;
    bytes
}

#[test]
fn an_archive_that_the_game_refuses_is_an_error_with_its_own_remedy() {
    let game = Game::new();
    game.folder.file("mod.ufo", without_trailer(Version::V1));
    assert!(game.finds_only(Code::ArchiveSkipped, "trailer").remedy.advice.contains("Repair"));
    game.archive("mod.ufo", &README).is_clean();
}

#[test]
fn an_archive_of_another_revision_is_a_warning() {
    assert!(
        !Game::new()
            .archive("rev30.gp3", &README)
            .finds_only(Code::ArchiveIgnored, "rev31.gp3")
            .is_error()
    );
    Game::new().archive("REV31.GP3", &README).is_clean();
}

#[test]
fn an_archive_that_is_parked_in_a_subfolder_is_a_note() {
    let game = Game::new();
    game.archive("Backup/mod.ufo", &README).is_clean();
    assert!(game.notes(Code::ArchiveIgnored)[0].contains("subfolder"));
}

#[test]
fn an_empty_archive_is_a_warning_and_one_byte_is_an_error() {
    let game = Game::new();
    game.folder.file("mod.ufo", "");
    assert!(!game.finds_only(Code::ArchiveEmpty, "empty").is_error());
    game.folder.file("mod.ufo", "H");
    assert!(game.finds_only(Code::ArchiveSkipped, "").is_error());
}

#[test]
fn an_add_on_that_loses_its_content_to_another_is_one_warning() {
    let version = |health: u32| {
        let tank = crate::game::unit("TANK", &format!("MaxDamage={health};"));
        [
            ("scripts/tank.cob", health.to_string()),
            ("units/tank.fbi", tank),
            ("readme.txt", health.to_string()),
        ]
    };
    let game = Game::new();
    game.archive("mod-1.0.ufo", &version(1)).archive("mod-1.1.ufo", &version(2));
    let finding = game.finds_only(Code::AddonOverridden, "a different copy from mod-1.0.ufo");
    assert_eq!(
        (finding.origin.source.as_str(), finding.path.as_str()),
        ("mod-1.1.ufo", "units/tank.fbi")
    );
    assert_eq!(finding.names, ["units/tank.fbi", "scripts/tank.cob"]);

    game.archive("mod-1.1.ufo", &version(1)).is_clean();
    game.archive("patch.ccx", &version(3)).is_clean();
}

#[test]
fn the_eleventh_hpi_is_a_warning_with_or_without_the_later_scans() {
    let game = Game::new();
    (1..=9).for_each(|number| _ = game.archive(&format!("z{number}.hpi"), &README));
    game.is_clean();
    assert_eq!(
        game.archive("zz.hpi", &README).finds_only(Code::ArchivePastSlotTen, "ten").path.as_str(),
        "zz.hpi"
    );
    game.mounted(|builder| builder.first_scan(true))
        .finds_only(Code::ArchivePastSlotTen, "first scan");
}

#[test]
fn an_extension_that_only_starts_like_an_archives_may_still_mount() {
    for name in ["mod.ufo_off", "mod.HPI2", "mod.ccx~"] {
        Game::new().archive(name, &README).finds_only(Code::ArchiveMaybeMounted, "8.3");
    }
    for name in ["mod.ufo.off", "mod._ufo", "rev31.gp3x", "old/mod.ufo_off", "mod.ufé"] {
        Game::new().archive(name, &README).is_clean();
    }
}

#[test]
fn a_damaged_file_of_any_kind_is_one_finding() {
    let settings = ("maps/isle.ota", settings(""));
    let table = assets::tnt(&["Rock"; 9]);
    for path in [
        "sounds/boom.wav",
        "anims/unused.gaf",
        "anims/fx.gaf",
        "objects3d/tank.3do",
        "weapons/mine.tdf",
        "gamedata/moveinfo.tdf",
        "maps/isle.tnt",
    ] {
        let game = Game::new();
        let files = [settings.clone(), (path, table.clone())];
        game.folder.file("mod.ufo", damaged(&files[usize::from(!path.starts_with("maps"))..]));
        let finding = game.finds_only(Code::CorruptFile, "checksum");
        assert_eq!((finding.path.as_str(), finding.origin.source.as_str()), (path, "mod.ufo"));
    }
}

/// The rules read only some parts of terrain, and the search for damage trusts them with the rest.
#[test]
fn damage_in_any_chunk_of_terrain_is_one_finding() {
    let minimap = Some((500, vec![1; 500 * 300]));
    let terrain =
        assets::Terrain { tiles: vec![[1; 1024]; 200], minimap, ..assets::Terrain::flat(4, 4) };
    let files = [("maps/isle.ota", settings("")), ("maps/isle.tnt", terrain.bytes())];
    let sound = pack(&files, &WriteOptions { key: Key::NONE, ..WriteOptions::default() });
    let chunks = (0..sound.len()).filter(|&at| sound[at..].starts_with(b"SQSH"));
    let chunks: Vec<usize> = chunks.rev().take(files[1].1.len().div_ceil(1 << 16)).collect();
    assert_eq!(chunks.len(), 6);
    let game = Game::new();
    game.folder.file("mod.ufo", &sound);
    game.is_clean();
    for start in chunks {
        let mut bytes = sound.clone();
        bytes[start + 30] ^= 1;
        game.folder.file("mod.ufo", bytes);
        assert_eq!(game.finds_only(Code::CorruptFile, "checksum").path.as_str(), "maps/isle.tnt");
    }
}

#[test]
fn a_damaged_copy_that_the_game_never_reads_is_no_finding() {
    let game = Game::new();
    game.folder.file("zzz.hpi", damaged(&[("scripts/com.cob", vec![7; 500])]));
    game.is_clean();
}

#[test]
fn for_kingdoms_only_the_archives_are_checked() {
    let folder = TestFolder::new();
    folder.file("data.hpi", pack(&[("units/x.fbi", "[")], &WriteOptions::new(Version::V2)));
    let check = || Check::run(&Vfs::mount(&folder).unwrap(), &()).unwrap();
    assert_eq!((check().findings, check().loaded), (vec![], None));
    assert!(matches!(Definitions::load(&Vfs::mount(&folder).unwrap(), &()), Err(Error::Kingdoms)));

    folder.file("mod.hpi", without_trailer(Version::V2));
    assert_eq!((check().errors, check().findings[0].code), (1, Code::ArchiveSkipped));
}
