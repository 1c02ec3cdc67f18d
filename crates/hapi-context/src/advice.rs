//! A remedy's action, as a user would type it.

use std::error::Error;
use std::io;
use std::path::{MAIN_SEPARATOR, Path};

use hapi_defs::{Action, Remedy};

/// What to type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Typed {
    /// A whole command.
    Command(String),
    /// An option to add to the command that was run.
    Option(String),
}

/// How to ask `kbot` for `action`, unless a path in it cannot be typed safely.
pub fn spell(action: &Action) -> Option<Typed> {
    use hapi_archive::Action::{Convert, FollowLinks, Overwrite, RaiseLimit, Repair};
    use hapi_vfs::Action::{Archive, UseProfile};

    let repack = |archive: &Path, target: &Path| {
        Some(format!("kbot hpi repack {} -t {}", argument(archive)?, argument(target)?))
    };
    Some(match action {
        Action::Fix => Typed::Command("kbot mount fix".into()),
        Action::CheckWithGame { addition } => {
            Typed::Command(format!("kbot mount check GAME --with {}", argument(addition)?))
        }
        Action::Mount(UseProfile { profile }) => Typed::Option(format!("--profile {profile}")),
        Action::Mount(Archive(action)) => match action {
            Repair { archive } => Typed::Command(repack(archive, archive)?),
            Convert { archive, target } => {
                Typed::Command(repack(archive, target)? + " --format v1")
            }
            RaiseLimit { limit } => Typed::Option(format!("--limit {limit}=N")),
            FollowLinks => Typed::Option("--follow-links".into()),
            Overwrite => Typed::Option("--force".into()),
        },
    })
}

/// The remedy of an error from any of the libraries, even inside an [`io::Error`].
pub fn remedy_of(error: &(dyn Error + 'static)) -> Option<Remedy> {
    if let Some(error) = error.downcast_ref::<io::Error>() {
        remedy_of(error.get_ref()?)
    } else if let Some(error) = error.downcast_ref::<hapi_archive::Error>() {
        Some(error.remedy()?.widen())
    } else if let Some(error) = error.downcast_ref::<hapi_vfs::Error>() {
        Some(error.remedy()?.widen())
    } else {
        error.downcast_ref::<hapi_defs::Error>()?.remedy()
    }
}

/// `path` as one argument that cmd, PowerShell and sh all take literally, if there is such a spelling.
fn argument(path: &Path) -> Option<String> {
    // Windows takes either separator, and only sh treats one of them as an escape.
    let path = path.to_str()?.replace(MAIN_SEPARATOR, "/");
    let path = if path.starts_with('-') { format!("./{path}") } else { path };
    let is_plain = |c: char| c.is_alphanumeric() || "._-/:".contains(c);
    let is_quotable = |c: char| is_plain(c) || " '()[]{}+,;=&#@~^".contains(c);
    if path.chars().all(is_plain) {
        Some(path)
    } else {
        path.chars().all(is_quotable).then(|| format!("\"{path}\""))
    }
}
