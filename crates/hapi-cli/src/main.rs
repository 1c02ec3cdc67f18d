//! The `kbot` command. It parses arguments and lays out reports; the rules are all in the libraries.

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

use clap::Parser;

fn main() -> ExitCode {
    status::conclude(cli::Cli::parse().run()).into()
}
