use anyhow::Result;
use clap::ValueEnum;
use hapi_defs::Kind;

use super::load;
use crate::mount::Mounter;
use crate::status::Status;
use crate::ui::{self, Cell, Format, Job, Table, count};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kbot mount used-by weapon EMG -C C:\\Games\\TA
  kbot mount used-by file anims/fx.gaf -C C:\\Games\\TA")]
pub struct Args {
    /// What it is
    #[arg(ignore_case = true)]
    kind: Sort,
    /// Its name or its title; for a file, its path in the game
    name: String,
    #[command(flatten)]
    format: Format,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Sort {
    #[value(alias = "units")]
    Unit,
    #[value(alias = "weapons")]
    Weapon,
    #[value(alias = "features")]
    Feature,
    #[value(alias = "maps")]
    Map,
    #[value(alias = "files")]
    File,
}

impl Args {
    pub fn run(self, mounter: &Mounter) -> Result<Status> {
        let snapshot = mounter.snapshot(None)?;
        let (game, job) = (load(&snapshot)?, Job::new("Searching"));
        let report = match self.kind {
            Sort::Unit => game.used_by(Kind::Units, &self.name, &job),
            Sort::Weapon => game.used_by(Kind::Weapons, &self.name, &job),
            Sort::Feature => game.used_by(Kind::Features, &self.name, &job),
            Sort::Map => game.used_by(Kind::Maps, &self.name, &job),
            Sort::File => game.used_by_file(&mounter.resolve(&self.name), &job),
        }?;
        drop(job);
        for file in &report.unreadable {
            ui::error(format_args!("{file} cannot be read, and may refer to it as well"));
        }
        self.format.print(&report, |page| {
            let mut table = Table::new(&["", "", "", ""]);
            for user in &report.used_by {
                let button = user.page.map(|page| format!("builds it, on page {page}"));
                table.row([
                    Cell::styled(ui::FAINT, user.kind),
                    Cell::styled(ui::STRONG, &user.name),
                    button.or(user.key.clone()).unwrap_or_default().into(),
                    user.location.as_ref().map(ToString::to_string).unwrap_or_default().into(),
                ]);
            }
            table.print(page);
            if !report.used_by.is_empty() {
                page.end();
            }
            page.text(format_args!(
                "{} to {}",
                count(report.used_by.len(), "reference"),
                report.name
            ));
            page.styled(
                ui::BAD,
                if report.resolved { "" } else { ", which the game does not have" },
            )
            .end();
        })?;
        Ok(Status::failure_if(!report.unreadable.is_empty()))
    }
}
