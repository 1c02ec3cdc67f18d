use crate::GamePath;

/// The file name extensions that the games take for archives. All are the same format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Extension {
    /// The base game.
    Hpi,
    /// An expansion.
    Ccx,
    /// A patch.
    Gp3,
    /// An add-on: a unit, a map or a mod.
    Ufo,
    /// A Kingdoms map pack.
    Kmp,
}

impl Extension {
    /// The archive extension that `path` has, in any case.
    pub fn of(path: &GamePath) -> Option<Extension> {
        const NAMES: [(&str, Extension); 5] = [
            ("hpi", Extension::Hpi),
            ("ccx", Extension::Ccx),
            ("gp3", Extension::Gp3),
            ("ufo", Extension::Ufo),
            ("kmp", Extension::Kmp),
        ];
        let extension = path.extension()?;
        NAMES
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(extension))
            .map(|(_, extension)| *extension)
    }
}
