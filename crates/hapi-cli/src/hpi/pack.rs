//! `pack` and `repack`, which differ only in what they take.

use std::io::{self, BufReader, IsTerminal, Seek};
use std::path::{Path, PathBuf};
use std::{env, slice};

use anyhow::{Context, Result, bail};
use hapi_archive::{
    Extension, FolderItem, Limits, PackReport, PackTarget, Packing, Tolerance, WriteOptions,
};
use same_file::Handle;

use super::input::{Named, names_a_file};
use super::pack_options::PackOptions;
use super::pack_summary::print_summary;
use crate::status::{Status, UsageError};
use crate::ui::{self, Format, Job, Page, count};

/// Pack a folder into an archive that the game accepts
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  kbot hpi pack mymod -t mymod.ufo")]
pub struct PackArgs {
    /// The folder whose contents become the archive's top level
    dir: PathBuf,
    /// The archive to write or replace [default: stdout]
    #[arg(short, long, value_name = "FILE")]
    target: Option<PathBuf>,
    #[command(flatten)]
    options: PackOptions,
    #[command(flatten)]
    format: Format,
}

/// Merge, update, convert or repair archives, keeping their stored order
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kbot hpi repack broken.ufo -t broken.ufo        Repair a trailer
  kbot hpi repack edits rev31.gp3 -t rev31.gp3    Update an archive from a folder
  kbot hpi repack a.ufo b.ufo -t both.ufo         Merge; a.ufo wins")]
pub struct RepackArgs {
    /// Archives and folders; the first to hold a path wins
    #[arg(required = true)]
    inputs: Vec<PathBuf>,
    /// The archive to write or replace; it may be an input
    #[arg(short, long, value_name = "FILE")]
    target: PathBuf,
    #[command(flatten)]
    options: PackOptions,
    #[command(flatten)]
    format: Format,
}

impl PackArgs {
    pub fn run(self, limits: Limits) -> Result<Status> {
        if self.dir.is_file() {
            bail!(
                "{}: not a folder; to rewrite an archive, use `kbot hpi repack`",
                self.dir.display()
            );
        }
        let target = self.target.as_deref().map(|path| (path, Tolerance::Half));
        pack(slice::from_ref(&self.dir), target, &self.options, self.format, limits)
    }
}

impl RepackArgs {
    pub fn run(self, limits: Limits) -> Result<Status> {
        let target = Some((self.target.as_path(), Tolerance::NoLoss));
        pack(&self.inputs, target, &self.options, self.format, limits)
    }
}

fn pack(
    paths: &[PathBuf],
    target: Option<(&Path, Tolerance)>,
    options: &PackOptions,
    format: Format,
    limits: Limits,
) -> Result<Status> {
    let target = target.filter(|(path, _)| names_a_file(path));
    if target.is_none() && (format.json || io::stdout().is_terminal()) {
        bail!(UsageError::new("name the archive to write with --target"));
    }
    let destination = match target {
        Some((path, _)) if options.force => PackTarget::File(path, Tolerance::Any),
        Some((path, tolerance)) => PackTarget::File(path, tolerance),
        None => PackTarget::Stream(&is_stdout),
    };
    let packing = Packing::open(paths, destination, &options.work_options(limits))?;
    let problems = packing.problems();
    if !problems.is_empty() {
        ui::errors(&problems);
        let has_folder = paths.iter().any(|path| path.is_dir());
        let hint = if has_folder { ", or use --exclude" } else { "" };
        bail!("nothing was written; mend {}{hint}", count(problems.len(), "problem"));
    }

    let write_options = options.resolve(packing.first_archive(), limits)?;
    let report = match target {
        Some(_) => packing.save(&write_options, &Job::new("Packing"))?,
        None => write_to_stdout(&packing, &write_options)?,
    };
    report.written.warnings.iter().for_each(ui::warning);
    if write_options.trailer.is_none() {
        ui::warning("without its trailer, the game silently ignores this archive");
    }
    let archive = target.map_or("stdout".into(), |(path, _)| path.display().to_string());
    if format.json {
        ui::print_json(&Named { archive, report })?;
        return Ok(Status::Success);
    }
    let mut page = if target.is_some() { Page::stdout() } else { Page::stderr() };
    if options.verbose {
        packing.files(write_options.version)?.into_iter().for_each(|path| page.line(path));
    }
    print_summary(&mut page, &archive, &report, options.verbose);
    page.finish()?;
    Ok(Status::Success)
}

/// Whether stdout is redirected to this file, as in `kbot hpi pack . > mod.ufo`.
fn is_stdout(item: &FolderItem) -> bool {
    Extension::of(item.path()).is_some()
        && item.host_path().is_file()
        && Handle::stdout().is_ok_and(|out| Handle::from_path(item.host_path()).ok() == Some(out))
}

/// The directory comes first and is known last, so a pipe gets a finished copy.
fn write_to_stdout(packing: &Packing, options: &WriteOptions) -> Result<PackReport> {
    let place = || format!("packing by way of {}", env::temp_dir().display());
    let mut file = tempfile::tempfile().with_context(place)?;
    let report = packing.write(&file, options, &Job::new("Packing")).with_context(place)?;
    file.rewind()?;
    ui::print_bytes(BufReader::with_capacity(1 << 16, file))?;
    Ok(report)
}
