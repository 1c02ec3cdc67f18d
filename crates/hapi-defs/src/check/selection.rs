//! Which findings a user wants to see, and which of them count as failure.

use hapi_vfs::{Pattern, SourceId, Vfs};

use super::{Check, rank};
use crate::{Code, Error, Finding, Name, Result, Severity};

/// Which findings to list. The default is every error and warning that is not held back.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// If there are any, only findings with these codes. That includes their notes.
    pub codes: Vec<Code>,
    /// If there are any, only findings that these sources have a part in.
    pub sources: Vec<SourceId>,
    /// Only findings of this severity.
    pub severity: Option<Severity>,
    /// Only findings whose path matches.
    pub path: Option<Pattern>,
    /// Also list notes.
    pub notes: bool,
    /// Also list what is held back for lack of a base game.
    pub held_back: bool,
}

/// Which findings make a check a failure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FailOn {
    /// Any error.
    #[default]
    Error,
    /// Any error or warning.
    Warning,
    /// Any error that the mount's additions bring about.
    New,
}

impl Selection {
    /// The ids of the sources, mounted or not, whose file name `pattern` selects. It fails if
    /// there is none, since an empty list of findings would read as an all-clear.
    pub fn sources_named(vfs: &Vfs, pattern: &Pattern) -> Result<Vec<SourceId>> {
        let mounted = vfs.sources().iter().map(|source| (source.id(), source.name()));
        let all = mounted.chain(vfs.skipped().iter().map(|skipped| (skipped.id(), skipped.name())));
        let typed = hapi_vfs::GamePath::new(pattern.as_str());
        let is_meant = |name: &str| {
            let stem = name.rsplit_once('.').map(|(stem, _)| Name(stem));
            pattern.matches_text(name)
                || [Some(Name(name)), stem].contains(&Some(Name(typed.file_name())))
        };
        let ids: Vec<SourceId> = all.filter(|(_, name)| is_meant(name)).map(|(id, _)| id).collect();
        if ids.is_empty() { Err(Error::NoSuchSource(pattern.as_str().to_owned())) } else { Ok(ids) }
    }

    fn takes(&self, finding: &Finding) -> bool {
        let wants_notes =
            self.notes || self.severity == Some(Severity::Note) || !self.codes.is_empty();
        (wants_notes || finding.severity != Severity::Note)
            && (self.held_back || !finding.held_back)
            && (self.codes.is_empty() || self.codes.contains(&finding.code))
            && (self.sources.is_empty()
                || finding.origins().any(|origin| self.sources.contains(&origin.id)))
            && self.severity.is_none_or(|severity| finding.severity == severity)
            && self.path.as_ref().is_none_or(|path| path.matches(&finding.path))
    }
}

impl Check {
    /// The findings that `selection` takes: the worst first, and last those that are held back.
    pub fn select(&self, selection: &Selection) -> Vec<&Finding> {
        let all = self.findings.iter().chain(&self.unlisted);
        let mut taken: Vec<&Finding> = all.filter(|finding| selection.takes(finding)).collect();
        taken.sort_by_key(|finding| rank(finding));
        taken
    }

    /// The same report with only those findings. The counts are still those of the whole check.
    pub fn narrowed(&self, selection: &Selection) -> Check {
        Check {
            findings: self.select(selection).into_iter().cloned().collect(),
            unlisted: Vec::new(),
            profile: self.profile.clone(),
            profile_basis: self.profile_basis.clone(),
            order: self.order.clone(),
            preflight: self.preflight.clone(),
            ..*self
        }
    }

    /// Whether the whole check is a failure by that measure. With no additions, every error is new.
    pub fn fails(&self, on: FailOn) -> bool {
        0 < match on {
            FailOn::Error => self.errors,
            FailOn::Warning => self.errors + self.warnings,
            FailOn::New => self.new_errors.unwrap_or(self.errors),
        }
    }
}
