use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use hapi_defs::{Definition, Definitions, Kind};
use hapi_vfs::Pattern;

use crate::mount::Mounter;
use crate::status::Status;
use crate::ui::{self, Cell, Format, Job, Page, Table, count};

/// Show the features, weapons or units in force, and what each displaced
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kbot mount defs weapons -C C:\\Games\\TA
  kbot mount defs features CarScar05 -C C:\\Games\\TA")]
pub struct Args {
    /// Which definitions
    #[arg(ignore_case = true, value_parser = kinds())]
    kind: Kind,
    /// Only those with this name, or that displaced one with it; may be a glob
    name: Option<Pattern>,
    #[command(flatten)]
    format: Format,
}

#[derive(serde::Serialize)]
struct Report<'a> {
    kind: Kind,
    profile: &'a str,
    definitions: Vec<&'a Definition>,
}

fn kinds() -> impl TypedValueParser<Value = Kind> {
    PossibleValuesParser::new(["features", "weapons", "units"]).try_map(|name| name.parse::<Kind>())
}

impl Args {
    pub fn run(self, mounter: &Mounter) -> Result<Status> {
        let vfs = mounter.mount(None)?;
        let all = Definitions::load(&vfs, &Job::new("Loading"))?;
        if !all.problems.is_empty() {
            let files = count(all.problems.len(), "file");
            ui::warning(format_args!(
                "{files} could not be read to the end; `kbot mount check` says why"
            ));
        }
        let mut definitions: Vec<&Definition> = all.of(self.kind).iter().collect();
        if let Some(pattern) = &self.name {
            definitions.retain(|definition| definition.matches(pattern));
            ensure!(
                !definitions.is_empty(),
                "the game loads no {} named {}; if one is installed, `kbot mount check` says why",
                self.kind.noun(),
                pattern.as_str()
            );
        }
        let report = Report { kind: self.kind, profile: &vfs.rules().profile.name, definitions };
        self.format.print(&report, |page| {
            print_table(page, &report);
            let shown = count(report.definitions.len(), self.kind.noun());
            page.line(format_args!(
                "{shown} in force under profile {} ({})",
                report.profile,
                vfs.rules().profile_basis
            ));
        })?;
        Ok(Status::Success)
    }
}

fn print_table(page: &mut Page, report: &Report<'_>) {
    if report.definitions.is_empty() {
        return;
    }
    let id_heading = if report.kind == Kind::Weapons { ">ID" } else { "" };
    let mut table = Table::new(&[id_heading, "Name", "File", "Source", ""]);
    for definition in &report.definitions {
        table.row([
            definition.id.map(|id| id.to_string()).unwrap_or_default().into(),
            Cell::styled(ui::STRONG, &definition.name),
            format_args!("{}:{}", definition.file, definition.line).into(),
            (&definition.origin.source).into(),
            Cell::styled(ui::FAINT, definition.title.as_deref().unwrap_or_default()),
        ]);
        for lost in &definition.displaced {
            table.row([
                "".into(),
                Cell::styled(ui::CAUTION, format_args!("  over {}", lost.name)),
                Cell::styled(ui::FAINT, format_args!("{}:{}", lost.file, lost.line)),
                Cell::styled(ui::FAINT, &lost.origin.source),
                Cell::styled(ui::FAINT, format_args!("({})", lost.reason)),
            ]);
        }
    }
    table.print(page);
    page.end();
}
