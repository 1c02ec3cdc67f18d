use std::str::FromStr;

use crate::{Entry, Error, ErrorKind, GamePath, Result};

/// A glob that ignores ASCII case and accepts both separators.
///
/// With no separator it matches the last name, otherwise the whole path; `**` spans folders. It
/// also matches whatever it equals, since many maps have brackets in their names. With a separator
/// at its end, it selects all that is in the folders that it matches.
///
/// ```
/// use hapi_archive::Pattern;
///
/// assert!("*.FBI".parse::<Pattern>()?.matches(&"units/armcom.fbi".into()));
/// assert!("[V] Map.ota".parse::<Pattern>()?.matches(&"maps/[V] Map.ota".into()));
/// assert!(!"features/*.tdf".parse::<Pattern>()?.matches(&"features/urban/cars.tdf".into()));
/// assert!(r"features\".parse::<Pattern>()?.matches(&"features/urban/cars.tdf".into()));
/// # Ok::<(), hapi_archive::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pattern {
    literal: GamePath,
    lowercase: String,
    glob: Option<glob::Pattern>,
    spans_folders: bool,
    names_folder: bool,
}

impl Pattern {
    /// Whether the pattern selects `path`.
    pub fn matches(&self, path: &GamePath) -> bool {
        if self.names_folder { self.matches_folder_of(path) } else { self.matches_itself(path) }
    }

    /// Whether `path` matches, or holds the pattern as plain text in any case: what a search box
    /// should find.
    pub fn occurs_in(&self, path: &GamePath) -> bool {
        path.as_str().to_lowercase().contains(&self.lowercase) || self.matches(path)
    }

    fn matches_folder_of(&self, path: &GamePath) -> bool {
        std::iter::successors(path.parent(), GamePath::parent)
            .any(|folder| self.matches_itself(&folder))
    }

    fn matches_itself(&self, path: &GamePath) -> bool {
        const OPTIONS: glob::MatchOptions = glob::MatchOptions {
            case_sensitive: false,
            require_literal_separator: true,
            require_literal_leading_dot: false,
        };
        let subject = if self.spans_folders { path.as_str() } else { path.file_name() };
        subject.eq_ignore_ascii_case(self.literal.as_str())
            || self.glob.as_ref().is_some_and(|glob| glob.matches_with(subject, OPTIONS))
    }

    /// The pattern with `/` for each separator.
    pub fn as_str(&self) -> &str {
        self.literal.as_str()
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(pattern: &str) -> Result<Pattern> {
        let literal = GamePath::new(pattern);
        let glob = match glob::Pattern::new(literal.as_str()) {
            Ok(glob) => Some(glob),
            // An unclosed bracket is a fine part of a name.
            Err(_) if pattern.contains('[') => None,
            Err(error) => return Err(ErrorKind::Pattern(error.msg).into()),
        };
        let spans_folders = pattern.trim_end_matches(['/', '\\']).contains(['/', '\\']);
        Ok(Pattern {
            lowercase: literal.as_str().to_lowercase(),
            literal,
            glob,
            spans_folders,
            names_folder: pattern.ends_with(['/', '\\']),
        })
    }
}

/// Which paths a job takes. The default takes all.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// If there are any, a path has to match one.
    pub include: Vec<Pattern>,
    /// A path is left out if it, or a folder that holds it, matches one.
    pub exclude: Vec<Pattern>,
}

impl Filter {
    /// Whether the filter takes `path`.
    pub fn matches(&self, path: &GamePath) -> bool {
        (self.include.is_empty() || self.include.iter().any(|pattern| pattern.matches(path)))
            && !self.excludes(path)
    }

    /// The patterns of [`include`](Self::include) that select none of `paths`.
    pub fn unmatched(&self, mut paths: impl Iterator<Item = GamePath>) -> Vec<&Pattern> {
        let mut unmatched: Vec<&Pattern> = self.include.iter().collect();
        while !unmatched.is_empty()
            && let Some(path) = paths.next()
        {
            unmatched.retain(|pattern| !pattern.matches(&path));
        }
        unmatched
    }

    /// Whether a walk keeps `entry`. It enters every folder that is not excluded.
    pub(crate) fn admits(&self, entry: Entry<'_>) -> bool {
        if entry.is_dir() { !self.excludes(&entry.path()) } else { self.matches(&entry.path()) }
    }

    fn excludes(&self, path: &GamePath) -> bool {
        self.exclude
            .iter()
            .any(|pattern| pattern.matches_itself(path) || pattern.matches_folder_of(path))
    }
}
