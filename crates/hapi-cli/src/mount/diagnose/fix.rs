use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use hapi_defs::{ClashingButton, ClashingWeapon, EarlierFix, Fix};
use hapi_vfs::GamePath;
use indexmap::IndexMap;

use crate::mount::Mounter;
use crate::status::{Status, UsageError};
use crate::ui::{self, Cell, Format, Job, Page, Table, count};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Run it again whenever you add, update or remove a mod.

Example:
  kbot mount fix C:\\Games\\TA")]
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
        let vfs = mounter.builder_for_writing(self.dir.as_deref())?.mount()?;
        if self.target.is_none() && !self.dry_run && !vfs.to_builder().is_as_installed() {
            bail!(UsageError::new(
                "with --with or --without, the fix is for other mods than those installed, so it \
                 does not go in the game folder; add --dry-run, or -t FILE"
            ));
        }
        let name = self.target.as_deref().map(GamePath::from_file_name);
        let job = Job::new("Fixing");
        let fix = Fix::plan(&vfs, name.as_ref().map(GamePath::as_str), &job)?;
        let target = self.target.clone().unwrap_or_else(|| vfs.root().join(&fix.name));
        drop(vfs);
        let is_installed = fix.is_installed_by(&target);
        let is_needed = !(fix.is_current && is_installed);
        if is_needed && !self.dry_run {
            fix.save(&target, &job)?;
        }
        drop(job);

        let is_written = is_needed && !self.dry_run && !fix.is_empty();
        let report =
            Report { written: is_written.then(|| target.display().to_string()), fix: &fix };
        self.format.print(&report, |page| {
            self.print_verdict(page, &fix, &target, is_needed);
            if is_needed && is_installed {
                fix.replaces.iter().for_each(|earlier| self.print_earlier(page, earlier, &fix));
            }
            if is_needed && !fix.is_empty() {
                print_changes(page, &fix);
            }
            print_unfixed(page, &fix);
        })?;
        if is_written && !is_installed {
            let earlier = if fix.replaces.is_empty() { "" } else { ", in place of the fix there" };
            ui::note(format_args!(
                "to take effect, {} has to go in the game folder under that name{earlier}",
                fix.name
            ));
        }
        Ok(Status::failure_if(!fix.is_complete()))
    }

    fn print_verdict(&self, page: &mut Page, fix: &Fix, target: &Path, is_needed: bool) {
        if fix.is_empty() {
            return page.line(match fix.is_complete() {
                true => "No weapon or button is lost to a clash, so there is nothing to write.",
                false => "No clash can be fixed, so there is nothing to write.",
            });
        }
        let (before, after) = match (is_needed, self.dry_run) {
            (false, _) => ("", " is up to date, so there is nothing to write. It"),
            (true, true) => ("Would write ", ", which"),
            (true, false) => ("Wrote ", ", which"),
        };
        let (weapons, buttons) =
            (count(fix.renumbered.len(), "weapon"), count(fix.buttons.len(), "button"));
        page.text(before).styled(ui::STRONG, target.display());
        page.line(format_args!("{after} renumbers {weapons} and moves {buttons}"));
    }

    fn print_earlier(&self, page: &mut Page, earlier: &EarlierFix, fix: &Fix) {
        let name = GamePath::from_file_name(&earlier.path);
        let [keep, remove] =
            if self.dry_run { ["Would keep", "Would remove"] } else { ["Kept", "Removed"] };
        match &earlier.kept_as {
            Some(kept) => page.line(format_args!(
                "{keep} the earlier fix {name} as {kept}, switched off, in case you have changed it"
            )),
            None if !fix.is_empty() && name.as_str() == fix.name => {}
            None => page.line(format_args!("{remove} the earlier fix {name}")),
        }
    }
}

fn print_changes(page: &mut Page, fix: &Fix) {
    let mut weapons = Table::new(&["Weapon", ">ID", "File", "Source", ">New ID"]);
    for moved in &fix.renumbered {
        weapons.row(
            weapon_cells(&moved.weapon).into_iter().chain([Cell::styled(ui::GOOD, moved.new_id)]),
        );
    }
    let mut buttons = Table::new(&["Unit", "Builder", "Button", "Source", "New button"]);
    for moved in &fix.buttons {
        buttons.row(
            button_cells(&moved.button).into_iter().chain([Cell::styled(ui::GOOD, moved.new_slot)]),
        );
    }
    for (table, is_empty) in
        [(weapons, fix.renumbered.is_empty()), (buttons, fix.buttons.is_empty())]
    {
        if !is_empty {
            page.end();
            table.print(page);
        }
    }
    page.end();
    let advice = "Mounted with it, those clashes are gone and no other definition changes. Every player in a \
                  game needs the same archive. Run fix again whenever you add, update or remove a mod.";
    page.paragraph("", ui::PLAIN, advice);
}

fn print_unfixed(page: &mut Page, fix: &Fix) {
    let mut by_reason = IndexMap::<String, Table>::new();
    for lost in &fix.unfixed {
        let table = || Table::new(&["Weapon", ">ID", "File", "Source"]);
        by_reason
            .entry(lost.reason.to_string())
            .or_insert_with(table)
            .row(weapon_cells(&lost.weapon));
    }
    for lost in &fix.unfixed_buttons {
        let reason = "These builders have no free button. Remove some units.";
        let table = || Table::new(&["Unit", "Builder", "Button", "Source"]);
        by_reason.entry(reason.into()).or_insert_with(table).row(button_cells(lost));
    }
    for (reason, table) in by_reason {
        page.heading("Still lost");
        table.print(page);
        page.paragraph("  why: ", ui::PLAIN, reason);
    }
}

fn weapon_cells(weapon: &ClashingWeapon) -> [Cell; 4] {
    [(&weapon.name).into(), weapon.id.into(), (&weapon.file).into(), (&weapon.origin.source).into()]
}

fn button_cells(
    ClashingButton { unit, builder, slot, location, .. }: &ClashingButton,
) -> [Cell; 4] {
    [unit.into(), builder.into(), slot.into(), (&location.origin.source).into()]
}
