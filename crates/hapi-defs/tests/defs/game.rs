//! A small game with no findings, for each test to spoil in one way.

use hapi_defs::{Check, Code, Definitions, Finding, Selection, Severity};
use hapi_testkit::{TestFolder, assets};
use hapi_vfs::{Builder, Profile, Vfs};

pub const COPYRIGHT: &str = "Copyright 1997 Humongous Entertainment. All rights reserved.";

pub const EFFECTS: [&str; 9] = [
    "alfboom1",
    "h2oboom2",
    "lavasplash",
    "explosion",
    "explode2",
    "explode3",
    "explode4",
    "explode5",
    "nuke1",
];

pub struct Game {
    pub folder: TestFolder,
    pub builder: Builder,
}

impl Game {
    /// It has the units COM and TANK, the weapon LASER with ID 1, and the feature Rock. COM has
    /// one page, with TANK on the first of its six buttons. The model and script of the unit NEW
    /// are there too, so a test need add only its file and its button.
    pub fn new() -> Game {
        let folder = TestFolder::new();
        let texts = [
            ("palettes/palette.pal", "colours"),
            ("fonts/comix.fnt", "font"),
            ("fonts/smlfont.fnt", "font"),
            ("gamedata/sidedata.tdf", &side("commander=COM;")),
            ("gamedata/moveinfo.tdf", "[CLASS0]{name=TRACKS;}"),
            ("guis/com1.gui", &page(&["TANK"], 6)),
            ("guis/armdl.gui", &page(&[], 6)),
            ("weapons/base.tdf", "[LASER]{ID=1;}"),
            ("features/all/rocks.tdf", "[Rock]{}"),
            ("units/com.fbi", &unit("COM", "Weapon1=LASER;")),
            ("units/tank.fbi", &unit("TANK", "")),
        ];
        let mut files: Vec<(String, Vec<u8>)> =
            texts.map(|(path, text)| (path.into(), text.into())).into();
        files.push(("anims/fx.gaf".into(), assets::gaf(&EFFECTS)));
        for name in ["igtitles", "vismasks", "fog", "cursors"] {
            files.push((format!("anims/{name}.gaf"), assets::gaf(&["first"])));
        }
        for name in ["com", "tank", "new"] {
            files.push((format!("objects3d/{name}.3do"), assets::model(&[])));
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

    /// The messages of the notes with this code.
    pub fn notes(&self, code: Code) -> Vec<String> {
        let selection =
            Selection { codes: vec![code], severity: Some(Severity::Note), ..Selection::default() };
        self.check().select(&selection).iter().map(|note| note.message.clone()).collect()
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

/// A download entry for the second button of the first page.
pub fn menu(builder: &str, unit: &str) -> String {
    button(builder, 2, 1, unit)
}

pub fn button(builder: &str, menu: u32, button: u32, unit: &str) -> String {
    format!("[MENUENTRY]{{UNITMENU={builder};MENU={menu};BUTTON={button};UNITNAME={unit};}}\n")
}

/// A page with that many buttons, the first of which are for `units`. Each gadget has a line.
pub fn page(units: &[&str], buttons: usize) -> String {
    let free = std::iter::repeat_n(&"IGPATCH", buttons - units.len());
    let names = ["HEADER", "FONT", "ARMPREV", "ARMNEXT"].iter().chain(units).chain(free);
    let names = names.chain(&["ARMORDERS", "ARMMOVE"]);
    names.map(|name| format!("[GADGET]{{[COMMON]{{name={name};}}}}\n")).collect()
}

/// The side ARM, with every readout that the game needs.
pub fn side(fields: &str) -> String {
    let of_resource = ["BAR", "NUM", "0", "MAX", "PRODUCED", "CONSUMED"]
        .map(|part| format!("ENERGY{part} METAL{part}"))
        .join(" ");
    let others = "LOGO LOGO2 NAME DESCRIPTION UNITNAME UNITNAME2 DAMAGEBAR DAMAGEBAR2 MISSIONTEXT \
                  TOTALUNITS TOTALTIME RELOAD1 RELOAD2 RELOAD3 UNITMETALMAKE UNITMETALUSE \
                  UNITENERGYMAKE UNITENERGYUSE";
    let readouts = of_resource.split(' ').chain(others.split(' '));
    let readouts: String = readouts.map(|name| format!("[{name}]{{}}")).collect();
    format!("[SIDE0]{{name=ARM;nameprefix=ARM;{fields}{readouts}}}\n")
}

/// The `.ota` of a map for one player, whose schema also holds `extra`.
pub fn settings(extra: &str) -> Vec<u8> {
    let starts = "[specials]{[special0]{specialwhat=StartPos1;}}";
    format!("[GlobalHeader]{{\n[Schema 0]{{Type=Network 1;\n{extra}\n{starts}}}}}").into()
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
