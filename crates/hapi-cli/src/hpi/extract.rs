use std::path::PathBuf;

use anyhow::{Result, bail};
use hapi_archive::{ExtractOptions, ExtractReport, Extraction, Filter, OpenOptions, Pattern};

use super::input::{Input, names_a_file};
use crate::status::{Status, UsageError};
use crate::ui::{self, Format, Job};

/// Write an archive's files to a folder
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  kbot hpi extract totala1.hpi \"*.fbi\" -t out")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Only files that match
    glob: Option<Pattern>,
    /// Only files that match; may be repeated
    #[arg(short, long, value_name = "GLOB")]
    pattern: Vec<Pattern>,
    /// The folder to write to
    #[arg(short, long, value_name = "DIR", default_value = "extracted")]
    target: PathBuf,
    /// Replace files that exist with other contents
    #[arg(short, long)]
    force: bool,
    /// List the files
    #[arg(short, long, conflicts_with = "json")]
    verbose: bool,
    #[command(flatten)]
    format: Format,
}

impl Args {
    pub fn run(mut self, options: OpenOptions) -> Result<Status> {
        if !self.input.stream && self.input.archive.is_none() {
            bail!(UsageError::new("name an archive, or use - or --stream for stdin"));
        }
        // With --stream there is no archive to name, so the first operand is a glob.
        if let Some(glob) =
            self.input.archive.take_if(|operand| self.input.stream && names_a_file(operand))
        {
            self.pattern.push(glob.to_string_lossy().parse().map_err(UsageError::new)?);
        }
        self.pattern.extend(self.glob);

        let archive = self.input.open(options)?;
        let filter = Filter { include: self.pattern, ..Filter::default() };
        let unmatched = filter.unmatched(archive.tree().files().map(|file| file.path()));
        for pattern in &unmatched {
            ui::error(format_args!("{}: {}", self.input.name(), ui::no_match(pattern)));
        }
        let extraction = Extraction::of_tree(archive.tree(), &filter);
        if !unmatched.is_empty() && unmatched.len() == filter.include.len() {
            return Ok(self
                .format
                .print(&ExtractReport::default(), |_| {})
                .map(|()| Status::Failure)?);
        }
        if self.verbose {
            ui::print(|page| extraction.files().for_each(|path| page.line(path)))?;
        }
        let options =
            ExtractOptions { overwrite: self.force, verify: false, limits: options.limits };
        let report = extraction.run(&self.target, &options, &Job::new("Extracting"))?;
        let status = ui::report_extraction(&report, &self.target, false, self.format)?;
        Ok(status.max(Status::failure_if(!unmatched.is_empty())))
    }
}
