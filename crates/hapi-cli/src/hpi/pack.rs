//! `pack` and `repack`, which differ only in what they take.

use std::io::{self, BufReader, IsTerminal, Seek};
use std::path::{Path, PathBuf};
use std::{env, fs, slice};

use anyhow::{Context, Result, bail};
use hapi_archive::{
    Archive, Extension, Filter, Folder, FolderItem, GamePath, Limits, OpenOptions, Tree,
};
use hapi_archive::{WriteOptions, WriteReport, Writer};
use same_file::Handle;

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
    #[arg(short, long, value_name = "FILE", required_if_eq("json", "true"))]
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
        if self.target.is_none() && io::stdout().is_terminal() {
            bail!(UsageError::new("name the archive with --target, or redirect stdout"));
        }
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
        pack(&self.inputs, Some(&self.target), &self.options, self.format, limits)
    }
}

enum Input {
    Archive(Archive),
    Folder(Folder),
}

/// What the folders hold that the archive does not.
#[derive(Default, serde::Serialize)]
struct LeftOut {
    hidden: Vec<GamePath>,
    excluded: Vec<GamePath>,
    target: Vec<GamePath>,
    /// Links that lead outside. Any of them fails the command.
    #[serde(skip)]
    links: Vec<hapi_archive::Error>,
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
    let filter = Filter { exclude: options.exclude.clone(), ..Filter::default() };
    let (inputs, left_out) = open_inputs(paths, target, options, &filter, limits)?;
    let problems: Vec<_> = inputs.iter().flat_map(Input::problems).chain(&left_out.links).collect();
    if !problems.is_empty() {
        problems.iter().for_each(ui::error);
        bail!("nothing was written; mend {}, or use --exclude", count(problems.len(), "problem"));
    }

    let write_options = options.resolve(inputs.iter().find_map(Input::archive), limits)?;
    let mut writer = Writer::new();
    writer.merge(&inputs.iter().map(Input::tree).collect::<Vec<_>>(), &filter)?;
    let report = match target {
        Some(path) => writer.save(path, &write_options, &Job::new("Packing"))?,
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

fn open_inputs(
    paths: &[PathBuf],
    target: Option<&Path>,
    options: &PackOptions,
    filter: &Filter,
    limits: Limits,
) -> Result<(Vec<Input>, LeftOut)> {
    let existing_target = target.and_then(|path| fs::canonicalize(path).ok());
    let redirection = target.is_none().then(Handle::stdout).transpose()?;
    let is_target = |item: &FolderItem| match (&existing_target, &redirection) {
        (Some(path), _) => item.is_at(path),
        (_, Some(stdout)) if Extension::of(item.path()).is_some() && item.host_path().is_file() => {
            Handle::from_path(item.host_path()).is_ok_and(|file| file == *stdout)
        }
        _ => false,
    };

    let mut left_out = LeftOut::default();
    let mut keep = |root: &Path, item: &FolderItem| {
        let list = match item {
            _ if is_target(item) => &mut left_out.target,
            _ if !filter.matches(item.path()) => &mut left_out.excluded,
            _ if item.is_hidden() && !options.hidden => &mut left_out.hidden,
            _ if options.follow_links => return true,
            _ => return item.ensure_inside(root).map_err(|link| left_out.links.push(link)).is_ok(),
        };
        list.push(item.path().clone());
        false
    };
    let open = |path: &PathBuf| match path.is_dir() {
        true => Folder::scan(path, limits, |item| keep(path, item)).map(Input::Folder),
        // Not mapped, since Windows would not let the target replace a mapped input.
        false => OpenOptions { limits, ..OpenOptions::default() }.open(path).map(Input::Archive),
    };
    Ok((paths.iter().map(open).collect::<Result<_, _>>()?, left_out))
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
    ] {
        if !paths.is_empty() {
            page.line(format_args!("  {} left out ({why})", number(paths.len())));
            paths.iter().filter(|_| verbose).for_each(|path| page.line(format_args!("    {path}")));
        }
    }
    super::print_verdict(page, &report.game_mount);
}

impl Input {
    fn tree(&self) -> &Tree {
        match self {
            Input::Archive(archive) => archive.tree(),
            Input::Folder(folder) => folder.tree(),
        }
    }

    fn archive(&self) -> Option<&Archive> {
        if let Input::Archive(archive) = self { Some(archive) } else { None }
    }

    fn problems(&self) -> &[hapi_archive::Error] {
        if let Input::Folder(folder) = self { folder.problems() } else { &[] }
    }
}
