use crate::layout::MARKER;

/// What a file turned out to be, instead of an archive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Foreign {
    /// It has no bytes.
    #[error("the file is empty")]
    Empty,
    /// It starts as an archive, and ends inside the header.
    #[error("the file is too short to be an archive")]
    TooShort,
    /// It is a saved game.
    #[error("a saved game, not an archive")]
    SavedGame,
    /// It is a `zip`, `rar` or `7z` file.
    #[error("a {0} file that needs unpacking, not a HAPI archive")]
    Packed(&'static str),
    /// It is an archive that was saved as UTF-16 text, as `>` does in Windows PowerShell.
    #[error(
        "an archive ruined by being saved as text, as `>` does in PowerShell; pack it again, straight to a file"
    )]
    SavedAsText,
    /// It is nothing that we know.
    #[error("not a HAPI archive: it does not start with \"HAPI\"")]
    Unknown,
}

impl Foreign {
    /// What a file that starts with `head` is, or `None` if it starts as an archive.
    pub(crate) fn detect(head: &[u8]) -> Option<Foreign> {
        const SIGNATURES: [(&[u8], Option<Foreign>); 7] = [
            (b"HAPIBANK", Some(Foreign::SavedGame)),
            (b"BANK", Some(Foreign::SavedGame)),
            (MARKER, None),
            (b"\xFF\xFEH\0A\0P\0I\0", Some(Foreign::SavedAsText)),
            (b"PK", Some(Foreign::Packed("zip"))),
            (b"Rar!", Some(Foreign::Packed("rar"))),
            (b"7z\xBC\xAF", Some(Foreign::Packed("7z"))),
        ];
        if head.is_empty() {
            return Some(Foreign::Empty);
        }
        let known = SIGNATURES.iter().find(|(signature, _)| head.starts_with(signature));
        known.map_or(Some(Foreign::Unknown), |(_, foreign)| *foreign)
    }
}
