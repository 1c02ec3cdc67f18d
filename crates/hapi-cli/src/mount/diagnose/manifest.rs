use std::path::PathBuf;

use anyhow::Result;
use hapi_archive::Existing;
use hapi_defs::Manifest;

use crate::mount::Mounter;
use crate::status::Status;
use crate::ui::{self, Format, Job, count};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
It holds names and checksums, and no game content or path on this computer.

Example:
  kbot mount manifest C:\\Games\\TA -t mine.json
  kbot mount diff C:\\Games\\TA friends.json")]
pub struct Args {
    /// The game folder
    dir: Option<PathBuf>,
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    target: PathBuf,
    /// Also describe loose files that a symbolic link takes outside the game folder
    #[arg(long)]
    follow_links: bool,
    /// Replace the file if it exists
    #[arg(short, long)]
    force: bool,
    #[command(flatten)]
    format: Format,
}

#[derive(serde::Serialize)]
struct Report<'a> {
    written: String,
    size: usize,
    files: usize,
    problems: &'a [hapi_archive::Error],
}

impl Args {
    pub fn run(self, mounter: &Mounter) -> Result<Status> {
        let builder = mounter.builder(self.dir.as_deref())?.follow_links(self.follow_links);
        let vfs = builder.ignore(&self.target).mount()?;
        let manifest = Manifest::of(&vfs, self.follow_links, &Job::new("Reading"))?;
        let report = Report {
            size: manifest.save(&self.target, Existing::replace_if(self.force))?,
            written: self.target.display().to_string(),
            files: manifest.file_count(),
            problems: manifest.problems(),
        };
        ui::errors(report.problems);
        self.format.print(&report, |page| {
            page.text("Wrote ").styled(ui::STRONG, &report.written);
            let (size, files) = (ui::Size(report.size as u64), count(report.files, "file"));
            page.line(format_args!(" ({size}), which describes {files}"));
        })?;
        Ok(Status::failure_if(!report.problems.is_empty()))
    }
}
