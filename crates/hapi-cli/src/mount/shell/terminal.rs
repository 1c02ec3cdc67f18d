//! The shell with a person at it.

use std::io::{self, IsTerminal};

use anyhow::Result;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{Behavior, CompletionType, Config, Editor};

use super::Shell;
use crate::status::Status;
use crate::ui::{self, count};

const HISTORY_NAME: &str = ".kbot_history";
const HISTORY_LEN: usize = 1000;

impl rustyline::Helper for Shell {}
impl rustyline::highlight::Highlighter for Shell {}
impl rustyline::validate::Validator for Shell {}
impl rustyline::hint::Hinter for Shell {
    type Hint = String;
}

pub fn run(shell: Shell) -> Result<Status> {
    greet(&shell)?;
    let config = Config::builder()
        .completion_type(CompletionType::List)
        .auto_add_history(true)
        .max_history_size(HISTORY_LEN)?
        // The prompt stays out of results that go to a file.
        .behavior(if io::stdout().is_terminal() { Behavior::Stdio } else { Behavior::PreferTerm });
    let mut editor = Editor::<Shell, FileHistory>::with_config(config.build())?;
    editor.set_helper(Some(shell));

    let mut history = std::env::home_dir().map(|home| home.join(HISTORY_NAME));
    if let Some(path) = history.as_ref().filter(|path| path.is_file()) {
        // A history that cannot be read is reported when it cannot be added to.
        _ = editor.load_history(path);
    }
    loop {
        let folder = editor.helper().expect("it was set").mounter.resolve("");
        let prompt = format!("kbot:/{}> ", ui::escape(folder));
        let line = match editor.readline(&prompt) {
            Ok(line) => line,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => break,
            Err(error) => return Err(error.into()),
        };
        if let Some(path) = &history
            && let Err(error) = editor.append_history(path)
        {
            ui::warning(format_args!("{}: history is not kept: {error}", path.display()));
            history = None;
        }
        // Ctrl-C now stops the command, and not the shell.
        let _shield = ui::Shield::raise();
        if editor.helper_mut().expect("it was set").run_line(&line).is_break() {
            break;
        }
    }
    Ok(Status::Success)
}

fn greet(shell: &Shell) -> Result<()> {
    let vfs = shell.mounter.mount(None)?;
    let archives = vfs.sources().iter().filter(|source| !source.is_loose()).count();
    let mut page = ui::Page::stderr();
    page.styled(ui::STRONG, vfs.root().display()).text(format_args!(
        ": {}, {} and {}",
        vfs.rules().game,
        count(archives, "archive"),
        count(vfs.files().count(), "file")
    ));
    if !vfs.skipped().is_empty() {
        let skipped = count(vfs.skipped().len(), "archive");
        page.text("; ").styled(ui::BAD, format_args!("{skipped} not mounted"));
        page.text(" (see `archives`)");
    }
    page.end();
    vfs.order().iter().for_each(|order| page.line(format_args!("Winners follow the {order}.")));
    page.styled(ui::FAINT, "`help` lists the commands, Tab completes, and `exit` leaves.").end();
    Ok(page.finish()?)
}
