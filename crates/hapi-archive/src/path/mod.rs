//! The one place that knows about letter case, separators and the code page.

mod extension;
mod hash;
mod name;
mod pattern;

use std::borrow::Cow;
use std::cmp::Ordering;
use std::ffi::OsStr;
use std::fmt;
use std::hash::{Hash, Hasher};

use encoding_rs::WINDOWS_1252;
use unicode_normalization::UnicodeNormalization;

pub use self::extension::Extension;
pub use self::hash::PathHash;
pub use self::name::Name;
pub use self::pattern::{Filter, Pattern};

const SEPARATORS: [char; 2] = ['/', '\\'];

/// A path inside an archive or a game, with `/` between its names.
///
/// It keeps its spelling, but compares, sorts and hashes as the game does: ASCII letters are
/// upper-cased first, and nothing else is.
///
/// ```
/// use hapi_archive::GamePath;
///
/// let path = GamePath::new(r"Units\ARMCOM.fbi");
/// assert_eq!(path.as_str(), "Units/ARMCOM.fbi");
/// assert_eq!(path, GamePath::new("/units/armcom.FBI"));
/// assert_ne!(GamePath::new("é"), GamePath::new("É"));
/// assert!(GamePath::new("ab.ufo") < GamePath::new("a_b.ufo"));
/// ```
#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
pub struct GamePath(String);

impl GamePath {
    /// Reads a path as a person types it: with either separator, and perhaps with empty names,
    /// `.`, or accents stored apart from their letters. The empty path is the root.
    pub fn new(path: impl AsRef<str>) -> GamePath {
        let typed = compose(path.as_ref());
        let mut path = String::with_capacity(typed.len());
        for name in typed.split(SEPARATORS).filter(|name| !matches!(*name, "" | ".")) {
            if !path.is_empty() {
                path.push('/');
            }
            path.push_str(name);
        }
        GamePath(path)
    }

    /// Takes names that are already joined, exactly as they were stored.
    pub(crate) fn verbatim(path: String) -> GamePath {
        GamePath(path)
    }

    /// The last name of a host path, as the game would see it.
    pub fn from_file_name(host_path: &std::path::Path) -> GamePath {
        GamePath(decode_host_name(host_path.file_name().unwrap_or_default()).into_owned())
    }

    /// A relative host path, as the game would see it.
    pub(crate) fn from_host(relative: &std::path::Path) -> GamePath {
        GamePath(relative.iter().map(decode_host_name).collect::<Vec<_>>().join("/"))
    }

    /// The path as spelled.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The names from the root down.
    pub fn names(&self) -> impl DoubleEndedIterator<Item = &str> {
        // Names are short, and a set of characters is searched for with less setting up than one.
        self.0.split_terminator(['/'])
    }

    /// The last name.
    pub fn file_name(&self) -> &str {
        self.names().next_back().unwrap_or_default()
    }

    /// The last name without its extension.
    pub fn file_stem(&self) -> &str {
        split_extension(self.file_name()).0
    }

    /// What follows the last dot of the last name.
    pub fn extension(&self) -> Option<&str> {
        split_extension(self.file_name()).1
    }

    /// Whether the extension is `extension`, in any case.
    pub fn has_extension(&self, extension: &str) -> bool {
        self.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }

    /// The folder that holds this path, or `None` for the root.
    pub fn parent(&self) -> Option<GamePath> {
        let folder = self.0.rsplit_once('/').map_or("", |(folder, _)| folder);
        (!self.0.is_empty()).then(|| GamePath(folder.to_owned()))
    }

    /// This path followed by `relative`.
    pub fn join(&self, relative: impl AsRef<str>) -> GamePath {
        GamePath::new(format!("{self}/{}", relative.as_ref()))
    }

    /// The same path, spelled with lower-case ASCII letters.
    pub fn into_lowercase(mut self) -> GamePath {
        self.0.make_ascii_lowercase();
        self
    }

    /// The hash that [`Entry::path_hash`](crate::Entry::path_hash) gives for this path.
    #[doc(hidden)]
    pub fn path_hash(&self) -> PathHash {
        self.folder_and_path_hash().1
    }

    /// What [`Entry::folder_hash`](crate::Entry::folder_hash) gives for this path, and its own hash.
    #[doc(hidden)]
    pub fn folder_and_path_hash(&self) -> (PathHash, PathHash) {
        let descend = |(_, folder): (_, PathHash), name| (folder, folder.join(name));
        self.names().fold((PathHash::ROOT, PathHash::ROOT), descend)
    }
}

/// Decodes names and text files of the game, which are Windows-1252. No byte is lost.
///
/// ```
/// assert_eq!(hapi_archive::decode_text(b"Stra\xDFe"), "Straße");
/// ```
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    WINDOWS_1252.decode_without_bom_handling(bytes).0
}

/// The inverse of [`decode_text`], or `None` if the code page lacks a character.
pub fn encode_text(text: &str) -> Option<Cow<'_, [u8]>> {
    let (bytes, _, is_lossy) = WINDOWS_1252.encode(text);
    (!is_lossy).then_some(bytes)
}

/// A host name that is not Unicode holds an archive's raw bytes, as other extractors write them.
pub(crate) fn decode_host_name(name: &OsStr) -> Cow<'_, str> {
    name.to_str().map_or_else(|| decode_text(name.as_encoded_bytes()), compose)
}

/// Joins accents to their letters. macOS stores them apart, which the code page cannot.
pub(crate) fn compose(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.nfc().collect::<String>().into() }
}

/// Whether a path can lead to an entry of this name.
#[inline]
pub(crate) fn is_usable_name(name: &str) -> bool {
    !is_navigation(name) && !holds_separator(name)
}

#[inline]
pub(crate) fn is_navigation(name: &str) -> bool {
    matches!(name, "" | "." | "..")
}

/// NUL counts, since it ends a stored name.
pub(crate) fn holds_separator(text: &str) -> bool {
    memchr::memchr3(b'/', b'\\', 0, text.as_bytes()).is_some()
}

/// The order in which Windows hands names to the game.
pub(crate) fn compare_names(a: &str, b: &str) -> Ordering {
    let upper = |byte: u8| byte.to_ascii_uppercase();
    a.bytes().map(upper).cmp(b.bytes().map(upper))
}

pub(crate) fn split_extension(name: &str) -> (&str, Option<&str>) {
    name.rsplit_once('.').map_or((name, None), |(stem, extension)| (stem, Some(extension)))
}

impl PartialEq for GamePath {
    fn eq(&self, other: &GamePath) -> bool {
        self.0.eq_ignore_ascii_case(&other.0)
    }
}

impl Eq for GamePath {}

impl Ord for GamePath {
    fn cmp(&self, other: &GamePath) -> Ordering {
        compare_names(&self.0, &other.0)
    }
}

impl PartialOrd for GamePath {
    fn partial_cmp(&self, other: &GamePath) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for GamePath {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.path_hash().to_u64());
    }
}

impl AsRef<str> for GamePath {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl From<&str> for GamePath {
    fn from(path: &str) -> GamePath {
        GamePath::new(path)
    }
}

impl fmt::Display for GamePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl fmt::Debug for GamePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.0, f)
    }
}
