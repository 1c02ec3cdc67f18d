use std::borrow::Cow;

use hapi_vfs::{File, GamePath, Origin, Source};

use crate::load::Place;
use crate::{Code, Remedy, Severity};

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
    /// The line, from 1.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub line: Option<u32>,
    /// What is wrong, and what the game does about it.
    pub message: String,
    /// What to do.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub remedy: Remedy,
    /// In a preflight, whether the additions bring it about.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub new: Option<bool>,
}

impl Finding {
    pub(crate) fn new(
        code: Code,
        path: GamePath,
        origin: Origin,
        message: impl Into<String>,
    ) -> Finding {
        let (severity, remedy) = (code.severity(), Remedy::new(code.remedy()));
        Finding {
            code,
            severity,
            path,
            origin,
            line: None,
            message: message.into(),
            remedy,
            new: None,
        }
    }

    pub(crate) fn in_file(code: Code, file: File<'_>, message: impl Into<String>) -> Finding {
        Finding::new(code, file.path(), file.source().origin(), message)
    }

    pub(crate) fn at(code: Code, place: Place<'_>, message: impl Into<String>) -> Finding {
        Finding { line: Some(place.line), ..Finding::in_file(code, place.file, message) }
    }

    /// For an error on a host file below the folder of `source`, or on one of its members.
    pub(crate) fn in_folder(code: Code, source: &Source, error: &hapi_archive::Error) -> Finding {
        let on_host = error.file().and_then(|file| file.strip_prefix(source.path()).ok());
        let path = on_host.map(|path| GamePath::new(path.to_string_lossy()));
        let path = path.or_else(|| error.member().cloned()).unwrap_or_default();
        Finding::new(code, path, source.origin(), error.kind().to_string())
    }

    pub(crate) fn unreadable(file: File<'_>, error: &hapi_archive::Error) -> Finding {
        Finding::in_file(Code::CorruptFile, file, error.kind().to_string())
    }

    pub(crate) fn with_remedy(self, remedy: impl Into<Cow<'static, str>>) -> Finding {
        Finding { remedy: Remedy::new(remedy), ..self }
    }

    pub(crate) fn remedied(self, remedy: Remedy) -> Finding {
        Finding { remedy, ..self }
    }

    /// For going past the stock game's limit under a profile whose own is not known.
    pub(crate) fn in_doubt(self) -> Finding {
        let remedy = "This profile's limit is not known. If you know it, set it in a profile file of your own.";
        Finding { severity: Severity::Warning, ..self.with_remedy(remedy) }
    }

    /// Whether it is an error.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}
