use std::path::PathBuf;

use anyhow::Result;
use hapi_defs::picture::{FileKind, Level, Lint, Remark};

use super::Source;
use crate::pictures::game::{self, Game};
use crate::status::Status;
use crate::ui::{self, Format, Page, count, number};

/// Check one map, installed or not, and advise on it; errors give exit 1
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kbot tnt lint isle.tnt -C C:\\Games\\TA
  kbot tnt lint isle.tnt --ci > lint.sarif")]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// The map's settings [default: the .ota beside it]
    #[arg(long, value_name = "FILE")]
    ota: Option<PathBuf>,
    /// Print SARIF 2.1.0, for a code-scanning service
    #[arg(long, conflicts_with = "json")]
    ci: bool,
    #[command(flatten)]
    format: Format,
}

impl Args {
    pub fn run(self, game: &Game) -> Result<Status> {
        let pictures = game.pictures()?;
        let mut map = self.source.map(&pictures)?;
        if let Some(ota) = &self.ota {
            map = map.with_settings(pictures.find(ota, FileKind::MapSettings)?);
        }
        let lint = map.lint(&game::definitions(&pictures)?)?;
        if self.ci {
            ui::print_json(&lint.to_sarif())?;
        } else {
            self.format.print(&lint, |page| print(page, &lint))?;
        }
        Ok(Status::failure_if(lint.errors > 0))
    }
}

fn print(page: &mut Page, lint: &Lint) {
    for group in lint.findings.chunk_by(|a, b| (a.severity, a.code) == (b.severity, b.code)) {
        print_group(page, group);
        page.end();
    }
    lint.unchecked.iter().for_each(|what| page.paragraph("Not checked: ", ui::CAUTION, what));
    page.styled(ui::STRONG, &lint.map).text(": ");
    page.styled(if lint.errors > 0 { ui::BAD } else { ui::GOOD }, count(lint.errors, "error"))
        .text(", ");
    page.styled(
        if lint.warnings > 0 { ui::CAUTION } else { ui::GOOD },
        count(lint.warnings, "warning"),
    );
    let scope = if lint.unchecked.is_empty() { "" } else { ", in what was checked" };
    page.line(format_args!(" and {} of advice{scope}.", count(lint.advice, "piece")));
}

fn print_group(page: &mut Page, remarks: &[Remark]) {
    let Remark { severity, code, title, .. } = &remarks[0];
    let style = match severity {
        Level::Error => ui::BAD,
        Level::Warning => ui::CAUTION,
        Level::Advice => ui::PLAIN,
    };
    page.styled(style.bold(), format_args!("{severity}[{code}]"));
    page.styled(ui::STRONG, format_args!(" {title} ({})", number(remarks.len()))).end();
    for alike in remarks.chunk_by(|a, b| a.remedy == b.remedy) {
        for remark in alike {
            let line = remark.line.map(|line| format!(":{line}")).unwrap_or_default();
            page.line(format_args!("  {}{line}", remark.path));
            page.paragraph("      ", ui::PLAIN, &remark.message);
        }
        page.remedy("  fix: ", ui::GOOD, &alike[0].remedy);
    }
}
