//! The table of finding codes.

use std::fmt;
use std::str::FromStr;

use crate::UnknownName;
use crate::choice::parse_choice;

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
pub enum Severity {
    /// The game stops, or loses something that the user installed.
    Error,
    /// The game runs, perhaps not as meant. A stock install has some of these.
    Warning,
    /// The retail game or a big mod has such cases itself. These are listed only on request.
    Note,
}

impl Severity {
    /// Every severity, the worst first.
    pub const ALL: [Severity; 3] = [Severity::Error, Severity::Warning, Severity::Note];
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "note",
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
                #[doc = concat!("`", $name, "`, under the heading `", $title, "`.")]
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
        "Check the mod as an addition to the game.";

    ArchiveSkipped "archive-skipped" Error "Archives that the game refuses"
        "Download or copy it again.";
    ArchiveUnchecked "archive-unchecked" Error "Archives that are past a limit of kbot's"
        "If you trust it, raise the limit.";
    CorruptFile "corrupt-file" Error "Files that cannot be read"
        "Download or copy it again.";
    ArchiveEmpty "archive-empty" Warning "Archives with no bytes"
        "Nothing, if a mod ships it to switch off an archive of that name. Otherwise download or copy it again.";
    ArchiveIgnored "archive-ignored" Warning "Archives that the game does not look for"
        "Move it to the game folder itself, as a .ufo.";
    ArchivePastSlotTen "archive-past-slot-ten" Warning "Archives past the tenth .hpi slot"
        "That is normal for the game's own archives. If it is a mod, rename it to .ufo.";
    ArchiveMaybeMounted "archive-maybe-mounted" Warning "Renamed archives that Windows may still mount"
        "To switch an archive off, move it to a subfolder.";
    AddonOverridden "addon-overridden" Warning "Add-ons that lose files to another"
        "If they are two versions of one mod, remove the one that you do not want. If they are two mods, one of them needs other names.";
    MisplacedFiles "misplaced-files" Warning "Files where the game does not look"
        "Pack the folder that holds the units folder.";
    PathUnpackable "path-unpackable" Error "Paths that cannot be packed"
        "The whole folder cannot be packed until this is renamed, made readable or removed.";

    TdfSyntax "tdf-syntax" Error "Text that the game cannot parse"
        "Correct the file, or remove the archive that holds it.";
    TdfUnchecked "tdf-unchecked" Error "Text that is past a limit of kbot's"
        "Split it into smaller files, so that it can be checked.";
    TdfSwallowedText "tdf-swallowed-text" Warning "Text that the game swallows"
        "Correct the file.";

    GamedataMissing "gamedata-missing" Error "Tables that the game cannot do without"
        "Restore the archive that held it or, if the game is a mod's, choose that mod's profile.";
    GameFileMissing "game-file-missing" Error "Sprites and fonts that the game cannot do without"
        "Restore the archive that held it.";
    SideIncomplete "side-incomplete" Error "Sides that lack a part of their screen layout"
        "Add each of those subsections, with its x1, y1, x2 and y2.";
    SideMissingCommander "side-missing-commander" Error "Sides with no commander"
        "Install the unit, or name one that the game accepts.";
    MeteorIncomplete "meteor-incomplete" Error "Meteor settings that lack a value"
        "Give each of those keys a value other than 0.";

    UnitLoose "unit-loose" Error "Units dropped for being loose files"
        "Pack it in a .ufo, and move the loose file out of the game folder.";
    UnitCopyright "unit-copyright" Error "Units dropped over their copyright line"
        "Use exactly: Copyright=Copyright 1997 Humongous Entertainment. All rights reserved.;";
    UnitVersion "unit-version" Error "Units too new for the game"
        "Lower its Version or, if it is made for a mod's executable, choose that mod's profile.";
    UnitNoUnitinfo "unit-no-unitinfo" Error "Files that end the scan for units"
        "Give it a [UNITINFO] section, or remove it. An empty file cannot be used to hide a unit.";
    UnitNameMismatch "unit-name-mismatch" Error "Units whose UnitName is not their file's name"
        "Make UnitName and the file's name the same, with no dot in the name.";
    UnitLimit "unit-limit" Error "More units than the game has room for"
        "Remove some units or, if the game is patched to hold more, choose the patch's profile.";
    UnitMissingModel "unit-missing-model" Error "Units with no model"
        "Install the model, or correct Objectname.";
    UnitMissingScript "unit-missing-script" Error "Units with no script"
        "Install the script, which has to be named after UnitName.";
    UnitMissingCorpse "unit-missing-corpse" Error "Units whose corpse nothing defines"
        "Install the feature, correct its name, or remove the whole Corpse line.";
    UnitDuplicateName "unit-duplicate-name" Warning "Units that share a UnitName"
        "Remove the extra file, or give it a UnitName and a file name of its own.";
    UnitNameTooLong "unit-name-too-long" Warning "Buildings whose name is too long to place"
        "Give it a UnitName of at most 16 letters.";
    UnitMissingWeapon "unit-missing-weapon" Warning "Units that name a weapon that is not loaded"
        "Install the weapon, or correct its name.";
    UnitMissingMovementClass "unit-missing-movement-class" Warning "Units that name an unknown movement class"
        "Name a class of moveinfo.tdf, or remove the line and set the unit's own footprint, slope and depths.";
    UnitNotInMenu "unit-not-in-menu" Warning "Units with no button"
        "If players should build it, add a download entry with UNITMENU, MENU, BUTTON and UNITNAME.";
    UnitMissingExplosion "unit-missing-explosion" Note "Units that name an unknown explosion"
        "Install the weapon, or correct its name.";
    UnitMissingPicture "unit-missing-picture" Note "Units with no build picture"
        "Install the picture, which has to be named after UnitName.";

    WeaponLoose "weapon-loose" Error "Weapons ignored for being loose files"
        "Pack it in a .ufo, and move the loose file out of the game folder.";
    WeaponIdClash "weapon-id-clash" Error "Weapons lost to another with the same ID"
        "Give one of the two a free ID.";
    WeaponIdRange "weapon-id-range" Error "Weapons with an ID out of range"
        "Give it a free ID in range or, if the game is patched to hold more, choose the patch's profile.";
    WeaponMissingModel "weapon-missing-model" Error "Weapons with no model"
        "Install the model, or correct the weapon's model field.";
    WeaponMissingArt "weapon-missing-art" Error "Weapons with no explosion art"
        "Install the art, correct the names, or remove both keys of the pair.";
    WeaponNoId "weapon-no-id" Warning "Weapons with no ID"
        "Give it a free ID.";
    WeaponIdZero "weapon-id-zero" Warning "Weapons with ID 0, which never fire"
        "Give it a free ID.";
    WeaponNameTooLong "weapon-name-too-long" Warning "Weapons whose name may be cut"
        "Give it a name of at most 31 letters.";
    WeaponRedefined "weapon-redefined" Warning "Weapons defined more than once"
        "Nothing, unless the wrong one wins. Then rename one, or override the winner's file.";
    SoundLimit "sound-limit" Warning "More sounds than the game has room for"
        "Let some weapons share their sounds, or remove some weapons.";
    FixStale "fix-stale" Warning "Fixes that are out of date"
        "Make the fix anew.";

    MapNoHeader "map-no-header" Error "Map files with no [GlobalHeader]"
        "Give it a [GlobalHeader] section, or remove it.";
    MapDottedName "map-dotted-name" Error "Maps with a dot in their name"
        "Rename the .ota and the .tnt, so that each has no dot but the one before its extension.";
    MapNoSchema "map-no-schema" Error "Maps that never appear"
        "Give it a [Schema 0] with Type=Network 1.";
    MapNoStart "map-no-start" Error "Maps with no start position"
        "Add [specials] entries with specialwhat=StartPos1, StartPos2 and so on.";
    MapMissingTerrain "map-missing-terrain" Error "Maps with no terrain"
        "Install the whole map, or remove its .ota file.";
    MapMissingFeature "map-missing-feature" Error "Maps that use a feature that nothing defines"
        "Install the expansion or feature pack that the map was made with.";
    MapMissingSettings "map-missing-settings" Warning "Terrain with no .ota file"
        "Install the whole map.";
    MapStartGap "map-start-gap" Warning "Maps with a gap in their start positions"
        "Number the starts from 1, with none left out.";
    MapModelLimit "map-model-limit" Warning "Maps with more models than the game places"
        "Remove some of the features that have models.";
    MapSplitSources "map-split-sources" Warning "Maps whose two files come from different sources"
        "That is how a patch changes a map's settings. If they are different maps, remove or rename one.";

    FeatureMissingRemains "feature-missing-remains" Error "Features that turn into one that nothing defines"
        "Install that feature, correct its name, or remove the whole line.";
    FeatureMissingModel "feature-missing-model" Error "Features with no model"
        "Install the model, or correct the feature's object field.";
    FeatureMissingArt "feature-missing-art" Warning "Features with no sprite"
        "Install the art, or correct filename and seqname.";
    FeatureDuplicate "feature-duplicate" Warning "Features defined more than once"
        "Nothing, unless the wrong one wins. Then rename one, or override the winner's file.";

    ButtonClash "button-clash" Error "Units that lose their button to another"
        "Give one of the two a free button.";
    DownloadOverflow "download-overflow" Error "Download files with too many entries"
        "Split it into files of at most five sections.";
    BuildListOverflow "build-list-overflow" Error "[CANBUILD] lists with too many units"
        "Keep the list to 30 units or, if the game is patched to hold more, choose the patch's profile.";
    ButtonReplaced "button-replaced" Warning "Download entries over a page's own unit"
        "Nothing, if the unit is meant to replace the other. Otherwise give it a free button.";
    ButtonOffPage "button-off-page" Warning "Download entries that land on no button"
        "Use a MENU from 2 to 8, and a BUTTON from 0 up to one less than the page has.";
    MenuUnknownUnit "menu-unknown-unit" Warning "Download entries for units that are not installed"
        "Install the unit, or correct its name.";
    DownloadEmpty "download-empty" Warning "Empty download files"
        "To hide another download file, put a comment in this one.";
    BuildListFull "build-list-full" Warning "Builders with more units than their list holds"
        "Nothing for a player, since the buttons stay.";
    BuildListUnknownUnit "build-list-unknown-unit" Note "[CANBUILD] entries for units that are not installed"
        "Install the unit, or correct its name. The game passes over the entry.";

    SoundMissing "sound-missing" Note "Sounds that are not installed"
        "Install the sound, or correct its name.";
    ModelMissingTexture "model-missing-texture" Note "Textures that are not installed"
        "Install the file of textures that the model was made with.";
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Code {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Code, UnknownName> {
        parse_choice(Code::ALL, name)
    }
}

impl FromStr for Severity {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Severity, UnknownName> {
        parse_choice(&Severity::ALL, name)
    }
}
