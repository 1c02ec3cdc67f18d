use std::cmp::Reverse;
use std::path::PathBuf;

use anyhow::Result;
use hapi_defs::{Check, Code, Finding};
use indexmap::IndexMap;

use super::{Detail, preflight};
use crate::mount::Mounter;
use crate::status::Status;
use crate::ui::{self, Format, Job, Page, count, number};

/// How many sources are named for the findings that are not shown.
const SOURCES_NAMED: usize = 4;

/// Look for faults that stop the game or cost it a unit, weapon or map; errors give exit 1
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kbot mount check C:\\Games\\TA
  kbot mount check C:\\Games\\TA --with mymod.ufo      Before installing a mod")]
pub struct Args {
    /// The game folder
    dir: Option<PathBuf>,
    /// List every finding of this code, and no others; may be repeated
    #[arg(long, value_name = "CODE")]
    code: Vec<Code>,
    #[command(flatten)]
    detail: Detail,
    #[command(flatten)]
    format: Format,
}

impl Args {
    pub fn run(self, mounter: &Mounter) -> Result<Status> {
        let vfs = mounter.mount(self.dir.as_deref())?;
        let mut check = Check::run(&vfs, &Job::new("Checking"))?;
        if !self.code.is_empty() {
            check.findings.retain(|finding| self.code.contains(&finding.code));
        }
        let detail = Detail { all: self.detail.all || !self.code.is_empty() };
        self.format.print(&check, |page| {
            page.styled(ui::STRONG, vfs.root().display());
            print_rules(page, &check);
            check.preflight.iter().for_each(|report| preflight::print(page, report, detail));
            print_findings(page, &check, detail);
        })?;
        Ok(Status::failure_if(check.errors > 0))
    }
}

fn print_rules(page: &mut Page, check: &Check) {
    page.text(format_args!(": {}", check.game));
    let (Some(profile), Some(basis), Some(loaded)) =
        (&check.profile, &check.profile_basis, check.loaded)
    else {
        return page.line(", so only the archives are checked");
    };
    page.line(format_args!(", profile {profile} ({basis})"));
    page.line(format_args!(
        "{}, {}, {} and {}",
        count(loaded.units, "unit"),
        count(loaded.weapons, "weapon"),
        count(loaded.features, "feature"),
        count(loaded.maps, "map")
    ));
}

fn print_findings(page: &mut Page, check: &Check, detail: Detail) {
    let mut is_abridged = false;
    for group in check.groups() {
        let listed: Vec<&Finding> =
            group.iter().filter(|finding| detail.all || finding.new != Some(false)).collect();
        is_abridged |= detail.split(&listed).0.len() < group.len();
        print_group(page, &listed, detail);
    }
    page.end();
    if let Some((errors, warnings)) = check.new_errors.zip(check.new_warnings) {
        print_tally(page.text("New: "), errors, warnings);
        page.text(". In all: ");
    }
    print_tally(page, check.errors, check.warnings);
    page.line(if is_abridged { ". To see the rest, use --all or --code CODE." } else { "." });
}

fn print_tally(page: &mut Page, errors: usize, warnings: usize) {
    page.styled(if errors > 0 { ui::BAD } else { ui::GOOD }, count(errors, "error")).text(", ");
    page.styled(if warnings > 0 { ui::CAUTION } else { ui::GOOD }, count(warnings, "warning"));
}

fn print_group(page: &mut Page, findings: &[&Finding], detail: Detail) {
    let Some(first) = findings.first() else { return };
    let style = if first.is_error() { ui::BAD } else { ui::CAUTION };
    page.end();
    page.styled(style.bold(), format_args!("{}[{}]", first.severity, first.code));
    page.styled(ui::STRONG, format_args!(" {} ({})", first.code.title(), number(findings.len())))
        .end();

    let (shown, rest) = detail.split(findings);
    let mut by_remedy = IndexMap::<_, Vec<&Finding>>::new();
    shown.iter().for_each(|finding| by_remedy.entry(&finding.remedy).or_default().push(finding));
    for (index, (remedy, findings)) in by_remedy.iter().enumerate() {
        for same_story in findings.chunk_by(|a, b| a.message == b.message) {
            same_story.iter().for_each(|finding| print_place(page, finding, detail));
            page.paragraph("      ", ui::PLAIN, &same_story[0].message);
        }
        if index + 1 == by_remedy.len() && !rest.is_empty() {
            let more = format!("and {} more, in {}", number(rest.len()), main_sources(rest));
            page.paragraph("  ", ui::FAINT, more);
        }
        page.remedy("  fix: ", ui::GOOD, remedy);
    }
}

fn print_place(page: &mut Page, finding: &Finding, detail: Detail) {
    page.text("  ").text(&finding.path);
    finding.line.iter().for_each(|line| _ = page.text(format_args!(":{line}")));
    if finding.origin.source != finding.path.file_name() {
        page.styled(ui::FAINT, format_args!(" ({})", finding.origin.source));
    }
    if detail.all && finding.new == Some(true) {
        page.styled(ui::STRONG, " new");
    }
    page.end();
}

/// The sources with the most findings: `a.ufo (40), b.ufo (2) and 9 other sources`.
fn main_sources(findings: &[&Finding]) -> String {
    let mut tally = IndexMap::<&str, usize>::new();
    findings.iter().for_each(|finding| *tally.entry(&finding.origin.source).or_default() += 1);
    tally.sort_by_cached_key(|_, findings| Reverse(*findings));
    let named = tally
        .iter()
        .take(SOURCES_NAMED)
        .map(|(source, &findings)| format!("{source} ({})", number(findings)));
    let named = named.collect::<Vec<_>>().join(", ");
    match tally.len().saturating_sub(SOURCES_NAMED) {
        0 => named,
        others => format!("{named} and {}", count(others, "other source")),
    }
}
