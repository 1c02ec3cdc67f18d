//! The `kbot` command. It parses arguments and lays out reports; the rules are all in the libraries.

mod booleans;
mod cli;
mod ctx;
mod hpi;
mod manual;
#[cfg(feature = "mcp")]
mod mcp;
mod mount;
mod pictures;
mod status;
#[cfg(feature = "studio")]
mod studio;
mod ui;

use std::process::ExitCode;

fn main() -> ExitCode {
    status::conclude(booleans::parse::<cli::Cli>(std::env::args_os()).run()).into()
}
