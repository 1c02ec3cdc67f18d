use anyhow::Result;
use hapi_archive::{Archive, Info, OpenOptions};

use super::input::{Input, Named};
use crate::status::Status;
use crate::ui::{self, Cell, Format, Page, Size, Table, count, number, percent};

/// Show an archive's header and counts, and whether the game would mount it
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  kbot hpi info mymod.ufo")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    format: Format,
}

impl Args {
    pub fn run(self, options: OpenOptions) -> Result<Status> {
        let archive = self.input.open(options)?;
        let named = Named { archive: self.input.name(), report: archive.info() };
        self.format.print(&named, |page| {
            page.styled(ui::STRONG, &named.archive).end();
            print_facts(page, &archive, &named.report);
            page.end();
            print_verdicts(page, &named.report);
        })?;
        Ok(Status::Success)
    }
}

fn print_facts(page: &mut Page, archive: &Archive, info: &Info) {
    let mut table = Table::new(&["", ""]);
    let mut fact =
        |name: &str, value: String| table.row([Cell::styled(ui::FAINT, name), value.into()]);
    fact("Version", archive.header().describe_version());
    let (label, protection) = archive.header().describe_protection();
    fact(label, protection);
    fact(
        "Directory",
        format!("{} at offset {}", Size(info.directory_size.into()), info.directory_offset),
    );
    fact("Trailer", archive.trailer().to_string());
    let (files, folders) = (number(info.total_files), count(info.total_folders, "folder"));
    fact("Files", format!("{files} in {folders}, {} compressed", number(info.compressed_files)));
    if info.unreachable_files > 0 {
        fact(
            "Unreachable",
            format!("{}; `kbot hpi list -v` marks them", count(info.unreachable_files, "file")),
        );
    }
    let ratio = percent(info.file_size, info.uncompressed_size);
    fact(
        "Size",
        format!("{}, holding {} ({ratio})", Size(info.file_size), Size(info.uncompressed_size)),
    );
    table.print(page);
}

/// Each game's line, and the remedy for the game that the archive is made for.
pub fn print_verdicts(page: &mut Page, info: &Info) {
    let verdicts = || std::iter::once(&info.game_mount.verdict).chain(&info.kingdoms_mount);
    verdicts().for_each(|verdict| super::print_verdict(page, verdict));
    if let Some(remedy) = verdicts().last().and_then(|verdict| verdict.remedy()) {
        page.remedy("", ui::PLAIN, &remedy);
    }
}
