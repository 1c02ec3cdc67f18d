//! `kbot mount` with no subcommand: the same commands, over a mount that stays open.

mod complete;
mod describe;
mod script;
mod terminal;
mod words;

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::ops::ControlFlow;

use anyhow::Result;
use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, FromArgMatches};

use super::Mounter;
use crate::conclusion::conclude;
use crate::status::Status;
use crate::{ui, wildcards};

#[derive(Debug, clap::Parser)]
#[command(
    multicall = true,
    max_term_width = 100,
    help_template = "{all-args}{after-help}",
    after_help = "Put a name with spaces in quotes. Tab completes, and `help COMMAND` says more."
)]
enum Line {
    /// Change the current folder
    #[command(after_help = "Example:\n  cd ../weapons")]
    Cd {
        /// A folder in the game [default: the top]
        path: Option<String>,
    },
    /// Print the current folder
    Pwd,
    Describe(describe::Args),
    #[command(flatten)]
    Mount(super::Command),
    /// Leave the shell
    #[command(visible_aliases = ["quit", "q"])]
    Exit,
}

struct Shell {
    mounter: Mounter,
    grammar: clap::Command,
    has_failed: bool,
}

/// Runs the commands on stdin. `mounter` must be [kept open](Mounter::keep_open).
pub fn run(mounter: Mounter) -> Result<Status> {
    let mut grammar = Line::command();
    grammar.build();
    let shell = Shell { mounter, grammar, has_failed: false };
    if io::stdin().is_terminal() { terminal::run(shell) } else { script::run(shell) }
}

impl Shell {
    /// Runs one line and reports its failure, if any. It breaks when the shell is to end.
    fn run_line(&mut self, line: &str) -> ControlFlow<()> {
        let Some(result) = self.try_line(line).transpose() else { return ControlFlow::Break(()) };
        self.has_failed |= conclude(result) != Status::Success;
        if ui::is_unread() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// The line's status, or `None` if it asks to leave.
    fn try_line(&mut self, line: &str) -> Result<Option<Status>> {
        let mut words: Vec<String> = words::split(line).into_iter().map(|word| word.text).collect();
        let Some(name) = words.first_mut().filter(|name| !name.starts_with('#')) else {
            return Ok(Some(Status::Success));
        };
        *name = if name == "?" { "help".into() } else { name.to_ascii_lowercase() };
        anyhow::ensure!(
            name != "kbot",
            "this is kbot's own shell: leave out `kbot mount`, or `exit` to run other commands"
        );
        // The parser would take it for a program's path, and run `ls` for `units/ls.txt`.
        anyhow::ensure!(
            self.grammar.find_subcommand(&name).is_some(),
            "{name}: no such command; `help` lists them"
        );
        let words: Vec<OsString> = words.into_iter().map(OsString::from).collect();
        let words = wildcards::expand(Line::command, &words)?;
        let parsed = self.grammar.try_get_matches_from_mut(words);
        match parsed.and_then(|matches| Line::from_arg_matches(&matches)) {
            Ok(Line::Cd { path }) => self.mounter.change_folder(path.as_deref().unwrap_or("/"))?,
            Ok(Line::Pwd) => ui::print(|page| page.text("/").line(self.mounter.resolve("")))?,
            Ok(Line::Describe(args)) => args.run(&self.mounter)?,
            Ok(Line::Mount(command)) => return command.run(&self.mounter).map(Some),
            Ok(Line::Exit) => return Ok(None),
            Err(error) => return explain(&error).map(Some),
        }
        Ok(Some(Status::Success))
    }
}

/// Prints what the parser has to say, which may be the help that was asked for.
fn explain(error: &clap::Error) -> Result<Status> {
    ui::delivered(error.print())?;
    let is_extra_word = error.kind() == ErrorKind::UnknownArgument
        && error.get(ContextKind::InvalidArg).is_some_and(|arg| !arg.to_string().starts_with('-'));
    if is_extra_word {
        ui::note("put a name with spaces in quotes");
    }
    Ok(Status::failure_if(error.use_stderr()))
}
