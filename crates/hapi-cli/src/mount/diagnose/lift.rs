use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, bail};
use hapi_archive::Existing;
use hapi_defs::{Carried, Definitions, Error, GivenButton, Lift, LiftOptions, Severity};

use super::findings;
use super::kind::KindName;
use crate::mount::Mounter;
use crate::mount::detail::{Detail, print_rest};
use crate::status::{Status, UsageError};
use crate::ui::{self, Cell, Format, Job, Page, Table, count, number};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kbot mount lift unit ARMPW -C C:\\Games\\BigMod --for C:\\Games\\TA -t peewee.ufo
  kbot mount lift unit ARMPW --as MYPW -C C:\\Games\\TA --for C:\\Games\\TA -t mypw.ufo
  kbot mount lift map \"Coast To Coast\" -C C:\\Games\\TA -t coast.ufo")]
pub struct Args {
    /// What they are
    #[arg(ignore_case = true)]
    kind: KindName,
    /// Their names or titles; * and ? match any text and any letter
    #[arg(required = true, value_name = "NAME")]
    names: Vec<String>,
    /// The archive to write
    #[arg(short, long, value_name = "FILE")]
    target: PathBuf,
    /// The game that it is for: what that has is left out, and nothing of it is overridden
    #[arg(long = "for", value_name = "DIR|CONTEXT")]
    install: Option<PathBuf>,
    /// Give the one unit another name, with its files and buttons
    #[arg(long = "as", value_name = "NAME")]
    rename: Option<String>,
    /// Take them as this add-on has them, even where it loses to another; without --for, the result is for this same game
    #[arg(long, value_name = "ARCHIVE")]
    from: Option<String>,
    /// Write the archive even if this game lacks something that is needed
    #[arg(long)]
    incomplete: bool,
    /// Also take loose files that a symbolic link takes outside the game folder
    #[arg(long)]
    follow_links: bool,
    /// Replace the archive if it exists
    #[arg(short, long)]
    force: bool,
    #[command(flatten)]
    detail: Detail,
    #[command(flatten)]
    format: Format,
}

#[derive(serde::Serialize)]
struct Report<'a> {
    /// The archive's path, if one was written.
    written: Option<String>,
    #[serde(flatten)]
    lift: &'a Lift,
}

impl Args {
    pub fn run(self, mounter: &Mounter) -> Result<Status> {
        let builder = mounter.builder_for_writing(None)?.follow_links(self.follow_links);
        let (source, job) = (builder.mount()?, Job::new("Lifting"));
        let install = self.install.as_deref().map(|name| mounter.other_game(name)).transpose()?;
        let options = LiftOptions {
            target: install.as_ref().or(self.from.as_ref().map(|_| &source)),
            rename: self.rename.as_deref(),
            from: self.from.as_deref(),
            incomplete: self.incomplete,
            follow_links: self.follow_links,
        };
        let names: Vec<&str> = self.names.iter().map(String::as_str).collect();
        let game = Definitions::load(&source, &job)?;
        let lift = match Lift::plan(&game, self.kind.into(), &names, &self.target, options, &job) {
            Err(error @ (Error::RenameNeedsOneUnit | Error::BadUnitName(_))) => {
                bail!(UsageError::new(error))
            }
            lift => lift?,
        };
        let has_target = options.target.is_some();
        drop((game, source, install));
        if !lift.files.is_empty() {
            lift.save(&self.target, Existing::replace_if(self.force))?;
        }
        drop(job);

        let written = (!lift.files.is_empty()).then(|| self.target.display().to_string());
        self.format.print(&Report { written, lift: &lift }, |page| self.print(page, &lift))?;
        if let fatal @ 1.. = lift.fatal_lacks() {
            ui::warning(format_args!(
                "with this archive, the game stops until it has {}",
                count(fatal, "missing thing")
            ));
        }
        if let Some(from) = self.from.filter(|_| !lift.files.is_empty()) {
            ui::note(format_args!(
                "it works without {from}; remove that unless you want more from it"
            ));
        }
        if !has_target {
            ui::note(
                "it may override files, weapon IDs and buttons of the game that it goes into; --for prevents that",
            );
        }
        Ok(Status::Success)
    }

    fn print(&self, page: &mut Page, lift: &Lift) {
        if lift.files.is_empty() {
            return page.line(
                "The game that it is for has all of that already, so there is nothing to write.",
            );
        }
        let mut by_kind = BTreeMap::new();
        lift.carried.iter().for_each(|carried| *by_kind.entry(carried.kind).or_default() += 1);
        let tally = by_kind
            .into_iter()
            .map(|(kind, carried): (_, usize)| count(carried, &kind.to_string()));
        page.text("Wrote ").styled(ui::STRONG, self.target.display());
        page.line(format_args!(
            ": {}, in {}",
            tally.collect::<Vec<_>>().join(", "),
            count(lift.files.len(), "file")
        ));

        let changed = lift
            .carried
            .iter()
            .filter(|carried| carried.new_name.is_some() || carried.new_id.is_some());
        self.print_table(
            page,
            "New names and IDs",
            changed.map(|Carried { kind, name, new_name, new_id, .. }| {
                let changes = new_name.iter().cloned().chain(new_id.map(|id| format!("ID {id}")));
                [
                    name.into(),
                    Cell::styled(ui::FAINT, kind),
                    Cell::styled(ui::GOOD, changes.collect::<Vec<_>>().join(", ")),
                ]
            }),
        );
        self.print_table(
            page,
            "Buttons",
            lift.buttons.iter().map(|GivenButton { unit, builder, slot, stands_in, .. }| {
                let why =
                    if *stands_in { ", since that game has none of its builders" } else { "" };
                [
                    unit.into(),
                    format_args!("on {builder}").into(),
                    format_args!("{slot}{why}").into(),
                ]
            }),
        );
        self.print_table(
            page,
            "Missing here too",
            lift.lacking.iter().map(|lack| {
                let style = if lack.severity == Severity::Note { ui::FAINT } else { ui::BAD };
                let why = format_args!("for {} ({})", lack.needed_by, lack.severity);
                [(&lack.name).into(), Cell::styled(ui::FAINT, lack.kind), Cell::styled(style, why)]
            }),
        );
        for group in lift.left_behind.chunk_by(|a, b| a.reason == b.reason) {
            let rows = group
                .iter()
                .map(|left| [(&left.name).into(), Cell::styled(ui::FAINT, left.kind), "".into()]);
            self.print_table(page, &group[0].reason.to_string(), rows);
        }
        for group in lift.findings.chunk_by(|a, b| (a.severity, a.code) == (b.severity, b.code)) {
            findings::print_group(page, &Vec::from_iter(group), self.detail);
        }
    }

    fn print_table(&self, page: &mut Page, heading: &str, rows: impl Iterator<Item = [Cell; 3]>) {
        let rows = Vec::from_iter(rows);
        let (shown, all) = (self.detail.split(&rows).0.len(), rows.len());
        if all > 0 {
            page.heading(format_args!("{heading} ({})", number(all)));
            let mut table = Table::new(&["", "", ""]);
            rows.into_iter().take(shown).for_each(|row| table.row(row));
            table.print(page);
            print_rest(page, all - shown);
        }
    }
}
