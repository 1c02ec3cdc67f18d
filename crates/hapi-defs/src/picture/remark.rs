//! One line of a map's lint.

use std::fmt;

use super::input::Input;
use crate::{Finding, Remedy, Severity};

/// How much a remark matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
pub enum Level {
    /// The check calls it an error.
    Error,
    /// The check calls it a warning.
    Warning,
    /// The map works, but its maker would want to know.
    Advice,
}

/// A finding of the check, or a piece of advice.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Remark {
    /// Its kind.
    pub code: &'static str,
    /// That kind in words.
    pub title: &'static str,
    /// How much it matters.
    pub severity: Level,
    /// The file that it is about: a host path for a map on the host, and otherwise one in the game.
    pub path: String,
    /// The line to change, from 1.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub line: Option<u32>,
    /// What is wrong.
    pub message: String,
    /// What to do.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub remedy: Remedy,
}

/// A kind of advice.
pub(super) struct Rule {
    pub code: &'static str,
    pub title: &'static str,
    pub remedy: &'static str,
}

impl Rule {
    pub fn at(&self, file: &Input<'_>, line: Option<u32>, message: String) -> Remark {
        let Rule { code, title, remedy } = *self;
        let (path, remedy) = (file.to_string(), Remedy::new(remedy));
        Remark { code, title, severity: Level::Advice, path, line, message, remedy }
    }
}

impl From<&Finding> for Remark {
    fn from(finding: &Finding) -> Remark {
        Remark {
            code: finding.code.name(),
            title: finding.code.title(),
            severity: match finding.severity {
                Severity::Error => Level::Error,
                Severity::Warning => Level::Warning,
                Severity::Note => Level::Advice,
            },
            path: finding.path.to_string(),
            line: finding.line,
            message: finding.message.clone(),
            remedy: finding.remedy.clone(),
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Level::Error => "error",
            Level::Warning => "warning",
            Level::Advice => "advice",
        })
    }
}
