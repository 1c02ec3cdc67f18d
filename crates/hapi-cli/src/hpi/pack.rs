//! `pack` and `repack`, which differ only in what they take.

use std::io::{self, BufReader, IsTerminal, Seek};
use std::path::{self, Path, PathBuf};
use std::{env, slice};

use anyhow::{Context, Result, bail};
use hapi_archive::{
    Archive, Extension, Filter, GamePath, Limits, WriteOptions, WriteReport, Writer,
};

use super::input::{STANDARD_STREAM, expand_wildcards};
use super::pack_inputs::{Input, LeftOut, open_inputs};
use super::pack_options::PackOptions;
use crate::status::{Status, UsageError};
use crate::ui::{self, Format, Job, Page, Size, count, number, percent};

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
        pack(slice::from_ref(&self.dir), self.target.as_deref(), &self.options, self.format, limits)
    }
}

impl RepackArgs {
    pub fn run(self, limits: Limits) -> Result<Status> {
        pack(&expand_wildcards(self.inputs), Some(&self.target), &self.options, self.format, limits)
    }
}

#[derive(serde::Serialize)]
struct Summary {
    archive: String,
    #[serde(flatten)]
    report: WriteReport,
    left_out: LeftOut,
}

fn pack(
    paths: &[PathBuf],
    target: Option<&Path>,
    options: &PackOptions,
    format: Format,
    limits: Limits,
) -> Result<Status> {
    let target = target.filter(|path| *path != Path::new(STANDARD_STREAM));
    if target.is_none() && (format.json || io::stdout().is_terminal()) {
        bail!(UsageError::new("name the archive to write with --target"));
    }
    let filter = Filter { exclude: options.exclude.clone(), ..Filter::default() };
    let (inputs, left_out) = open_inputs(paths, target, options, &filter, limits)?;
    let problems: Vec<_> = inputs.iter().flat_map(Input::problems).chain(&left_out.links).collect();
    if !problems.is_empty() {
        ui::errors(problems.iter().copied());
        bail!("nothing was written; mend {}, or use --exclude", count(problems.len(), "problem"));
    }

    let write_options = options.resolve(inputs.iter().find_map(Input::archive), limits)?;
    let mut writer = Writer::new();
    writer.merge(&inputs.iter().map(Input::tree).collect::<Vec<_>>(), &filter)?;
    let report = match target {
        Some(path) => {
            ensure_replaceable(path, || writer.files(write_options.version).next().is_none())?;
            writer.save(path, &write_options, &Job::new("Packing"))?
        }
        None => write_to_stdout(&writer, &write_options)?,
    };

    report.warnings.iter().for_each(ui::warning);
    if write_options.trailer.is_none() {
        ui::warning("without its trailer, the game silently ignores this archive");
    }
    let summary = Summary {
        archive: target.map_or("stdout".into(), |path| path.display().to_string()),
        report,
        left_out,
    };
    if format.json {
        ui::print_json(&summary)?;
        return Ok(Status::Success);
    }
    let mut page = if target.is_some() { Page::stdout() } else { Page::stderr() };
    if options.verbose {
        writer.files(write_options.version).for_each(|path| page.line(path));
    }
    print_summary(&mut page, &summary, options.verbose);
    page.finish()?;
    Ok(Status::Success)
}

/// Replacing an archive is routine. These look more like a slip.
fn ensure_replaceable(target: &Path, is_new_one_empty: impl Fn() -> bool) -> Result<()> {
    let has_contents = target.is_file() && target.metadata().is_ok_and(|file| file.len() > 0);
    let is_archive = || {
        Extension::of(&GamePath::from_file_name(target)).is_some() || Archive::open(target).is_ok()
    };
    let slip = if target.is_dir() || target.to_string_lossy().ends_with(path::is_separator) {
        "this is a folder; name the archive itself, such as mymod.ufo"
    } else if has_contents && !is_archive() {
        "this is not an archive, so it was kept; choose another name"
    } else if has_contents
        && is_new_one_empty()
        && !Archive::open(target).is_ok_and(|old| old.tree().files().next().is_none())
    {
        "there are no files to pack, so this archive was kept"
    } else {
        return Ok(());
    };
    bail!("{}: {slip}", target.display())
}

/// The directory comes first and is known last, so a pipe gets a finished copy.
fn write_to_stdout(writer: &Writer<'_>, options: &WriteOptions) -> Result<WriteReport> {
    let place = || format!("packing by way of {}", env::temp_dir().display());
    let mut file = tempfile::tempfile().with_context(place)?;
    let report = writer.write(&file, options, &Job::new("Packing")).with_context(place)?;
    file.rewind()?;
    ui::print_bytes(BufReader::with_capacity(1 << 16, file))?;
    Ok(report)
}

fn print_summary(page: &mut Page, Summary { archive, report, left_out }: &Summary, verbose: bool) {
    let (before, after) = (report.uncompressed_size, report.file_size);
    let (files, ratio) = (count(report.files, "file"), percent(after, before));
    page.line(format_args!(
        "Packed {files} into {archive}: {} to {} ({ratio})",
        Size(before),
        Size(after)
    ));
    if report.stored_files + report.shared_files > 0 {
        let (stored, shared) = (number(report.stored_files), number(report.shared_files));
        page.line(format_args!(
            "  {stored} stored as they are, {shared} sharing an identical file's data"
        ));
    }
    for (paths, why) in [
        (&left_out.hidden, "dot-files; --hidden includes them"),
        (&left_out.excluded, "excluded"),
        (&left_out.target, "the target itself"),
        (&left_out.inputs, "inputs of their own"),
    ] {
        if !paths.is_empty() {
            page.line(format_args!("  {} left out ({why})", number(paths.len())));
            paths.iter().filter(|_| verbose).for_each(|path| page.line(format_args!("    {path}")));
        }
    }
    super::print_verdict(page, &report.game_mount);
}
