//! One fault, with its place and its remedy.

use std::fmt::{self, Display};

use hapi_vfs::{File, GamePath, Origin, Source, Vfs};

use crate::tdf::Flaw;
use crate::{Code, Location, Place, Remedy, Severity, Subject};

/// One fault in a game folder, with its place and its remedy.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Finding {
    /// Its kind.
    pub code: Code,
    /// How much it matters.
    pub severity: Severity,
    /// The file in the game that it is about, or an archive's path from the top of the game folder.
    pub path: GamePath,
    /// Where that comes from. For a file that is missing, the game folder.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub origin: Origin,
    /// The line to change, from 1.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub line: Option<u32>,
    /// What is wrong, and what the game does about it.
    pub message: String,
    /// When the game stops over it, if it does.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub stops: Option<Stops>,
    /// How the game gets to it, from a unit, a weapon or a map.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub chain: Vec<String>,
    /// Every name or path that it is about, where it is about several.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub names: Vec<String>,
    /// The other places that have the same fault, or suffer from it.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub also: Vec<Location>,
    /// What wins, if the fault is that two things clash.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub rival: Option<Location>,
    /// What to do.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub remedy: Remedy,
    /// In a preflight, whether the additions bring it about.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub new: Option<bool>,
    /// Whether there is no base game, which might cure it.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "std::ops::Not::not"))]
    pub held_back: bool,
    /// The things that it is about, where its file alone does not say.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) subjects: Vec<Subject>,
}

/// When the game stops. It displays as words that follow "the game stops".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Stops {
    /// Before its main menu.
    Start,
    /// When it lists the maps.
    MapList,
    /// While it loads any battle.
    EveryBattle,
    /// While it loads any battle that is not on a lava world.
    NonLavaBattles,
    /// While it loads any battle on a lava world.
    LavaBattles,
    /// When a battle has a player of one side.
    ThisSide,
    /// While it loads any map that uses something.
    SomeMaps,
    /// While it loads one map.
    ThisMap,
    /// When one campaign is read.
    ThisCampaign,
    /// When one unit is created.
    ThisUnit,
    /// When one page of a menu is opened.
    ThisPage,
}

impl Finding {
    pub(crate) fn new(
        code: Code,
        path: GamePath,
        origin: Origin,
        message: impl Display,
    ) -> Finding {
        Finding {
            code,
            severity: code.severity(),
            path,
            origin,
            line: None,
            message: message.to_string(),
            stops: None,
            chain: Vec::new(),
            names: Vec::new(),
            also: Vec::new(),
            rival: None,
            remedy: Remedy::new(code.remedy()),
            new: None,
            held_back: false,
            subjects: Vec::new(),
        }
    }

    pub(crate) fn at<'a>(
        code: Code,
        place: impl Into<Place<'a>>,
        message: impl Display,
    ) -> Finding {
        let Place { file, line } = place.into();
        Finding { line, ..Finding::new(code, file.path(), file.source().origin(), message) }
    }

    /// A finding on a path that no source holds. The mount has to have some source.
    pub(crate) fn in_game(code: Code, vfs: &Vfs, path: GamePath, message: impl Display) -> Finding {
        Finding::new(code, path, vfs.sources()[0].origin(), message)
    }

    /// For an error on a host file below the folder of `source`, or on one of its members.
    pub(crate) fn in_folder(code: Code, source: &Source, error: &hapi_archive::Error) -> Finding {
        let on_host = error.file().and_then(|file| file.strip_prefix(source.path()).ok());
        let path = on_host.map(|path| GamePath::new(path.to_string_lossy()));
        let path = path.or_else(|| error.member().cloned()).unwrap_or_default();
        Finding::new(code, path, source.origin(), error.kind())
    }

    /// A finding whose cause, line and remedy are those of a flaw in the text.
    pub(crate) fn of_flaw(
        code: Code,
        file: File<'_>,
        flaw: &Flaw,
        message: impl Display,
    ) -> Finding {
        Finding::at(code, Place::at(file, flaw.line), message)
            .with_remedy(Remedy::new(flaw.kind.remedy()))
    }

    pub(crate) fn unreadable(file: File<'_>, error: &hapi_archive::Error) -> Finding {
        let finding = Finding::at(Code::CorruptFile, file, error.kind());
        match error.remedy() {
            Some(remedy) => finding.with_remedy(remedy.widen()),
            None => finding,
        }
    }

    pub(crate) fn with_remedy(self, remedy: Remedy) -> Finding {
        Finding { remedy, ..self }
    }

    pub(crate) fn stopping(self, stops: Stops) -> Finding {
        let message = format!("{}; the game stops {stops}", self.message);
        Finding { stops: Some(stops), message, ..self }
    }

    pub(crate) fn about(mut self, subject: Subject) -> Finding {
        self.subjects.push(subject);
        self
    }

    pub(crate) fn against(self, rival: Place<'_>) -> Finding {
        Finding { rival: Some(rival.into()), ..self }
    }

    /// Marks a finding that the base game might cure. The mark stays only if there is no base game.
    pub(crate) fn unless_base_supplies(self) -> Finding {
        Finding { held_back: true, ..self }
    }

    /// For going past the stock game's limit under a profile whose own is not known.
    pub(crate) fn in_doubt(self) -> Finding {
        let remedy = "This profile's limit is not known. If you know it, set it in a profile file of your own.";
        Finding { severity: Severity::Warning, ..self.with_remedy(Remedy::new(remedy)) }
    }

    /// The things that it is about. There are none where its file alone says.
    pub fn subjects(&self) -> &[Subject] {
        &self.subjects
    }

    /// Whether it is an error.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Its own source, then those of its other places and of its rival.
    pub fn origins(&self) -> impl Iterator<Item = &Origin> {
        let others = self.also.iter().chain(&self.rival).map(|location| &location.origin);
        std::iter::once(&self.origin).chain(others)
    }
}

impl Display for Stops {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Stops::Start => "when it starts",
            Stops::MapList => "at the list of maps, which locks out every map",
            Stops::EveryBattle => "at every battle",
            Stops::NonLavaBattles => "at every battle but those on lava worlds",
            Stops::LavaBattles => "at every battle on a lava world",
            Stops::ThisSide => "at every battle that this side is in",
            Stops::SomeMaps => "at every map that uses it",
            Stops::ThisMap => "at this map",
            Stops::ThisCampaign => "at this campaign",
            Stops::ThisUnit => "when this unit is created",
            Stops::ThisPage => "when this page is opened",
        })
    }
}
