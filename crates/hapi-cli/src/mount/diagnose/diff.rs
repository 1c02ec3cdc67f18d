use std::path::{Path, PathBuf};

use anyhow::Result;
use hapi_archive::Archive;
use hapi_defs::Comparison;
use hapi_vfs::report::{Difference, FileCopy, Side};
use hapi_vfs::{Error, GamePath, Vfs};

use super::{Detail, print_rest};
use crate::mount::Mounter;
use crate::status::Status;
use crate::ui::{self, Cell, Format, Job, Page, Table, count, number};

/// Compare two game folders, contexts or archives; exit 1 if they differ
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kbot mount diff C:\\Games\\TA D:\\Friend\\TA
  kbot mount diff mod-1.0.ufo mod-1.1.ufo")]
pub struct Args {
    /// A game folder, a context or an archive
    a: PathBuf,
    /// Another
    b: PathBuf,
    #[command(flatten)]
    detail: Detail,
    #[command(flatten)]
    format: Format,
}

enum Operand {
    Game(Vfs),
    Archive(Box<Archive>),
}

impl Args {
    pub fn run(self, mounter: &Mounter) -> Result<Status> {
        let (a, b) = (Operand::open(&self.a, mounter)?, Operand::open(&self.b, mounter)?);
        if let (Some(in_a), Some(in_b)) = (a.absent(), b.absent())
            && let Some(name) = in_a.iter().find(|name| in_b.contains(name))
        {
            return Err(Error::NoSuchArchive(name.clone()).into());
        }
        let limits = mounter.open_options().limits;
        let report = Comparison::new(a.side(), b.side(), &limits, &Job::new("Comparing"))?;
        report.files.problems.iter().for_each(ui::error);
        self.format.print(&report, |page| self.print(page, &report))?;
        Ok(Status::failure_if(!report.is_empty()))
    }

    fn print(&self, page: &mut Page, report: &Comparison) {
        let (files, a, b) = (&report.files, self.a.display(), self.b.display());
        if report.is_empty() {
            return page.line(format_args!(
                "{a} and {b} are the same: {}",
                count(files.identical, "file")
            ));
        }
        page.line(format_args!(
            "From {a} to {b}: {} added, {} removed, {} changed, {} the same",
            count(files.added.len(), "file"),
            number(files.removed.len()),
            number(files.changed.len()),
            number(files.identical)
        ));
        self.print_files(page, &format!("Added: only in {b}"), &files.added);
        self.print_files(page, &format!("Removed: only in {a}"), &files.removed);
        self.print_files(page, "Changed", &files.changed);
        if !report.definitions.is_empty() {
            page.heading(format_args!(
                "Names that lead to other definitions ({})",
                number(report.definitions.len())
            ));
            self.detail.print(page, &report.definitions, |page, change| {
                page.line(format_args!("  {change}"))
            });
        }
    }

    fn print_files(&self, page: &mut Page, heading: &str, files: &[Difference]) {
        if files.is_empty() {
            return;
        }
        page.heading(format_args!("{heading} ({})", number(files.len())));
        let (shown, rest) = self.detail.split(files);
        let mut table = Table::new(&["", ""]);
        for Difference { path, a, b, .. } in shown {
            let sources: Vec<&str> =
                a.iter().chain(b).map(|FileCopy { origin, .. }| origin.source.as_str()).collect();
            table.row([path.into(), Cell::styled(ui::FAINT, sources.join(" -> "))]);
        }
        table.print(page);
        print_rest(page, rest.len());
    }
}

impl Operand {
    fn open(name: &Path, mounter: &Mounter) -> Result<Operand> {
        Ok(if name.is_file() {
            Operand::Archive(mounter.open_options().open(name)?.into())
        } else {
            // One side may lack an archive that `--without` names.
            Operand::Game(mounter.named(name)?.allow_absent(true).mount()?)
        })
    }

    /// The archives that were to be left out, and that it does not have.
    fn absent(&self) -> Option<&[GamePath]> {
        if let Operand::Game(vfs) = self { Some(vfs.absent()) } else { None }
    }

    fn side(&self) -> Side<'_> {
        match self {
            Operand::Game(vfs) => Side::Game(vfs),
            Operand::Archive(archive) => Side::Archive(archive),
        }
    }
}
