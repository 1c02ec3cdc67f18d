use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::Result;
use hapi_vfs::report::Conflict;

use super::preflight;
use crate::mount::detail::Detail;
use crate::mount::{Mounter, archives};
use crate::status::Status;
use crate::ui::{self, Format, Job, Page, count, number};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kbot mount conflicts C:\\Games\\TA
  kbot mount conflicts C:\\Games\\TA --with mymod.ufo      Only that mod's")]
pub struct Args {
    /// The game folder
    dir: Option<PathBuf>,
    #[command(flatten)]
    detail: Detail,
    #[command(flatten)]
    format: Format,
}

impl Args {
    pub fn run(self, mounter: &Mounter) -> Result<Status> {
        let snapshot = mounter.snapshot(self.dir.as_deref())?;
        hapi_defs::ensure_game(snapshot.vfs())?;
        let (vfs, report) = (snapshot.vfs(), snapshot.conflicts(&Job::new("Comparing"))?);
        report.problems.iter().for_each(ui::error);
        self.format.print(report, |page| {
            let lost = report.conflicts.iter().flat_map(|conflict| &conflict.paths);
            let (copies, files) = (lost.clone().count(), lost.collect::<HashSet<_>>().len());
            page.styled(ui::STRONG, vfs.root().display()).line(format_args!(
                ": {} {} of {} overridden by different bytes, and {} by the same",
                number(copies),
                if copies == 1 { "copy" } else { "copies" },
                count(files, "file"),
                number(report.identical_copies)
            ));
            archives::print_order(page, report.order.as_ref());
            match &report.preflight {
                Some(additions) => preflight::print(page, additions, self.detail),
                None => print_conflicts(page, &report.conflicts, self.detail, |page, conflict| {
                    let (winner, loser) = (&conflict.winner, &conflict.loser);
                    let (winner, loser) = if winner.source == loser.source {
                        (&winner.source_path, &loser.source_path)
                    } else {
                        (&winner.source, &loser.source)
                    };
                    page.styled(ui::STRONG, format_args!("{winner} overrides {loser}"));
                }),
            }
        })?;
        Ok(Status::failure_if(!report.problems.is_empty()))
    }
}

/// Each conflict's paths, under a heading that `name` starts.
pub fn print_conflicts(
    page: &mut Page,
    conflicts: &[Conflict],
    detail: Detail,
    name: impl Fn(&mut Page, &Conflict),
) {
    for conflict in conflicts {
        page.end();
        name(page, conflict);
        page.text(format_args!(" on {}", count(conflict.paths.len(), "file")));
        page.styled(ui::FAINT, format_args!(" ({})", conflict.why)).end();
        detail.print(page, &conflict.paths, |page, path| {
            page.text(format_args!("  {path}"));
            if let Ok(at) = conflict.disputes.binary_search_by(|dispute| dispute.path.cmp(path)) {
                page.text("  ").styled(ui::CAUTION, archives::dispute_mark(&conflict.disputes[at]));
            }
            page.end();
        });
    }
}
