//! `kbot hpi`: one archive.

mod cat;
mod extract;
mod info;
mod input;
mod list;
mod pack;
mod pack_options;
mod pack_summary;
mod verify;

use hapi_archive::{Access, Limits, OpenOptions, Verdict};

pub use self::input::names_a_file;
use crate::status::Status;
use crate::ui::{self, Page};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    Info(info::Args),
    List(list::Args),
    Extract(extract::Args),
    Cat(cat::Args),
    Verify(verify::Args),
    Pack(pack::PackArgs),
    Repack(pack::RepackArgs),
}

impl Command {
    pub fn run(self, limits: Limits) -> anyhow::Result<Status> {
        let open = OpenOptions { access: Access::Mapped, limits };
        match self {
            Command::Info(args) => args.run(open),
            Command::List(args) => args.run(open),
            Command::Extract(args) => args.run(open),
            Command::Cat(args) => args.run(open),
            Command::Verify(args) => args.run(open),
            Command::Pack(args) => args.run(limits),
            Command::Repack(args) => args.run(limits),
        }
    }
}

/// The "would mount" line.
fn print_verdict(page: &mut Page, verdict: &Verdict) {
    page.styled(if verdict.is_mountable() { ui::GOOD } else { ui::BAD }, verdict).end();
}
