//! A small game with no findings, for each test to spoil in one way.

use hapi_defs::{Check, Code, Definitions, Finding};
use hapi_testkit::TestFolder;
use hapi_vfs::{Builder, Profile, Vfs};

pub const COPYRIGHT: &str = "Copyright 1997 Humongous Entertainment. All rights reserved.";

pub struct Game {
    pub folder: TestFolder,
    pub builder: Builder,
}

impl Game {
    /// It has the units COM and TANK, the weapon LASER with ID 1, and the feature Rock. The model,
    /// script and menu entry of the unit NEW are there too, so a test need add only its file.
    pub fn new() -> Game {
        let folder = TestFolder::new();
        let sides = "[SIDE0]{commander=COM;} [CANBUILD]{[COM]{canbuild1=TANK;}}";
        let mut files: Vec<(String, String)> = [
            ("palettes/palette.pal", "colours"),
            ("gamedata/sidedata.tdf", sides),
            ("gamedata/moveinfo.tdf", "[CLASS0]{}"),
            ("weapons/base.tdf", "[LASER]{ID=1;}"),
            ("features/all/rocks.tdf", "[Rock]{}"),
            ("units/com.fbi", &unit("COM", "Weapon1=LASER;")),
            ("units/tank.fbi", &unit("TANK", "")),
        ]
        .map(|(path, text)| (path.into(), text.into()))
        .into();
        for name in ["com", "tank", "new"] {
            files.push((format!("objects3d/{name}.3do"), "model".into()));
            files.push((format!("scripts/{name}.cob"), "script".into()));
        }
        let game = Game { builder: Vfs::builder(&folder), folder };
        game.archive("totala1.hpi", &files);
        game
    }

    /// With `mod.ufo`, which holds `files`.
    pub fn with_mod(files: &[(&str, impl AsRef<[u8]>)]) -> Game {
        let game = Game::new();
        game.archive("mod.ufo", files);
        game
    }

    /// With the unit NEW in a menu, and `text` as its file.
    pub fn with_unit(text: &str) -> Game {
        Game::with_mod(&[("units/new.fbi", text), ("download/new.tdf", &menu("COM", "NEW"))])
    }

    pub fn archive(&self, name: &str, files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> &Game {
        let files: Vec<_> = files.iter().map(|(path, bytes)| (path.as_ref(), bytes)).collect();
        self.folder.archive(name, &files);
        self
    }

    pub fn mounted(self, change: impl FnOnce(Builder) -> Builder) -> Game {
        Game { builder: change(self.builder), ..self }
    }

    pub fn under(self, profile: Profile) -> Game {
        self.mounted(|builder| builder.profile(profile))
    }

    pub fn mount(&self) -> Vfs {
        self.builder.mount().unwrap()
    }

    pub fn definitions(&self) -> Definitions {
        Definitions::load(&self.mount(), &()).unwrap()
    }

    pub fn unit_names(&self) -> Vec<String> {
        self.definitions().units.into_iter().map(|unit| unit.name).collect()
    }

    pub fn check(&self) -> Check {
        Check::run(&self.mount(), &()).unwrap()
    }

    pub fn codes(&self) -> Vec<Code> {
        self.check().findings.iter().map(|finding| finding.code).collect()
    }

    /// Asserts that there is one finding, with this code and these words.
    #[track_caller]
    pub fn finds_only(&self, code: Code, words: &str) -> Finding {
        let mut findings = self.check().findings;
        let is_as_expected =
            matches!(&findings[..], [only] if only.code == code && only.message.contains(words));
        assert!(is_as_expected, "expected only {code} with {words:?}: {findings:#?}");
        findings.remove(0)
    }

    #[track_caller]
    pub fn is_clean(&self) {
        assert_eq!(self.check().findings, []);
    }
}

/// A unit that the game accepts, unless `fields` overrides something. They start on line 5.
pub fn unit(name: &str, fields: &str) -> String {
    format!("[UNITINFO]\r\n{{\r\nUnitName={name};\r\nCopyright={COPYRIGHT};\r\n{fields}\r\n}}\r\n")
}

pub fn menu(builder: &str, unit: &str) -> String {
    format!("[MENUENTRY]{{UNITMENU={builder};UNITNAME={unit};}}\n")
}

pub fn terrain(version: u32, features: &[&str]) -> Vec<u8> {
    let mut bytes =
        [version, 0, 0, 0, 0, 0, 0, features.len() as u32, 36].map(u32::to_le_bytes).concat();
    features.iter().for_each(|name| bytes.extend(format!("\0\0\0\0{name:\0<128}").bytes()));
    bytes
}

/// The stock game's folders, with no known limits.
pub fn open_profile() -> Profile {
    Profile { max_units: None, max_weapon_id: None, max_version: None, ..Profile::default() }
}

#[test]
fn the_unspoiled_game_has_no_findings() {
    Game::new().is_clean();
    Game::with_unit(&unit("NEW", "")).is_clean();
}
