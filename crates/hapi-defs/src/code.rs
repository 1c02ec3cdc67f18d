//! The table of finding codes.

use std::fmt;
use std::str::FromStr;

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
pub enum Severity {
    /// The game stops, or loses something that the user installed.
    Error,
    /// The game runs, perhaps not as meant. A stock install has some of these.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        })
    }
}

macro_rules! codes {
    ($($variant:ident $name:literal $severity:ident $title:literal $remedy:literal;)*) => {
        /// The kind of a [`Finding`](crate::Finding). It displays and parses as its stable name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize))]
        #[non_exhaustive]
        pub enum Code {
            $(
                #[doc = concat!("`", $name, "`: ", $title, ".")]
                #[cfg_attr(feature = "serde", serde(rename = $name))]
                $variant,
            )*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Code] = &[$(Code::$variant),*];

            /// Its stable name, such as `weapon-id-clash`.
            pub fn name(self) -> &'static str {
                match self { $(Code::$variant => $name),* }
            }

            /// Its usual severity. Going past a limit that the profile leaves open is a warning.
            pub fn severity(self) -> Severity {
                match self { $(Code::$variant => Severity::$severity),* }
            }

            /// A heading for findings of this kind.
            pub fn title(self) -> &'static str {
                match self { $(Code::$variant => $title),* }
            }

            /// What to do, unless a finding has better advice.
            pub fn remedy(self) -> &'static str {
                match self { $(Code::$variant => $remedy),* }
            }
        }
    };
}

codes! {
    NoBaseGame "no-base-game" Warning "The base game is not here"
        "To check a mod against the game, run: kbot mount check GAME --with MOD";

    ArchiveSkipped "archive-skipped" Error "Archives that the game refuses"
        "Download or copy it again.";
    CorruptFile "corrupt-file" Error "Files that cannot be read"
        "Download or copy it again.";
    ArchiveIgnored "archive-ignored" Warning "Archives that the game does not look for"
        "Move it to the game folder itself, as a .ufo.";
    ArchivePastSlotTen "archive-past-slot-ten" Warning "Archives past the tenth .hpi slot"
        "That is normal for the game's own archives. If it is a mod, rename it to .ufo.";
    ArchiveMaybeMounted "archive-maybe-mounted" Warning "Renamed archives that Windows may still mount"
        "To switch an archive off, move it to a subfolder or end its name in .off.";
    MisplacedFiles "misplaced-files" Warning "Files where the game does not look"
        "Pack the folder that holds the units folder.";
    PathUnpackable "path-unpackable" Error "Paths that cannot be packed"
        "`kbot hpi pack` refuses the whole folder until this is renamed, made readable or removed.";

    TdfSyntax "tdf-syntax" Error "Text that the game cannot parse"
        "Correct the file, or remove the archive that holds it.";
    TdfSwallowedText "tdf-swallowed-text" Warning "Text that the game swallows"
        "Correct the file.";

    UnitLoose "unit-loose" Error "Units dropped for being loose files"
        "Pack it in a .ufo with `kbot hpi pack`, and remove the loose file.";
    UnitCopyright "unit-copyright" Error "Units dropped over their copyright line"
        "Use exactly: Copyright=Copyright 1997 Humongous Entertainment. All rights reserved.;";
    UnitVersion "unit-version" Error "Units too new for the game"
        "Lower its Version or, if it is made for a mod's executable, name that with --profile.";
    UnitNoUnitinfo "unit-no-unitinfo" Error "Files that end the scan for units"
        "Give it a [UNITINFO] section, or remove it. An empty file cannot be used to hide a unit.";
    UnitNameMismatch "unit-name-mismatch" Error "Units whose UnitName is not their file's name"
        "Make UnitName and the file's name the same.";
    UnitLimit "unit-limit" Error "More units than the game has room for"
        "Remove some units or, if the game is patched to hold more, name the patch with --profile.";
    UnitMissingModel "unit-missing-model" Error "Units with no model"
        "Install the model, or correct Objectname.";
    UnitDuplicateName "unit-duplicate-name" Warning "Units that share a UnitName"
        "Remove the extra file, or give it a UnitName and a file name of its own.";
    UnitMissingScript "unit-missing-script" Warning "Units with no script"
        "Install the script, which has to be named after UnitName.";
    UnitMissingWeapon "unit-missing-weapon" Warning "Units that name a weapon that is not loaded"
        "Install the weapon, or correct its name.";
    UnitNotInMenu "unit-not-in-menu" Warning "Units in no build menu"
        "If players should build it, add a download file that names a builder as UNITMENU and this unit as UNITNAME.";

    WeaponLoose "weapon-loose" Error "Weapons ignored for being loose files"
        "Pack it in a .ufo with `kbot hpi pack`, and remove the loose file.";
    WeaponIdClash "weapon-id-clash" Error "Weapons lost to another with the same ID"
        "Run `kbot mount fix`, which gives them free IDs in a new archive.";
    WeaponIdRange "weapon-id-range" Error "Weapons with an ID out of range"
        "Give it a free ID in range or, if the game is patched to hold more, name the patch with --profile.";
    WeaponMissingModel "weapon-missing-model" Error "Weapons with no model"
        "Install the model, or correct the weapon's model field.";
    WeaponNoId "weapon-no-id" Warning "Weapons with no ID"
        "Give it an ID that `kbot mount defs weapons` does not list.";
    WeaponRedefined "weapon-redefined" Warning "Weapons defined more than once"
        "Nothing, unless the wrong one wins. Then rename one, or override the winner's file.";
    FixStale "fix-stale" Warning "Weapon ID fixes that are out of date"
        "Delete that archive, and run `kbot mount fix` again.";

    MapMissingTerrain "map-missing-terrain" Error "Maps with no terrain"
        "Install the whole map, or remove its .ota file.";
    MapMissingFeature "map-missing-feature" Error "Maps that use a feature that nothing defines"
        "Install the expansion or feature pack that the map was made with.";
    MapSplitSources "map-split-sources" Warning "Maps whose two files come from different sources"
        "That is how a patch changes a map's settings. If they are different maps, remove or rename one.";
    FeatureDuplicate "feature-duplicate" Warning "Features defined more than once"
        "Nothing, unless the wrong one wins. Then rename one, or override the winner's file.";

    DownloadOverflow "download-overflow" Error "Download files with too many entries"
        "Split it into files of at most five sections.";
    GamedataMissing "gamedata-missing" Error "Tables that the game cannot start without"
        "Restore the archive that held it or, if the game is a mod's, name that with --profile.";
    MenuUnknownUnit "menu-unknown-unit" Warning "Menu entries for units that are not installed"
        "Install the unit, or correct its name. The game passes over the entry.";
}

impl Code {
    /// Whether it is about something missing that the base game could supply.
    pub fn needs_base_game(self) -> bool {
        use Code::*;
        matches!(
            self,
            UnitMissingModel
                | UnitMissingScript
                | UnitMissingWeapon
                | UnitNotInMenu
                | WeaponMissingModel
                | MapMissingTerrain
                | MapMissingFeature
                | GamedataMissing
                | MenuUnknownUnit
        )
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that is not among those allowed.
#[derive(Clone, Debug, thiserror::Error)]
#[error("expected one of {0}")]
pub struct UnknownName(String);

/// The one of `all` that displays as `name`, in any case.
pub(crate) fn parse_name<T: Copy + fmt::Display>(all: &[T], name: &str) -> Result<T, UnknownName> {
    let names: Vec<String> = all.iter().map(T::to_string).collect();
    let index = names.iter().position(|own| own.eq_ignore_ascii_case(name));
    index.map(|index| all[index]).ok_or_else(|| UnknownName(names.join(", ")))
}

impl FromStr for Code {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Code, UnknownName> {
        parse_name(Code::ALL, name)
    }
}
