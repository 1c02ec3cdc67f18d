use std::path::{self, Path, PathBuf};

use anyhow::{Result, bail};
use hapi_defs::{ClashingWeapon, Fix};
use hapi_vfs::GamePath;
use indexmap::IndexMap;

use crate::mount::Mounter;
use crate::status::{Status, UsageError};
use crate::ui::{self, Cell, Format, Job, Page, Table, count};

/// Give clashing weapons free IDs, in an archive of their own; no existing file changes
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  kbot mount fix C:\\Games\\TA")]
pub struct Args {
    /// The game folder
    dir: Option<PathBuf>,
    /// The archive to write [default: 0-weapon-ids.ufo, or a name that sorts earlier, beside the mods]
    #[arg(short, long, value_name = "FILE")]
    target: Option<PathBuf>,
    /// Show the plan, and write nothing
    #[arg(short = 'n', long)]
    dry_run: bool,
    #[command(flatten)]
    format: Format,
}

#[derive(serde::Serialize)]
struct Report<'a> {
    /// The archive's path, if one was written.
    written: Option<String>,
    #[serde(flatten)]
    fix: &'a Fix,
}

impl Args {
    pub fn run(self, mounter: &Mounter) -> Result<Status> {
        let vfs = mounter.mount(self.dir.as_deref())?;
        if self.target.is_none() && !self.dry_run && !vfs.to_builder().is_as_installed() {
            bail!(UsageError::new(
                "with --with or --without, the fix is for other mods than those installed, so it \
                 does not go in the game folder; add --dry-run, or -t FILE"
            ));
        }
        let name = self.target.as_deref().map(GamePath::from_file_name);
        let job = Job::new("Fixing");
        let fix = Fix::plan(&vfs, name.as_ref().map(GamePath::as_str), &job)?;
        let target = self.target.unwrap_or_else(|| vfs.root().join(&fix.name));
        let is_written = !self.dry_run && !fix.renumbered.is_empty();
        if is_written {
            fix.save(&target, &job)?;
        }
        drop(job);

        let report =
            Report { written: is_written.then(|| target.display().to_string()), fix: &fix };
        self.format.print(&report, |page| {
            if !fix.renumbered.is_empty() {
                print_renumbered(page, &fix, &target, is_written);
            } else if fix.unfixed.is_empty() {
                page.line("No weapon is lost to an ID clash, so there is nothing to write.");
            } else {
                page.line("No clash can be fixed, so there is nothing to write.");
            }
            print_unfixed(page, &fix);
        })?;
        if is_written && !is_in(&target, vfs.root()) {
            ui::note(format_args!(
                "to take effect, {} has to go in the game folder under that name",
                fix.name
            ));
        }
        Ok(Status::failure_if(!fix.unfixed.is_empty()))
    }
}

fn is_in(file: &Path, folder: &Path) -> bool {
    let is_parent = |parent: &Path| same_file::is_same_file(parent, folder).unwrap_or(false);
    path::absolute(file).is_ok_and(|file| file.parent().is_some_and(is_parent))
}

fn print_renumbered(page: &mut Page, fix: &Fix, target: &Path, is_written: bool) {
    page.text(if is_written { "Wrote " } else { "Would write " })
        .styled(ui::STRONG, target.display());
    let (weapons, files) = (count(fix.renumbered.len(), "weapon"), count(fix.files.len(), "file"));
    page.line(format_args!(", which renumbers {weapons} by overriding {files}"));
    page.end();
    let mut table = Table::new(&["Weapon", ">ID", "File", "Source", ">New ID"]);
    for moved in &fix.renumbered {
        table.row(cells(&moved.weapon).into_iter().chain([Cell::styled(ui::GOOD, moved.new_id)]));
    }
    table.print(page);
    page.end();
    let advice = "Mounted with it, those clashes are gone and no other definition changes. Every player in a \
                  game needs the same archive. It holds copies of these files, so when you update or remove \
                  one of their mods, delete it and run fix again.";
    page.paragraph("", ui::PLAIN, advice);
}

fn print_unfixed(page: &mut Page, fix: &Fix) {
    let mut by_reason = IndexMap::<String, Table>::new();
    for lost in &fix.unfixed {
        let table = || Table::new(&["Weapon", ">ID", "File", "Source"]);
        by_reason.entry(lost.reason.to_string()).or_insert_with(table).row(cells(&lost.weapon));
    }
    for (reason, table) in by_reason {
        page.heading("Still lost");
        table.print(page);
        page.paragraph("  why: ", ui::PLAIN, reason);
    }
}

fn cells(weapon: &ClashingWeapon) -> [Cell; 4] {
    [(&weapon.name).into(), weapon.id.into(), (&weapon.file).into(), (&weapon.origin.source).into()]
}
