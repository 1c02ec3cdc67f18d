use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Result, anyhow, bail};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use hapi_defs::{Definition, Definitions, Kind};
use hapi_vfs::{Pattern, Vfs};

use crate::mount::Mounter;
use crate::status::{Status, UsageError};
use crate::ui::{self, Cell, Format, Job, Page, Table, count};

/// Show the features, weapons or units in force, and what each displaced
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kbot mount defs weapons -C C:\\Games\\TA
  kbot mount defs features CarScar05 -C C:\\Games\\TA")]
pub struct Args {
    /// Which definitions
    #[arg(ignore_case = true, value_parser = KindParser)]
    kind: Kind,
    /// Only those with this name, or that displaced one with it, or else with this title; may be a glob
    name: Option<Name>,
    /// Taken only to say where a game folder belongs.
    #[arg(hide = true)]
    stray: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
}

#[derive(serde::Serialize)]
struct Report<'a> {
    kind: Kind,
    profile: &'a str,
    definitions: Vec<&'a Definition>,
}

/// A pattern, and the host path that the same text would be.
#[derive(Clone, Debug)]
struct Name {
    pattern: Pattern,
    as_path: PathBuf,
}

impl FromStr for Name {
    type Err = hapi_archive::Error;

    fn from_str(text: &str) -> Result<Name, Self::Err> {
        Ok(Name { pattern: text.parse()?, as_path: text.into() })
    }
}

/// Parses a kind, and knows a game folder that stands in its place.
#[derive(Clone)]
struct KindParser;

impl KindParser {
    const NAMES: [&str; 3] = ["features", "weapons", "units"];
}

impl TypedValueParser for KindParser {
    type Value = Kind;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Kind, clap::Error> {
        let kinds = PossibleValuesParser::new(Self::NAMES).try_map(|name| name.parse::<Kind>());
        kinds.parse_ref(command, arg, value).map_err(|error| match Path::new(value) {
            folder if folder.is_dir() => command
                .clone()
                .error(ErrorKind::InvalidValue, ui::escape(folder_as_operand(folder))),
            _ => error,
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Self::NAMES.into_iter().map(PossibleValue::new)))
    }
}

fn folder_as_operand(folder: &Path) -> UsageError {
    UsageError(format!("{} is a folder; to name the game folder, use -C DIR", folder.display()))
}

impl Args {
    pub fn run(self, mounter: &Mounter) -> Result<Status> {
        match &self.stray {
            Some(folder) if folder.is_dir() => bail!(folder_as_operand(folder)),
            Some(_) => bail!(UsageError::new("give one NAME, in quotes if it has a space")),
            None => {}
        }
        let vfs = mounter.mount(None)?;
        let all = Definitions::load(&vfs, &Job::new("Loading"))?;
        if !all.problems.is_empty() {
            let files = count(all.problems.len(), "file");
            ui::warning(format_args!(
                "{files} could not be read to the end; `kbot mount check` says why"
            ));
        }
        let definitions = match &self.name {
            Some(name) => all.find(self.kind, &name.pattern),
            None => all.of(self.kind).iter().collect(),
        };
        let report = Report { kind: self.kind, profile: &vfs.rules().profile.name, definitions };
        if let Some(name) = self.name.as_ref().filter(|_| report.definitions.is_empty()) {
            if name.as_path.is_dir() {
                bail!(folder_as_operand(&name.as_path));
            }
            if self.format.json {
                ui::print_json(&report)?;
            }
            return Err(no_match(&vfs, self.kind, &name.pattern));
        }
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

fn no_match(vfs: &Vfs, kind: Kind, pattern: &Pattern) -> anyhow::Error {
    let unmounted = (kind == Kind::Units).then(|| Definitions::unmounted_unit(vfs, pattern));
    let hint = match unmounted.flatten() {
        Some((archive, file)) => format!(
            "{file} is in {}, which is not mounted: {}",
            archive.relative_path(),
            archive.reason()
        ),
        None => "if one is installed, `kbot mount check` says why".into(),
    };
    anyhow!("the game loads no {} named {}; {hint}", kind.noun(), pattern.as_str())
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
