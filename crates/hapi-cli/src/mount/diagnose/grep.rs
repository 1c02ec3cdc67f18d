use anyhow::Result;
use clap::builder::NonEmptyStringValueParser;
use hapi_defs::{Grep, MatchingFile, MatchingLine};
use hapi_vfs::Pattern;

use crate::mount::Mounter;
use crate::status::Status;
use crate::ui::{self, Format, Job, count};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  kbot mount grep \"weapon1=emg\" \"*.fbi\" -C C:\\Games\\TA")]
pub struct Args {
    /// The text, in any letter case
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    text: String,
    /// The files to search. With no separator it matches file names, otherwise whole paths
    glob: Option<Pattern>,
    #[command(flatten)]
    format: Format,
}

impl Args {
    pub fn run(self, mounter: &Mounter) -> Result<Status> {
        let vfs = mounter.mount(None)?;
        let report = Grep::new(&vfs, &self.text, self.glob.as_ref(), &Job::new("Searching"))?;
        ui::errors(&report.problems);
        self.format.print(&report, |page| {
            for MatchingFile { path, lines, .. } in &report.files {
                for MatchingLine { line, text, .. } in lines {
                    page.styled(ui::FAINT, format_args!("{path}:{line}: "))
                        .line(text.replace('\t', " "));
                }
                if lines.is_empty() {
                    page.styled(ui::FAINT, format_args!("{path}: a binary file that holds it"))
                        .end();
                }
            }
        })?;
        match &self.glob {
            _ if !report.files.is_empty() => {}
            Some(glob) if report.searched == 0 => ui::note(ui::no_match(glob)),
            _ => {
                ui::note(format_args!("the text is in none of {}", count(report.searched, "file")))
            }
        }
        Ok(Status::failure_if(report.files.is_empty() || !report.problems.is_empty()))
    }
}
