use anyhow::Result;
use hapi_defs::{Need, Severity};

use super::kind::KindName;
use super::load;
use crate::mount::Mounter;
use crate::status::Status;
use crate::ui::{self, Cell, Format, Job, Table, count, number};

/// Deeper needs are indented no further.
const DEEPEST_INDENT: usize = 12;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
The exit code is 1 if the game would stop over something that is missing.

Examples:
  kbot mount needs unit ARMPW -C C:\\Games\\TA
  kbot mount needs map \"Coast To Coast\" -C C:\\Games\\TA")]
pub struct Args {
    /// What it is
    #[arg(ignore_case = true)]
    kind: KindName,
    /// Its name, or its title
    name: String,
    #[command(flatten)]
    format: Format,
}

impl Args {
    pub fn run(self, mounter: &Mounter) -> Result<Status> {
        let snapshot = mounter.snapshot(None)?;
        let game = load(&snapshot)?;
        let report =
            game.needs(game.require(self.kind.into(), &self.name)?, &Job::new("Following"))?;
        self.format.print(&report, |page| {
            page.styled(ui::STRONG, format_args!("{} {}", report.kind, report.name));
            page.line(format_args!(": {}", report.location));
            let mut table = Table::new(&["", "", "", ""]);
            report.needs.iter().for_each(|need| table.row(row(need)));
            table.print(page);
            page.end();
            let missing = report.needs.iter().filter(|need| !need.resolved).count();
            page.line(format_args!(
                "{}, {} missing",
                count(report.needs.len(), "need"),
                number(missing)
            ));
        })?;
        Ok(Status::failure_if(
            report.needs.iter().any(|need| need.severity == Some(Severity::Error)),
        ))
    }
}

fn row(need: &Need) -> [Cell; 4] {
    let indent = "  ".repeat(need.depth.min(DEEPEST_INDENT) - 1);
    let source = match (&need.problem, need.severity, &need.location) {
        (Some(problem), severity, _) => {
            let style = if severity == Some(Severity::Error) { ui::BAD } else { ui::CAUTION };
            Cell::styled(style, format_args!("{problem} ({})", severity.unwrap_or(Severity::Note)))
        }
        (None, _, Some(location)) if need.subject.path.as_ref() == Some(&location.file) => {
            (&location.origin.source).into()
        }
        (None, _, location) => {
            location.as_ref().map(ToString::to_string).unwrap_or_default().into()
        }
    };
    let key = Cell::styled(ui::FAINT, need.key.as_deref().unwrap_or_default());
    [format_args!("{indent}{}", need.name).into(), Cell::styled(ui::FAINT, need.kind), key, source]
}
