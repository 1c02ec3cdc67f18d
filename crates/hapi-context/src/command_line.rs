//! Words to type, quoted so that a shell takes each of them literally.

use std::ffi::OsString;
use std::path::{self, MAIN_SEPARATOR, Path, PathBuf};

/// A command, or a part of one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct CommandLine(Vec<Word>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Word {
    Text(OsString),
    Path(PathBuf),
}

/// Whose rules of quoting apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shell {
    /// sh, bash, zsh and fish.
    Posix,
    /// cmd and PowerShell, which a program cannot tell apart.
    Windows,
}

impl CommandLine {
    /// Starts with `words`, which are the program's own and split at spaces.
    pub fn of(words: &'static str) -> CommandLine {
        words.split(' ').fold(CommandLine::default(), CommandLine::word)
    }

    /// Adds one word, whatever it holds.
    pub fn word(mut self, word: impl Into<OsString>) -> CommandLine {
        self.0.push(Word::Text(word.into()));
        self
    }

    /// Adds a path on the host.
    pub fn path(mut self, path: impl Into<PathBuf>) -> CommandLine {
        self.0.push(Word::Path(path.into()));
        self
    }

    /// Adds an option whose value is not a path.
    pub fn option(self, flag: &str, value: impl Into<OsString>) -> CommandLine {
        let value = value.into();
        // As a word of its own, such a value would be taken for another option.
        if value.as_encoded_bytes().starts_with(b"-") {
            self.word(OsString::from_iter([flag.as_ref(), "=".as_ref(), value.as_os_str()]))
        } else {
            self.word(flag).word(value)
        }
    }

    /// Adds the words of `other`.
    pub fn then(mut self, other: &CommandLine) -> CommandLine {
        self.0.extend_from_slice(&other.0);
        self
    }

    /// The same words for a command that takes a leading path as the value of `flag`.
    pub(crate) fn with_operand_as(mut self, flag: &str) -> CommandLine {
        if let Some(Word::Path(_)) = self.0.first() {
            self.0.insert(0, Word::Text(flag.into()));
        }
        self
    }

    pub(crate) fn has(&self, flag: &str) -> bool {
        let is_flag = |text: &OsString| text.to_string_lossy().split('=').next() == Some(flag);
        self.0.iter().any(|word| matches!(word, Word::Text(text) if is_flag(text)))
    }

    /// The same words, meaning the same from any folder.
    pub(crate) fn anchored(mut self) -> CommandLine {
        for word in &mut self.0 {
            if let Word::Path(path) = word
                && let Ok(absolute) = path::absolute(&path)
            {
                *path = absolute;
            }
        }
        self
    }

    /// What to type, unless a word has no spelling that `shell` takes literally.
    pub fn spell(&self, shell: Shell) -> Option<String> {
        let quoted = self.0.iter().map(|word| match word {
            Word::Text(text) => shell.quote(text.to_str()?),
            Word::Path(path) => shell.quote(&operand(path)?),
        });
        Some(quoted.collect::<Option<Vec<_>>>()?.join(" "))
    }
}

fn operand(path: &Path) -> Option<String> {
    // Windows takes either separator, and a backslash before a closing quote would escape it.
    let path = dunce::simplified(path).to_str()?.replace(MAIN_SEPARATOR, "/");
    Some(if path.starts_with('-') { format!("./{path}") } else { path })
}

impl Shell {
    /// The user's. On Windows, only a shell such as Git Bash sets `SHELL`.
    pub fn of_user() -> Shell {
        let is_native = cfg!(windows) && std::env::var_os("SHELL").is_none();
        if is_native { Shell::Windows } else { Shell::Posix }
    }

    fn quote(self, word: &str) -> Option<String> {
        let is_plain = |c: char| c.is_alphanumeric() || "._-/:=".contains(c);
        // What still has a meaning between double quotes.
        let special = match self {
            Shell::Posix => "\"$`\\!",
            Shell::Windows => "\"$`%“”„",
        };
        if word.contains(is_unprintable) {
            None
        } else if word.chars().all(is_plain) && !word.is_empty() && !word.starts_with('=') {
            Some(word.to_owned())
        } else if !word.contains(|c| special.contains(c)) {
            Some(format!("\"{word}\""))
        } else if self == Shell::Posix {
            // fish reads a backslash even between single quotes, so that goes outside them too.
            let escaped = |c| if matches!(c, '\'' | '\\') { format!(r"'\{c}'") } else { c.into() };
            Some(format!("'{}'", word.chars().map(escaped).collect::<String>()))
        } else {
            None
        }
    }
}

/// Whether `character` commands a terminal, or reorders or breaks the text around it.
pub fn is_unprintable(character: char) -> bool {
    let is_direction_mark = matches!(character, '\u{61C}' | '\u{200E}' | '\u{200F}');
    character.is_control()
        || is_direction_mark
        || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}
