//! What a user can do about a fault, as data that each front end puts in its own words.

use std::borrow::Cow;
use std::fmt;
use std::path::PathBuf;

use crate::Limit;

/// A sentence of advice and, if a program can carry it out, the action. It displays as the sentence.
///
/// Each crate above this one has an action type of its own, which includes those below it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Remedy<A = Action> {
    /// Whole sentences, which name no command and no flag.
    #[cfg_attr(feature = "serde", serde(rename = "remedy"))]
    pub advice: Cow<'static, str>,
    /// What the last of those sentences asks for.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub action: Option<A>,
}

impl<A> Remedy<A> {
    /// Advice that only a person can follow.
    pub fn new(advice: impl Into<Cow<'static, str>>) -> Remedy<A> {
        Remedy { advice: advice.into(), action: None }
    }

    /// Advice with the action that carries it out.
    pub fn by(advice: impl Into<Cow<'static, str>>, action: impl Into<A>) -> Remedy<A> {
        Remedy { advice: advice.into(), action: Some(action.into()) }
    }

    /// The same remedy, with the action type of a crate further up.
    pub fn widen<B: From<A>>(self) -> Remedy<B> {
        Remedy { advice: self.advice, action: self.action.map(B::from) }
    }
}

impl<A> fmt::Display for Remedy<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.advice)
    }
}

/// What a program can do about a fault in one archive or folder.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(tag = "kind", rename_all = "kebab-case"))]
pub enum Action {
    /// Write the archive anew, in its own place.
    Repair {
        /// The archive.
        #[cfg_attr(feature = "serde", serde(serialize_with = "serialize_path"))]
        archive: PathBuf,
    },
    /// Write a version 1 copy of the archive.
    Convert {
        /// The archive.
        #[cfg_attr(feature = "serde", serde(serialize_with = "serialize_path"))]
        archive: PathBuf,
        /// Where the copy goes.
        #[cfg_attr(feature = "serde", serde(serialize_with = "serialize_path"))]
        target: PathBuf,
    },
    /// Run the job again with a higher limit.
    RaiseLimit {
        /// The limit that was passed.
        limit: Limit,
        /// A value that allows what was found.
        to: u64,
    },
    /// Run the job again, following links that lead outside the folder.
    FollowLinks,
    /// Run the job again, replacing what is in the way.
    Overwrite,
}

impl Limit {
    /// What to do once `found` has passed this limit's value of `max`.
    pub(crate) fn remedy(self, max: u64, found: u64) -> Remedy {
        match self.raised(max, found) {
            Some(to) => Remedy::by(
                "If you trust the input, raise the limit.",
                Action::RaiseLimit { limit: self, to },
            ),
            None => Remedy::new("The limit cannot be raised that far, so leave the input out."),
        }
    }
}

/// Serialises a host path as text. Serde's own form fails on a name that is not Unicode.
#[cfg(feature = "serde")]
pub fn serialize_path<S: serde::Serializer>(
    path: &std::path::Path,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&crate::words::host_path(path))
}
