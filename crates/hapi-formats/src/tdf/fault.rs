//! What can be wrong with a file: errors end the game, and flaws lose text without a word.

use std::fmt;

/// The most bytes in one file.
pub const MAX_LEN: usize = 8 << 20;
/// How deep sections nest.
pub const MAX_DEPTH: usize = 64;
/// The most sections in one file.
pub const MAX_SECTIONS: usize = 100_000;
/// How many of a file's flaws are kept.
pub const MAX_FLAWS: usize = 20;

/// Why a file cannot be read to its end.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {kind}")]
#[non_exhaustive]
pub struct SyntaxError {
    /// Where the unfinished part starts, from 1.
    pub line: u32,
    /// What is wrong there.
    pub kind: SyntaxErrorKind,
    /// The flaw that put the parser out of step, if one did.
    pub cause: Option<Flaw>,
}

/// The kinds of [`SyntaxError`]. Each text is the start of the part concerned.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SyntaxErrorKind {
    /// A key runs to the end of the file.
    #[error("no `=` follows `{0}`")]
    NoEquals(String),
    /// A value runs to the end of the file.
    #[error("no `;` ends the value of `{0}`")]
    NoSemicolon(String),
    /// A section's name runs to the end of the file.
    #[error("no `]` ends `[{0}`")]
    NoBracket(String),
    /// Something other than `{` follows a section's name.
    #[error("no `{{` follows `[{0}]`")]
    NoOpeningBrace(String),
    /// The file ends inside a section.
    #[error("no `}}` ends `[{0}]`")]
    NoClosingBrace(String),
    /// The file is past [`MAX_LEN`].
    #[error("the file is past the limit of {} MiB of text", MAX_LEN >> 20)]
    TooLong,
    /// The file is past [`MAX_DEPTH`].
    #[error("sections nest past the limit of {MAX_DEPTH}")]
    TooDeep,
    /// The file is past [`MAX_SECTIONS`].
    #[error("the file is past the limit of {MAX_SECTIONS} sections")]
    TooManySections,
}

impl SyntaxErrorKind {
    /// Whether this is a limit of this parser, and not a rule of the game's.
    pub fn is_limit(&self) -> bool {
        matches!(self, Self::TooLong | Self::TooDeep | Self::TooManySections)
    }
}

/// A place where the game does not read what the author meant. It displays as cause and effect.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flaw {
    /// Where it starts, from 1.
    pub line: u32,
    /// The cause.
    pub kind: FlawKind,
    /// The start of the text that is lost, if it is known.
    pub swallowed: Option<String>,
    /// Whether it can take in a brace or a bracket, so that whole sections are misread.
    pub is_structural: bool,
}

/// The causes of a [`Flaw`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FlawKind {
    /// The field with this key runs on to the next semicolon.
    MissingSemicolon(String),
    /// `};` starts a key.
    SemicolonAfterBrace,
    /// `;;` starts a key.
    ExtraSemicolon,
    /// This text has no `=` of its own, and so starts the next key.
    StrayText(String),
    /// A `}` outside every section ends the file.
    ExtraBrace,
    /// A UTF-8 byte-order mark starts a key.
    ByteOrderMark,
    /// The file is UTF-16, whose first NUL ends it.
    Utf16,
    /// A NUL ends the file.
    Nul,
    /// A `/*` has no `*/`.
    UnclosedComment,
    /// A `//` comment runs on, since only a line feed ends it.
    BareCarriageReturn,
}

impl FlawKind {
    /// What to do about it.
    pub fn remedy(&self) -> &'static str {
        match self {
            FlawKind::MissingSemicolon(_) => "End the field with a semicolon.",
            FlawKind::SemicolonAfterBrace | FlawKind::ExtraSemicolon => "Remove that semicolon.",
            FlawKind::StrayText(_) => {
                "Remove the text, make it a `key=value;` field, or put // before it."
            }
            FlawKind::ExtraBrace => "Remove that brace, or restore the `{` that it belongs to.",
            FlawKind::ByteOrderMark | FlawKind::Utf16 => {
                "Save the file as ANSI (Windows-1252), with no byte-order mark."
            }
            FlawKind::Nul => "Remove the NUL byte.",
            FlawKind::UnclosedComment => "End the comment with */.",
            FlawKind::BareCarriageReturn => "Save the file with Windows or Unix line ends.",
        }
    }
}

impl fmt::Display for FlawKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            FlawKind::MissingSemicolon(key) => write!(f, "`{key}` has no semicolon"),
            FlawKind::SemicolonAfterBrace => f.write_str("a semicolon follows `}`"),
            FlawKind::ExtraSemicolon => f.write_str("there is a semicolon too many"),
            FlawKind::StrayText(text) => write!(f, "`{text}` is neither a field nor a comment"),
            FlawKind::ExtraBrace => f.write_str("a `}` outside every section ends the file"),
            FlawKind::ByteOrderMark => f.write_str("the file starts with a UTF-8 byte-order mark"),
            FlawKind::Utf16 => f.write_str("the file is UTF-16, which the game cannot read"),
            FlawKind::Nul => f.write_str("a NUL byte ends the file"),
            FlawKind::UnclosedComment => f.write_str("a /* comment runs to the end of the file"),
            FlawKind::BareCarriageReturn => {
                f.write_str("lines end in a carriage return alone, so a // comment runs on")
            }
        }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind.fmt(f)?;
        self.swallowed.iter().try_for_each(|text| write!(f, ", so the game misses `{text}`"))
    }
}
