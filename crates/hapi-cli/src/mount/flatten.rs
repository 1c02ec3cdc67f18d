use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use hapi_archive::{ExtractReport, PackFault};
use hapi_defs::{Playable, Unplayable, flatten_playable};
use hapi_vfs::{Dispute, Filter, FlattenOptions, OrderInForce, Pattern, Vfs};

use super::detail::Detail;
use super::{Mounter, archives};
use crate::status::{Status, UsageError};
use crate::ui::{self, Format, Job, Page, count};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kbot mount flatten C:\\Games\\TA flat --verify
  kbot mount flatten C:\\Games\\TA C:\\Games\\TA-flat --playable")]
pub struct Args {
    /// The game folder
    dir: Option<PathBuf>,
    /// The folder to write to
    #[arg(conflicts_with = "target")]
    out: Option<PathBuf>,
    /// The folder to write to
    #[arg(short, long, value_name = "OUT")]
    target: Option<PathBuf>,
    /// Spell names as the winning sources do, instead of in lower case
    #[arg(long)]
    keep_case: bool,
    /// Only files that match; may be repeated
    #[arg(short, long, value_name = "GLOB")]
    pattern: Vec<Pattern>,
    /// Leave out files and folders that match; may be repeated
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<Pattern>,
    /// Replace files that exist with other contents
    #[arg(short, long)]
    force: bool,
    /// Read every written file back and compare it with its source
    #[arg(short, long)]
    verify: bool,
    /// Also copy loose files that a symbolic link takes outside the game folder
    #[arg(long)]
    follow_links: bool,
    /// Write a tree that the game loads as it loads the original, with its definitions in archives
    #[arg(long)]
    playable: bool,
    #[command(flatten)]
    format: Format,
}

/// What was written from a Kingdoms folder, and how its files were picked.
#[derive(serde::Serialize)]
struct Flattened<'a> {
    #[serde(flatten)]
    extraction: &'a ExtractReport,
    #[serde(flatten)]
    order: Option<OrderInForce>,
    disputes: Vec<&'a Dispute>,
}

impl Args {
    pub fn run(mut self, mounter: &Mounter) -> Result<Status> {
        let Some(target) = self
            .target
            .take()
            .or(self.out.take())
            .or_else(|| self.dir.take_if(|_| mounter.has_folder()))
        else {
            bail!(UsageError::new(
                "name the folder to write to: `flatten DIR OUT`, or --target OUT"
            ));
        };
        let builder = mounter.builder(self.dir.as_deref())?.follow_links(self.follow_links);
        let vfs = builder.ignore(&target).mount()?;
        let filter = Filter { include: self.pattern.clone(), exclude: self.exclude.clone() };
        let unmatched = filter.unmatched(vfs.files().map(|file| file.path()));
        unmatched.iter().for_each(|pattern| ui::error(ui::no_match(pattern)));
        // As with any folder, one list of exclusions may serve several that differ.
        for pattern in filter.unmatched_exclusions(vfs.files().map(|file| file.path())) {
            ui::warning(PackFault::IdleExclude(pattern.as_str().into()));
        }
        ui::errors(vfs.problems());
        let is_incomplete = !unmatched.is_empty() || vfs.problems().next().is_some();
        let left_out = vfs.skipped().iter().filter(|skipped| !skipped.is_loose_file()).count();
        if left_out > 0 {
            let archives = count(left_out, "archive");
            ui::note(format_args!(
                "leaving out {archives} that the game does not mount; `kbot mount archives` says why"
            ));
        }

        let options = FlattenOptions {
            filter,
            keep_case: self.keep_case,
            overwrite: self.force,
            verify: self.verify,
            follow_links: self.follow_links,
        };
        let status = if self.playable {
            let report = flatten_playable(&vfs, &target, &options, &Job::new("Flattening"))?;
            report_playable(&report, &target, self.verify, self.format)?
        } else {
            let report = vfs.flatten(&target, &options, &Job::new("Flattening"))?;
            let status = self.report(&report, &vfs, &options, &target)?;
            if let Some(reason) = Unplayable::of(&vfs, &options.filter) {
                ui::note(format_args!(
                    "good for tools, but not for playing: {reason}; use --playable for that"
                ));
            }
            status
        };
        Ok(status.max(Status::failure_if(is_incomplete)))
    }

    fn report(
        &self,
        extraction: &ExtractReport,
        vfs: &Vfs,
        options: &FlattenOptions,
        target: &Path,
    ) -> Result<Status> {
        let mut disputes: Vec<&Dispute> = vfs.disputes().iter().collect();
        disputes.retain(|dispute| options.filter.matches(&dispute.path));
        let report = Flattened { extraction, order: vfs.order(), disputes };
        if self.format.json && report.order.is_some() {
            ui::errors(&extraction.failures);
            ui::print_json(&report)?;
            return Ok(Status::failure_if(!extraction.failures.is_empty()));
        }
        archives::note_order(report.order.as_ref(), &report.disputes);
        Ok(ui::report_extraction(extraction, target, self.verify, self.format)?)
    }
}

fn report_playable(
    report: &Playable,
    target: &Path,
    is_verified: bool,
    format: Format,
) -> Result<Status> {
    if format.json {
        ui::errors(&report.extraction.failures);
        ui::print_json(report)?;
    } else {
        _ = ui::report_extraction(&report.extraction, target, is_verified, format)?;
        ui::print(|page| print_proof(page, report))?;
    }
    Ok(Status::failure_if(!report.is_faithful()))
}

fn print_proof(page: &mut Page, report: &Playable) {
    let (files, archives) =
        (count(report.packed_files, "file"), count(report.archives.len(), "archive"));
    page.line(format_args!(
        "Packed {files} in {archives}, since the game refuses them loose or needs their order"
    ));
    page.text("Mounted the result: ");
    if report.is_faithful() {
        let definitions = count(report.definitions, "definition");
        return page.styled(ui::GOOD, format_args!("{definitions}, none changed")).end();
    }
    page.styled(ui::BAD, "it is not the same game").end();
    let (changes, foreign) = (&report.changed_definitions, &report.foreign_files);
    if !changes.is_empty() {
        page.heading(format_args!("{} changed", count(changes.len(), "definition")));
        Detail::default()
            .print(page, changes, |page, change| page.line(format_args!("  {change}")));
    }
    if !foreign.is_empty() {
        let files = count(foreign.len(), "file");
        page.heading(format_args!("The game would also load {files} that the target already had"));
        Detail::default().print(page, foreign, |page, file| page.line(format_args!("  {file}")));
    }
    page.end();
    page.line("Flatten into an empty folder, and leave out no definition files.");
}
