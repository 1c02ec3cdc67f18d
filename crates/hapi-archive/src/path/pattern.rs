use std::str::FromStr;

use crate::path::compose;
use crate::{Error, ErrorKind, GamePath, Result};

const OPTIONS: glob::MatchOptions = glob::MatchOptions {
    case_sensitive: false,
    require_literal_separator: true,
    require_literal_leading_dot: false,
};

/// A glob that ignores ASCII case and accepts both separators.
///
/// With no separator it matches the last name, otherwise the whole path; `**` spans folders. It
/// also matches whatever it equals, since many maps have brackets in their names. With a separator
/// at its end, it selects all that is in the folders that it matches. The empty pattern selects
/// everything. `[!b]` and `[^b]` both match any character but `b`.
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
    /// The glob as it was typed, for text that is no path.
    text_glob: Option<glob::Pattern>,
    spans_folders: bool,
    names_folder: bool,
}

impl Pattern {
    /// Whether the pattern selects `path`.
    pub fn matches(&self, path: &GamePath) -> bool {
        match self {
            _ if self.is_empty() => true,
            _ if self.names_folder => self.matches_folder_of(path),
            _ => self.matches_itself(path),
        }
    }

    /// Whether the pattern matches all of `text`, in which `/` is a character like any other.
    ///
    /// ```
    /// assert!("radar*".parse::<hapi_archive::Pattern>()?.matches_text("Radar/Sonar Jammer"));
    /// # Ok::<(), hapi_archive::Error>(())
    /// ```
    pub fn matches_text(&self, text: &str) -> bool {
        let options = glob::MatchOptions { require_literal_separator: false, ..OPTIONS };
        self.is_empty()
            || text.eq_ignore_ascii_case(self.as_str())
            || self.text_glob.as_ref().is_some_and(|glob| glob.matches_with(text, options))
    }

    /// Whether it matches `path` or a folder that holds it. A pattern with no name in it covers
    /// nothing, so that `$UNSET` or `$UNSET/` in a script cannot exclude everything.
    pub(crate) fn covers(&self, path: &GamePath) -> bool {
        !self.as_str().is_empty() && (self.matches_itself(path) || self.matches_folder_of(path))
    }

    fn is_empty(&self) -> bool {
        self.as_str().is_empty() && !self.names_folder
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
        let glob = compile(literal.as_str())?;
        let spans_folders = pattern.trim_end_matches(['/', '\\']).contains(['/', '\\']);
        Ok(Pattern {
            lowercase: literal.as_str().to_lowercase(),
            literal,
            glob,
            text_glob: compile(&compose(pattern))?,
            spans_folders,
            names_folder: pattern.ends_with(['/', '\\']),
        })
    }
}

/// Compiles a glob, after putting `[^b]` and `arm**` in the forms that the `glob` crate takes.
fn compile(pattern: &str) -> Result<Option<glob::Pattern>> {
    let (mut glob, mut rest) = (String::new(), pattern);
    while let Some(start) = rest.find(['*', '[']) {
        glob.push_str(&rest[..start]);
        rest = &rest[start..];
        if let Some(class) = rest.strip_prefix('[') {
            let members = class.strip_prefix(['^', '!']);
            glob.push_str(if members.is_some() { "[!" } else { "[" });
            let members = members.unwrap_or(class);
            // An unclosed bracket is a fine part of a name. A class's first member may be `]`.
            let Some((end, _)) = members.char_indices().skip(1).find(|&(_, c)| c == ']') else {
                return Ok(None);
            };
            glob.push_str(&members[..=end]);
            rest = &members[end + 1..];
        } else {
            let after = rest.trim_start_matches('*');
            let is_whole_name = (glob.is_empty() || glob.ends_with('/'))
                && (after.is_empty() || after.starts_with('/'));
            glob.push_str(if is_whole_name && rest.starts_with("**") { "**" } else { "*" });
            rest = after;
        }
    }
    glob::Pattern::new(&(glob + rest))
        .map(Some)
        .map_err(|error| ErrorKind::Pattern(error.msg).into())
}

/// The `patterns` that apply to none of `paths`.
fn idle(
    patterns: &[Pattern],
    mut paths: impl Iterator<Item = GamePath>,
    applies: fn(&Pattern, &GamePath) -> bool,
) -> Vec<&Pattern> {
    let mut idle = Vec::from_iter(patterns);
    while !idle.is_empty()
        && let Some(path) = paths.next()
    {
        idle.retain(|pattern| !applies(pattern, &path));
    }
    idle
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
    pub fn unmatched(&self, paths: impl Iterator<Item = GamePath>) -> Vec<&Pattern> {
        idle(&self.include, paths, Pattern::matches)
    }

    /// The patterns of [`exclude`](Self::exclude) that leave out none of `paths`.
    pub fn unmatched_exclusions(&self, paths: impl Iterator<Item = GamePath>) -> Vec<&Pattern> {
        idle(&self.exclude, paths, Pattern::covers)
    }

    pub(crate) fn excludes(&self, path: &GamePath) -> bool {
        self.exclude.iter().any(|pattern| pattern.covers(path))
    }
}
