//! The top level of the command line, and the options that every command takes.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::Result;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};
use hapi_archive::{Limit, Limits};
use hapi_context::parse_limit;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::status::{Status, UsageError};
use crate::{booleans, ctx, hpi, manual, mount, pictures, ui, wildcards};

/// Inspect, extract, pack and troubleshoot Total Annihilation archives and game folders.
#[derive(Debug, Parser)]
#[command(
    name = "kbot",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  kbot mount archives C:\\Games\\TA      What is mounted, what is not, and why
  kbot hpi extract mod.ufo -t mod      Get the files out
  kbot hpi pack mod -t mod.ufo         Pack them again
  kbot C:\\Games\\TA                     See it all in a browser"
)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Threads to use [default: one for each core]
    #[arg(short, long, global = true, value_name = "N", help_heading = "Global options")]
    jobs: Option<NonZeroUsize>,

    /// Change a safety limit: depth, entries, name-length, directory-size, member-size or total-size
    #[arg(long, global = true, value_name = "NAME=N", value_parser = parse_limit, help_heading = "Global options")]
    limit: Vec<(Limit, u64)>,
}

// Deferred, so that a run builds the options of its own command only.
#[derive(Debug, Subcommand)]
#[command(defer = true)]
enum Command {
    /// Work with one archive: .hpi, .ufo, .ccx, .gp3 or .kmp
    Hpi {
        #[command(subcommand)]
        command: hpi::Command,
    },
    /// See a game folder as the game does; with no command, in a shell
    Mount(Box<mount::Args>),
    /// See the sprites and animations in a .gaf file
    Gaf(Box<pictures::gaf::Args>),
    /// Draw, describe or check a map
    Tnt(Box<pictures::tnt::Args>),
    /// Draw or describe a model
    #[command(name = "3do")]
    Model(Box<pictures::model::Args>),
    /// Name game folders, and pick the one that commands use by default
    Ctx(ctx::Args),
    /// Let an AI assistant inspect game folders, over the Model Context Protocol
    #[cfg(feature = "mcp")]
    Mcp(crate::mcp::Args),
    /// See a game folder, its layers and its problems in a browser
    #[cfg(feature = "studio")]
    Studio(Box<crate::studio::Args>),
    /// Print a script that completes kbot's commands and options in your shell
    Completions(manual::Completions),
    /// Write a man page for each command
    Man(manual::Man),
}

/// Why a command line cannot be run.
pub enum Refusal {
    /// What the parser has to say, which may be the help that was asked for.
    Parser(clap::Error),
    Wildcard(UsageError),
}

impl Cli {
    pub fn read(mut words: Vec<OsString>) -> Result<Cli, Refusal> {
        loop {
            let expanded = wildcards::expand(Cli::command, &words).map_err(Refusal::Wildcard)?;
            match Cli::try_parse_from(expanded) {
                Ok(cli) => return Ok(cli),
                Err(error) => {
                    if booleans::rewrite(&mut words, &error).is_none() {
                        return Err(Refusal::Parser(suggest_folder_option(error, &words)));
                    }
                }
            }
        }
    }

    #[cfg(feature = "studio")]
    pub fn is_studio(&self) -> bool {
        matches!(self.command, Command::Studio(_))
    }

    pub fn run(self) -> Result<Status> {
        start_tracing();
        self.start_threads()?;
        let limits = self
            .limit
            .iter()
            .fold(Limits::default(), |limits, &(limit, value)| limits.with(limit, value));
        match self.command {
            Command::Hpi { command } => command.run(limits),
            Command::Mount(args) => args.run(limits),
            Command::Gaf(args) => args.run(limits),
            Command::Tnt(args) => args.run(limits),
            Command::Model(args) => args.run(limits),
            Command::Ctx(args) => args.run(),
            #[cfg(feature = "mcp")]
            Command::Mcp(args) => args.run(limits),
            #[cfg(feature = "studio")]
            Command::Studio(args) => args.run(limits),
            Command::Completions(args) => args.run(Cli::command()),
            Command::Man(args) => args.run(Cli::command()),
        }
    }

    fn start_threads(&self) -> Result<()> {
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(self.jobs.map_or(0, NonZeroUsize::get));
        match self.command {
            // A mount is over so soon that handing it to another thread shows. A server's main
            // thread is busy listening, and could not do its share.
            Command::Mount(_) => pool.use_current_thread().build_global()?,
            _ if self.jobs.is_some() => pool.build_global()?,
            _ => {}
        }
        Ok(())
    }
}

#[cfg(feature = "studio")]
pub fn is_command(word: &std::ffi::OsStr) -> bool {
    word == "help" || Cli::command().find_subcommand(word).is_some()
}

/// Many `mount` commands take the game folder as an operand, so people give it to the others too.
fn suggest_folder_option(mut error: clap::Error, words: &[OsString]) -> clap::Error {
    let is_folder = |word: &ContextValue| Path::new(&word.to_string()).is_dir();
    if error.kind() == ErrorKind::UnknownArgument
        && error.get(ContextKind::InvalidArg).is_some_and(is_folder)
        && words.get(1).is_some_and(|command| command == "mount")
    {
        let tip =
            ContextValue::StyledStrs(vec!["if that is the game folder, put -C before it".into()]);
        error.insert(ContextKind::Suggested, tip);
    }
    error
}

fn start_tracing() {
    match std::env::var("RUST_LOG").map(|filter| filter.parse::<Targets>()) {
        Ok(Ok(filter)) => {
            let log = tracing_subscriber::fmt::layer().with_writer(std::io::stderr);
            tracing_subscriber::registry().with(log).with(filter).init();
        }
        Ok(Err(error)) => ui::warning(format_args!("RUST_LOG is ignored: {error}")),
        Err(_) => {}
    }
}
