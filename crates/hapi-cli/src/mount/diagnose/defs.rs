use std::borrow::Cow;
use std::collections::HashSet;

use anyhow::Result;
use hapi_defs::{Absent, Definition, Definitions, Kind, Name};
use hapi_vfs::Pattern;
use indexmap::IndexMap;

use super::kind::KindName;
use super::{load, spreadsheet};
use crate::mount::Mounter;
use crate::status::Status;
use crate::ui::{self, Cell, Format, Page, Table, count};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kbot mount defs weapons -C C:\\Games\\TA
  kbot mount defs feature CarScar05 -C C:\\Games\\TA
  kbot mount defs units --fields maxdamage,weapon1.damage.default --csv -C C:\\Games\\TA")]
pub struct Args {
    /// Which definitions
    #[arg(ignore_case = true)]
    kind: KindName,
    /// Only those with this name, or that displaced one with it, or else with this title; may be a glob
    name: Option<Pattern>,
    /// Add a column for each key; a dot leads into a subsection, or to what the key refers to
    #[arg(long, value_name = "KEY,KEY", value_delimiter = ',', value_parser = parse_key)]
    fields: Vec<String>,
    /// Print CSV for a spreadsheet instead of text
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    format: Format,
}

#[derive(serde::Serialize)]
struct Report<'a> {
    kind: Kind,
    profile: &'a str,
    definitions: Vec<Row<'a>>,
    /// Those of the name that are installed, and that the game does not load.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    absent: Vec<&'a Absent>,
}

#[derive(serde::Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    definition: &'a Definition,
    /// What `--fields` asks for.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    values: IndexMap<&'a str, Option<Cow<'a, str>>>,
}

fn parse_key(key: &str) -> Result<String> {
    anyhow::ensure!(!key.trim().is_empty(), "a key cannot be empty");
    Ok(key.trim().to_owned())
}

impl Args {
    pub fn run(mut self, mounter: &Mounter) -> Result<Status> {
        let mut seen = HashSet::new();
        self.fields.retain(|key| seen.insert(Name(key.clone())));
        let snapshot = mounter.snapshot(None)?;
        let game = load(&snapshot)?;
        let report = self.report(game);
        if let Some(name) = self.name.as_ref().filter(|_| report.definitions.is_empty()) {
            if self.format.json {
                ui::print_json(&report)?;
            }
            return Err(game.not_found(report.kind, name).into());
        }
        let (kind, absent) = (report.kind, game.absent(report.kind).count());
        if report.definitions.is_empty() && absent > 0 {
            let absent = count(absent, kind.noun());
            ui::note(format_args!(
                "{absent} installed and not loaded; `defs {kind} \"*\"` says why"
            ));
        }
        for key in &self.fields {
            if report.definitions.iter().all(|row| row.values[key.as_str()].is_none()) {
                ui::warning(format_args!("none of these {} has {key}", report.kind));
            }
        }
        if self.csv {
            return print_csv(&report, &self.fields).map(|()| Status::Success);
        }
        self.format.print(&report, |page| {
            print_table(page, &report, &self.fields);
            if let [only] = &report.definitions[..]
                && self.name.is_some()
                && self.fields.is_empty()
            {
                print_fields(page, only.definition);
            }
            let shown = count(report.definitions.len(), report.kind.noun());
            let basis = &game.vfs().rules().profile_basis;
            page.line(format_args!("{shown} in force under profile {} ({basis})", report.profile));
            if !report.absent.is_empty() {
                page.heading("Installed, and not loaded");
                report.absent.iter().for_each(|absent| page.paragraph("  ", ui::PLAIN, absent));
            }
        })?;
        Ok(Status::Success)
    }

    fn report<'a>(&'a self, game: &'a Definitions) -> Report<'a> {
        let kind = self.kind.into();
        let (definitions, absent) = match &self.name {
            Some(name) => (game.find(kind, name), game.find_absent(kind, name)),
            None => (game.of(kind).iter().collect(), Vec::new()),
        };
        let row = |definition| {
            let values =
                self.fields.iter().map(|keys| (keys.as_str(), game.value(definition, keys)));
            Row { definition, values: values.collect() }
        };
        let profile = &game.vfs().rules().profile.name;
        Report { kind, profile, definitions: definitions.into_iter().map(row).collect(), absent }
    }
}

impl Row<'_> {
    fn value(&self, key: &str) -> &str {
        self.values[key].as_deref().unwrap_or_default()
    }
}

fn print_table(page: &mut Page, report: &Report<'_>, keys: &[String]) {
    if report.definitions.is_empty() {
        return;
    }
    let id_heading = if report.kind == Kind::Weapons { ">ID" } else { "" };
    let headings = [id_heading, "Name"].into_iter().chain(keys.iter().map(String::as_str));
    let mut table = Table::new(&headings.chain(["File", "Source", ""]).collect::<Vec<_>>());
    for row @ Row { definition, .. } in &report.definitions {
        let id = definition.id.map(|id| id.to_string()).unwrap_or_default();
        let start = [id.into(), Cell::styled(ui::STRONG, &definition.name)];
        table.row(start.into_iter().chain(keys.iter().map(|key| row.value(key).into())).chain([
            format_args!("{}:{}", definition.file, definition.line).into(),
            (&definition.origin.source).into(),
            Cell::styled(ui::FAINT, definition.title.as_deref().unwrap_or_default()),
        ]));
        for lost in &definition.displaced {
            let start =
                ["".into(), Cell::styled(ui::CAUTION, format_args!("  over {}", lost.name))];
            table.row(start.into_iter().chain(keys.iter().map(|_| "".into())).chain([
                Cell::styled(ui::FAINT, format_args!("{}:{}", lost.file, lost.line)),
                Cell::styled(ui::FAINT, &lost.origin.source),
                Cell::styled(ui::FAINT, format_args!("({})", lost.reason)),
            ]));
        }
    }
    table.print(page);
    page.end();
}

fn print_fields(page: &mut Page, definition: &Definition) {
    let mut table = Table::new(&["", ""]);
    for (key, value) in definition.outline() {
        table.row([Cell::styled(ui::FAINT, key), value.into()]);
    }
    table.print(page);
    page.end();
}

fn print_csv(report: &Report<'_>, keys: &[String]) -> Result<()> {
    let before: &[&str] =
        if report.kind == Kind::Weapons { &["name", "title", "id"] } else { &["name", "title"] };
    let after = ["file", "line", "source"];
    // A program that reads columns by their headings would lose one of two that share a heading.
    let heading =
        |key: &String| match before.iter().chain(&after).any(|fixed| Name(fixed) == Name(key)) {
            true => format!("fields.{key}"),
            false => key.clone(),
        };
    let headings = before.iter().map(ToString::to_string).chain(keys.iter().map(heading));
    let headings = headings.chain(after.map(String::from)).collect();
    let rows = report.definitions.iter().map(|row @ Row { definition, .. }| {
        let mut cells = vec![definition.name.clone(), definition.title.clone().unwrap_or_default()];
        cells.extend(definition.id.map(|id| id.to_string()));
        cells.extend(keys.iter().map(|key| row.value(key).to_owned()));
        cells.extend([
            definition.file.to_string(),
            definition.line.to_string(),
            definition.origin.source.clone(),
        ]);
        cells
    });
    spreadsheet::print(std::iter::once(headings).chain(rows))
}
