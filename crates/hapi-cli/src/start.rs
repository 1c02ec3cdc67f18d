//! A start with no command: by a double-click, with files dropped on the program, or as `kbot PATH`.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};
use clap::error::ErrorKind;
use hapi_context::{CommandLine, Invocation, from_root};
use hapi_studio::Studio;
use hapi_vfs::{Vfs, game_folder_of};

use crate::status::{Status, UsageError};
use crate::{ui, wildcards};

/// Whether the `operands` that the parser gave `refusal` for are things to show. If not, they are a
/// mistyped command, or the help is due.
pub fn is_meant(operands: &[OsString], refusal: &clap::Error) -> bool {
    let Some(first) = operands.first().map(Path::new) else { return has_own_window() };
    // No command has a dot, a separator or a wildcard in it.
    let is_path = first.to_string_lossy().contains(['.', '/', '\\', ':', '*', '?']);
    refusal.kind() == ErrorKind::InvalidSubcommand
        && !first.to_string_lossy().starts_with('-')
        && !crate::cli::is_command(first.as_os_str())
        && (is_path || operands.iter().all(|operand| Path::new(operand).exists()))
}

/// Opens the studio in the browser, and serves it until the process ends.
pub fn run(operands: &[OsString]) -> Result<Status> {
    let (folders, files): (Vec<PathBuf>, _) =
        paths_of(operands)?.into_iter().partition(|path| path.is_dir());
    let program = std::env::current_exe()?;
    let around = || files.iter().chain([&program]).find_map(|file| game_folder_of(file));
    let game = folders.first().map(PathBuf::as_path).or_else(around);

    // Whatever lies outside the game is shown as if it were installed.
    let is_outside = |path: &&PathBuf| !game.is_some_and(|game| path.starts_with(game));
    let mut builder = game.map_or_else(Vfs::in_memory, Vfs::builder);
    let mut typed = game.into_iter().fold(CommandLine::default(), CommandLine::path);
    for addition in folders.iter().chain(&files).filter(is_outside) {
        (builder, typed) = (builder.with(addition), typed.word("--with").path(addition));
    }
    let invocation = Invocation { game: typed, ..Invocation::default() };
    let server = Studio::new(builder).invocation(invocation).bind(0)?;
    let url = match files.as_slice() {
        [only] => server.url_of(only),
        _ => server.url(),
    };

    ui::print(|page| page.styled(ui::STRONG, &url).end())?;
    ui::note("the studio is at that address; to stop it, close this window or press Ctrl-C");
    if let Err(error) = browse(&url) {
        ui::warning(format_args!("no browser could be started, so open it yourself: {error}"));
    }
    server.run()?;
    Ok(Status::Success)
}

/// The operands as paths from the root, each of which exists.
fn paths_of(operands: &[OsString]) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for operand in operands.iter().map(Path::new) {
        if operand.to_string_lossy().starts_with('-') && !operand.exists() {
            bail!(UsageError::new(
                "options need a command, as in `kbot studio FOLDER --port 8100`"
            ));
        }
        let found = wildcards::matching(operand);
        if found.is_empty() || found.iter().any(|path| matches!(path.try_exists(), Ok(false))) {
            bail!("{}: there is no such file, folder or command", operand.display());
        }
        for path in found {
            paths.push(from_root(&path).with_context(|| path.display().to_string())?);
        }
    }
    Ok(paths)
}

/// Opens `url` with the program that `BROWSER` names, or else with the user's default.
fn browse(url: &str) -> io::Result<()> {
    let Some(browser) = std::env::var_os("BROWSER").filter(|name| !name.is_empty()) else {
        return open::that_detached(url);
    };
    let mut command = Command::new(browser);
    command.arg(url).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    command.spawn().map(drop)
}

/// Keeps a window that would close with the process open, until its error has been read.
pub fn hold_window(status: Status) -> Status {
    if has_own_window() {
        ui::note("press Enter to close this window");
        _ = io::stdin().read_line(&mut String::new());
    }
    status
}

/// Whether Windows made a console just for this process, as it does for a start from Explorer.
/// A program that takes our output gets one too, but nobody looks at that.
fn has_own_window() -> bool {
    is_alone_in_console() && io::stdout().is_terminal()
}

#[cfg(windows)]
fn is_alone_in_console() -> bool {
    let mut process = 0;
    // SAFETY: the list has room for the one ID that the call is told of.
    #[allow(unsafe_code)]
    let count =
        unsafe { windows_sys::Win32::System::Console::GetConsoleProcessList(&mut process, 1) };
    count == 1
}

#[cfg(not(windows))]
fn is_alone_in_console() -> bool {
    false
}
