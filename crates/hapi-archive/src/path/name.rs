use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use crate::PathHash;
use crate::path::compare_names;

/// Text that compares, sorts and hashes as the game's names do: the case of A to Z is ignored.
///
/// Unlike a [`GamePath`](crate::GamePath), it gives `/` and `.` no meaning, so it suits the names
/// of units, sections and keys as well as those of files. It wraps owned or borrowed text.
///
/// ```
/// use hapi_archive::Name;
///
/// assert_eq!(Name("ARMCOM"), Name(String::from("armcom")));
/// assert_ne!(Name("é"), Name("É"));
/// assert!(Name("ab") < Name("a_b"));
/// assert_eq!(Name("Weapon2").strip_prefix("weapon"), Some("2"));
/// assert_eq!(Name("a.FBI").strip_suffix(".fbi"), Some("a"));
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
pub struct Name<S = String>(pub S);

impl<S: AsRef<str>> Name<S> {
    /// The name as spelled.
    pub fn as_str(&self) -> &str {
        self.0.as_ref()
    }

    /// What follows `prefix`, if the name starts with it in any case.
    pub fn strip_prefix(&self, prefix: &str) -> Option<&str> {
        let (start, rest) = self.as_str().split_at_checked(prefix.len())?;
        (Name(start) == Name(prefix)).then_some(rest)
    }

    /// What precedes `suffix`, if the name ends with it in any case.
    pub fn strip_suffix(&self, suffix: &str) -> Option<&str> {
        let name = self.as_str();
        let (rest, end) = name.split_at_checked(name.len().checked_sub(suffix.len())?)?;
        (Name(end) == Name(suffix)).then_some(rest)
    }
}

impl<A: AsRef<str>, B: AsRef<str>> PartialEq<Name<B>> for Name<A> {
    #[inline]
    fn eq(&self, other: &Name<B>) -> bool {
        self.as_str().eq_ignore_ascii_case(other.as_str())
    }
}

impl<S: AsRef<str>> Eq for Name<S> {}

impl<S: AsRef<str>> Ord for Name<S> {
    fn cmp(&self, other: &Name<S>) -> Ordering {
        compare_names(self.as_str(), other.as_str())
    }
}

impl<S: AsRef<str>> PartialOrd for Name<S> {
    fn partial_cmp(&self, other: &Name<S>) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<S: AsRef<str>> Hash for Name<S> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(PathHash::ROOT.join(self.as_str()).to_u64());
    }
}

/// Lets an `IndexMap` or a `hashbrown` map with owned keys be searched with a borrowed name.
impl hashbrown::Equivalent<Name<String>> for Name<&str> {
    fn equivalent(&self, key: &Name<String>) -> bool {
        self == key
    }
}

impl<S: AsRef<str>> AsRef<str> for Name<S> {
    fn as_ref(&self) -> &str {
        self.as_str()
    }
}

impl<S: AsRef<str>> fmt::Display for Name<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
