use std::path::PathBuf;

use hapi_vfs::report::{Archives, FileCounts, SkippedArchive};
use hapi_vfs::{Date, Dispute, Group, OrderInForce};
use indexmap::{IndexMap, IndexSet};

use super::Mounter;
use super::detail::Detail;
use crate::status::Status;
use crate::ui::{self, Cell, Format, Page, Table, count, number};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  kbot mount archives C:\\Games\\TA")]
pub struct Args {
    /// The game folder
    dir: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
}

impl Args {
    pub fn run(self, mounter: &Mounter) -> anyhow::Result<Status> {
        let snapshot = mounter.snapshot(self.dir.as_deref())?;
        let report = snapshot.archives();
        self.format.print(report, |page| {
            print_rules(page, report);
            print_sources(page, report);
        })?;
        Ok(Status::Success)
    }
}

/// The folder, the game, and the profile or order.
pub fn print_rules(page: &mut Page, report: &Archives) {
    page.styled(ui::STRONG, &report.base_path).text(format_args!(": {}", report.game));
    if let (Some(profile), Some(basis)) = (&report.profile, &report.profile_basis) {
        page.text(format_args!(", profile {profile} ({basis})"));
    }
    if let (Some(order), Some(basis)) = (report.order, &report.order_basis) {
        page.text(format_args!(" ({}), {order} order ({basis})", report.game_basis));
    }
    page.end();
    if let Some(paths) = report.order_disagreements {
        page.line(format_args!(
            "--order overlay and --order newest pick different copies of {}",
            count(paths, "path")
        ));
    }
}

/// What is mounted and what is not.
pub fn print_sources(page: &mut Page, report: &Archives) {
    let (mounted, skipped) = (&report.mount_order, &report.skipped_archives);
    page.text(format_args!("{} mounted, ", count(mounted.len(), "archive")));
    page.styled(
        if skipped.is_empty() { ui::PLAIN } else { ui::BAD },
        format_args!("{} not mounted", number(skipped.len())),
    )
    .end();
    if mounted.is_empty() && skipped.is_empty() {
        page.line("There is no archive here. Is this the folder that holds the game's .hpi files?");
    }
    print_mount_order(page, report);
    if !skipped.is_empty() {
        page.heading("Not mounted");
        print_skipped(page, skipped);
    }
    if !report.disputes.is_empty() {
        page.heading("Paths on which the two orders disagree");
        Detail::default().print(page, &report.disputes, |page, dispute| {
            page.line(format_args!("  {}: {dispute}", dispute.path));
        });
    }
    if !report.problems.is_empty() {
        page.heading("Files that could not be read or packed");
        report.problems.iter().for_each(|problem| page.line(format_args!("  {problem}")));
    }
}

fn print_mount_order(page: &mut Page, report: &Archives) {
    page.heading("Mounted (the game reads each file from the first source that has it)");
    let mut table = Table::new(&[">#", "Source", "Group", ">Files", ">In use", ""]);
    let mut notes = IndexSet::new();
    for (layer, loose) in report.loose.iter().enumerate() {
        let place = if layer == 0 { String::new() } else { format!("parent: {}", loose.path) };
        table.row(row(String::new(), "disk", Group::Loose, loose.counts, place));
        for archive in report.mount_order.iter().filter(|archive| archive.layer == layer) {
            let mark = archive.note.map(|note| "*".repeat(notes.insert_full(note).0 + 1));
            let place = (archive.added || archive.group == Group::Disc)
                .then(|| format!("from {}", archive.path));
            let is_eclipsed = archive.counts.files > 0 && archive.counts.winning_files == 0;
            let remarks: Vec<String> =
                [mark, place, is_eclipsed.then(|| "wholly overridden".into())]
                    .into_iter()
                    .flatten()
                    .collect();
            table.row(row(
                archive.position.to_string(),
                &archive.name,
                archive.group,
                archive.counts,
                remarks.join(" "),
            ));
        }
    }
    table.print(page);
    for (index, note) in notes.iter().enumerate() {
        page.end();
        page.paragraph(&format!("  {} ", "*".repeat(index + 1)), ui::PLAIN, note);
    }
}

fn row(
    position: String,
    name: &str,
    group: Group,
    counts: FileCounts,
    remark: String,
) -> [Cell; 6] {
    let (files, wins) = (number(counts.files), number(counts.winning_files));
    [
        position.into(),
        name.into(),
        group.into(),
        files.into(),
        wins.into(),
        Cell::styled(ui::CAUTION, remark),
    ]
}

/// Archives with the same story share one telling of it.
pub fn print_skipped<'a>(page: &mut Page, skipped: impl IntoIterator<Item = &'a SkippedArchive>) {
    let mut stories = IndexMap::<_, Vec<&str>>::new();
    for archive in skipped {
        stories
            .entry((archive.reason, archive.detail.to_string(), &archive.remedy))
            .or_default()
            .push(if archive.in_game_folder { &archive.relative_path } else { &archive.path });
    }
    for ((reason, detail, remedy), names) in stories {
        names.iter().for_each(|name| page.text("  ").styled(ui::BAD, name).end());
        page.paragraph("      why: ", ui::PLAIN, format_args!("{detail} [{reason}]"));
        page.remedy("      fix: ", ui::PLAIN, remedy);
    }
}

/// For Kingdoms, the line that says how the winners were picked.
pub fn print_order(page: &mut Page, order: Option<&OrderInForce>) {
    order.iter().for_each(|order| page.line(format_args!("  by the {order}")));
}

/// The mark on a path for which Kingdoms' other order picks another copy.
pub fn dispute_mark(dispute: &Dispute) -> String {
    format!("disputed: {dispute}")
}

/// The order and the disputed paths, for a command whose stdout has no place for them.
pub fn note_order(order: Option<&OrderInForce>, disputes: &[&Dispute]) {
    order.iter().for_each(|order| ui::note(format_args!("picked by the {order}")));
    const MOST_NOTES: usize = 5;
    let (shown, rest) = disputes.split_at(disputes.len().min(MOST_NOTES));
    shown.iter().for_each(|it| ui::note(format_args!("{} is {}", it.path, dispute_mark(it))));
    if !rest.is_empty() {
        ui::note(format_args!(
            "and {}; --json lists them",
            count(rest.len(), "more disputed path")
        ));
    }
}

/// A date for a table, or nothing.
pub fn date(date: Option<Date>) -> String {
    date.map(|date| date.to_string()).unwrap_or_default()
}
