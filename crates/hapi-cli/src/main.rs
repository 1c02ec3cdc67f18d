//! The `kbot` command. It parses arguments and lays out reports; the rules are all in the libraries.

mod booleans;
mod cli;
mod conclusion;
mod ctx;
mod hpi;
mod manual;
#[cfg(feature = "mcp")]
mod mcp;
mod mount;
mod pictures;
#[cfg(feature = "studio")]
mod start;
mod status;
#[cfg(feature = "studio")]
mod studio;
mod ui;
mod wildcards;

use std::ffi::OsString;
use std::process::ExitCode;

use crate::cli::{Cli, Refusal};
use crate::conclusion::conclude;

fn main() -> ExitCode {
    let words: Vec<OsString> = std::env::args_os().collect();
    #[cfg(feature = "studio")]
    let operands = words.get(1..).unwrap_or_default();
    let status = match Cli::read(words.clone()) {
        // The studio ends only by failing, and may have been started from a shortcut.
        #[cfg(feature = "studio")]
        Ok(cli) if cli.is_studio() => start::hold_window(conclude(cli.run())),
        Ok(cli) => conclude(cli.run()),
        #[cfg(feature = "studio")]
        Err(Refusal::Parser(error)) if start::is_meant(operands, &error) => {
            start::hold_window(conclude(start::run(operands)))
        }
        Err(Refusal::Parser(error)) => error.exit(),
        Err(Refusal::Wildcard(error)) => conclude(Err(error.into())),
    };
    status.into()
}
