use anyhow::Result;
use hapi_archive::{Filter, Listing, Member, OpenOptions, Pattern, Visibility};
use jiff::Timestamp;

use super::input::{Input, Named};
use crate::status::Status;
use crate::ui::{self, Cell, Format, Page, Size, Table, count, number};

/// List an archive's files in stored order
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  kbot hpi list totala1.hpi -p \"units/*.fbi\" -v")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Only files that match; may be repeated
    #[arg(short, long, value_name = "GLOB")]
    pattern: Vec<Pattern>,
    /// Add sizes, methods, dates and the "would mount" line
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    format: Format,
}

impl Args {
    pub fn run(self, options: OpenOptions) -> Result<Status> {
        let archive = self.input.open(options)?;
        let filter = Filter { include: self.pattern, ..Filter::default() };
        if self.verbose || self.format.json {
            let named = Named { archive: self.input.name(), report: archive.listing(&filter) };
            self.format.print(&named, |page| {
                super::info::print_verdicts(page, &archive.info());
                print_details(page, &named.report);
            })?;
        } else {
            // Names alone need no member to be read.
            let paths = archive.tree().files().map(|file| file.path());
            ui::print(|page| {
                paths.filter(|path| filter.matches(path)).for_each(|path| page.line(path))
            })?;
        }
        Ok(Status::Success)
    }
}

fn print_details(page: &mut Page, listing: &Listing) {
    let has_dates = listing.entries.iter().any(|member| member.date.is_some());
    let mut table =
        Table::new(&[">Size", "Method", if has_dates { "Date (UTC)" } else { "" }, "Path", ""]);
    for member in &listing.entries {
        let method = member.method.map_or_else(|| Cell::styled(ui::BAD, "damaged"), Cell::from);
        let mark = match member.visibility {
            Visibility::Visible => "",
            Visibility::Shadowed => "shadowed by a later entry",
            Visibility::UnusableName => "unusable name",
        };
        table.row([
            member.size.into(),
            method,
            date(member).into(),
            (&member.path).into(),
            Cell::styled(ui::CAUTION, mark),
        ]);
    }
    page.end();
    table.print(page);
    let size = Size(listing.entries.iter().map(|member| member.size).sum());
    page.end();
    page.line(format_args!(
        "{} of {}, {size}",
        number(listing.matched),
        count(listing.total, "file")
    ));
}

fn date(member: &Member) -> String {
    let date = member.date.and_then(|seconds| Timestamp::from_second(seconds.cast_signed()).ok());
    date.map(|date| date.to_string()).unwrap_or_default()
}
