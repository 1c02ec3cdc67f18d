use hapi_defs::Code;
use hapi_vfs::Profile;

use crate::game::{Game, unit};

#[test]
fn a_mods_first_archive_picks_its_profile_and_renamed_folders_have_no_fallback() {
    let game = Game::new();
    game.archive(
        "taesc.GP3",
        &[("unitsE/new.fbi", unit("NEW", "")), ("weaponE/x.tdf", "[ZAP]{ID=1;}".into())],
    );
    assert_eq!(game.check().profile.as_deref(), Some("escalation"));
    assert_eq!(game.unit_names(), ["NEW"]);
    assert_eq!(game.definitions().weapons[0].name, "ZAP");
    assert_eq!(game.codes(), [Code::GamedataMissing; 2]);
    assert_eq!(game.under(Profile::default()).unit_names(), ["COM", "TANK"]);
}

#[cfg(feature = "serde")]
mod files {
    use super::*;

    #[test]
    fn a_file_changes_only_what_it_names() {
        let text = "\u{FEFF}base = 'ProTA'\r\nmax_version = 4.8\r\nmax_weapon_id = 999\r\n[folders]\r\nunits = 'u'\r\n";
        let mut expected = Profile::named("prota").unwrap();
        (expected.name, expected.folders.units) = ("mine".into(), "u".into());
        (expected.max_version, expected.max_weapon_id) = (Some((4, 8)), Some(999));
        assert_eq!(Profile::from_toml("mine", text), Ok(expected));
        assert_eq!(Profile::from_toml("3.1c", ""), Ok(Profile::default()));
        assert_eq!(Profile::from_toml("x", "max_version = 4").unwrap().max_version, Some((4, 0)));
    }

    #[test]
    fn a_mistake_is_refused_by_name() {
        let mistakes = [
            ("unit_limit = 5", "unknown field `unit_limit`"),
            ("[folders]\nunit = 'u'", "unknown field `unit`"),
            ("base = 'nope'", "expected one of 3.1c"),
            ("first_archive = 'mine'", "an archive's file name"),
            ("max_version = 3.15", "one decimal"),
            ("max_version = -1", "one decimal"),
            ("max_version = nan", "one decimal"),
            ("max_units = -1", "invalid value"),
        ];
        for (text, words) in mistakes {
            let error = Profile::from_toml("mine", text).unwrap_err();
            assert!(error.message.contains(words), "{error}");
        }
    }
}
