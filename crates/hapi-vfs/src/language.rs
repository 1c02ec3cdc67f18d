use std::fmt;
use std::str::FromStr;

/// The language that the game is started in. Its loaders look in `<folder>-<language>/` before
/// `<folder>/`. Paths are resolved as they are written, whatever the language.
///
/// ```
/// use hapi_vfs::Language;
///
/// assert_eq!(Language::default().as_str(), "english");
/// assert_eq!("german".parse::<Language>()?.folder("units"), "units-german");
/// assert!("../german".parse::<Language>().is_err());
/// # Ok::<(), hapi_vfs::LanguageError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
pub struct Language(String);

/// Why a text is not a [`Language`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a language is a word that can end a folder's name, such as german")]
pub struct LanguageError;

impl Language {
    /// Its name.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The folder that the loaders try before `folder`.
    pub fn folder(&self, folder: &str) -> String {
        format!("{folder}-{self}")
    }
}

impl Default for Language {
    fn default() -> Language {
        Language("english".into())
    }
}

impl FromStr for Language {
    type Err = LanguageError;

    fn from_str(typed: &str) -> Result<Language, LanguageError> {
        let name = typed.trim();
        let is_plain = |letter: char| letter.is_alphanumeric() || "-_ ".contains(letter);
        let is_valid = !name.is_empty() && name.chars().all(is_plain);
        is_valid.then(|| Language(name.to_owned())).ok_or(LanguageError)
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
