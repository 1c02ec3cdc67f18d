use std::path::{Path, PathBuf};

use anyhow::Result;
use hapi_archive::PackFault;
use hapi_defs::{Comparison, Mismatch, Opened};
use hapi_vfs::report::{Difference, FileCopy};
use hapi_vfs::{Filter, Pattern};

use crate::mount::Mounter;
use crate::mount::detail::{Detail, print_rest};
use crate::status::Status;
use crate::ui::{self, Cell, Format, Job, Page, Table, count, number};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kbot mount diff C:\\Games\\TA friends.json
  kbot mount diff C:\\Games\\TA D:\\Old\\TA --exclude maps
  kbot mount diff mod-1.0.ufo mod-1.1.ufo")]
pub struct Args {
    /// A game folder, a context, an archive or a manifest
    a: PathBuf,
    /// Another
    b: PathBuf,
    /// Leave out files and folders that match, and what they define; may be repeated
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<Pattern>,
    #[command(flatten)]
    detail: Detail,
    #[command(flatten)]
    format: Format,
}

impl Args {
    pub fn run(self, mounter: &Mounter) -> Result<Status> {
        let [a, b] = self.open(mounter)?;
        let filter = Filter { exclude: self.exclude.clone(), ..Filter::default() };
        let limits = mounter.open_options().limits;
        let report = Comparison::filtered(
            a.operand(),
            b.operand(),
            &filter,
            &limits,
            &Job::new("Comparing"),
        )?;
        for pattern in &report.unmatched_exclusions {
            ui::warning(PackFault::IdleExclude(pattern.as_str().into()));
        }
        ui::errors(&report.files.problems);
        self.format.print(&report, |page| self.print(page, &report))?;
        Ok(Status::failure_if(!report.is_empty()))
    }

    fn open(&self, mounter: &Mounter) -> Result<[Opened; 2]> {
        let file = |path: &Path| {
            path.is_file().then(|| Opened::file(path, &mounter.open_options())).transpose()
        };
        let game = |name: &Path, other: &Path, other_file: &Opened| -> Result<Opened> {
            let mut builder = mounter.named(name)?;
            // A manifest that was saved in the game folder is no part of the game.
            if let Opened::Manifest(_) = other_file {
                builder = builder.ignore(other);
            }
            Ok(Opened::Game(builder.mount()?))
        };
        // One of two games may lack an archive that `--without` names.
        let either =
            |name| anyhow::Ok(Opened::Game(mounter.named(name)?.allow_absent(true).mount()?));
        Ok(match (file(&self.a)?, file(&self.b)?) {
            (Some(a), Some(b)) => [a, b],
            (None, Some(b)) => [game(&self.a, &self.b, &b)?, b],
            (Some(a), None) => {
                let b = game(&self.b, &self.a, &a)?;
                [a, b]
            }
            (None, None) => [either(&self.a)?, either(&self.b)?],
        })
    }

    fn print(&self, page: &mut Page, report: &Comparison) {
        let (files, a, b) = (&report.files, self.a.display(), self.b.display());
        if report.is_empty() {
            let but = if self.exclude.is_empty() { "" } else { ", but for what is excluded" };
            return page.line(format_args!(
                "{a} and {b} are the same{but}: {}",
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
        if report.multiplayer_checked && report.multiplayer.is_empty() {
            let but = if self.exclude.is_empty() { "" } else { " that is not excluded" };
            page.heading(format_args!("Multiplayer: every unit and map{but} matches"));
        }
        let mismatch =
            |Mismatch { kind, name, why, .. }: &Mismatch| format!("{kind} {name}: {why}");
        self.print_lines(page, "Multiplayer: these will not match", &report.multiplayer, mismatch);
        self.print_lines(page, "Values", &report.fields, ToString::to_string);
        self.print_lines(
            page,
            "Names that lead to other definitions",
            &report.definitions,
            ToString::to_string,
        );
        self.print_files(page, &format!("Added: only in {b}"), &files.added);
        self.print_files(page, &format!("Removed: only in {a}"), &files.removed);
        self.print_files(page, "Changed", &files.changed);
    }

    fn print_lines<T>(
        &self,
        page: &mut Page,
        heading: &str,
        items: &[T],
        line: impl Fn(&T) -> String,
    ) {
        if !items.is_empty() {
            page.heading(format_args!("{heading} ({})", number(items.len())));
            self.detail.print(page, items, |page, item| page.text("  ").line(line(item)));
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
