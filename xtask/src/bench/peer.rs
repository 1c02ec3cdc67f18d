//! Other tools, as command templates.

use std::str::FromStr;

use anyhow::{Context, Result, anyhow};
use clap::ValueEnum;

pub const HELP: &str = "\
A peer's COMMAND is split at spaces. In it, {input} and {output} stand for:
  verify                 an archive
  extract                an archive, and an empty folder
  archives               a game folder
  flatten                a game folder, and an empty folder
  copy                   a flattened game, and an empty folder
  pack-lz77, pack-zlib   a folder, and an archive to make
  tnt-image              a .tnt file, and a .png to make in the game's own palette

Example:
  cargo xtask bench --peer \"cp:copy=cp -r {input}/. {output}\"";

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Job {
    Verify,
    Extract,
    Archives,
    Flatten,
    Copy,
    PackLz77,
    PackZlib,
    TntImage,
}

#[derive(Clone, Debug)]
pub struct Peer {
    pub name: String,
    pub job: Job,
    pub template: String,
}

impl FromStr for Peer {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Peer> {
        let parts = text
            .split_once('=')
            .and_then(|(head, template)| Some((head.split_once(':')?, template)));
        let ((name, job), template) = parts.context("expected NAME:JOB=COMMAND")?;
        let job = <Job as ValueEnum>::from_str(job, true)
            .map_err(|_| anyhow!("no job is called {job}; see --help"))?;
        Ok(Peer { name: name.to_owned(), job, template: template.to_owned() })
    }
}
