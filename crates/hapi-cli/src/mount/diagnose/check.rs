use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use clap::ValueEnum;
use hapi_context::Snapshot;
use hapi_defs::{Check, Code, FailOn, Selection, has_base_game, is_work_folder};
use hapi_vfs::{Builder, Pattern, Vfs};

use super::{findings, preflight};
use crate::mount::detail::Detail;
use crate::mount::{Mounter, archives};
use crate::status::{Status, UsageError};
use crate::ui::{self, Format, Job, Page, count};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kbot mount check C:\\Games\\TA
  kbot mount check C:\\Games\\TA --with mymod.ufo      Before installing a mod
  kbot mount check C:\\Games\\TA --with mymod --fail-on new")]
pub struct Args {
    /// The game folder, or a mod's archive or work folder to check as an addition to the game
    dir: Option<PathBuf>,
    /// List every finding of this code, and no others; may be repeated
    #[arg(long, value_name = "CODE")]
    code: Vec<Code>,
    /// List every finding that this archive has a part in, and no others; may be repeated
    #[arg(long, value_name = "NAME")]
    source: Vec<Pattern>,
    /// Also list notes, of which the retail game has some itself
    #[arg(long)]
    notes: bool,
    /// With no base game, also list the findings that it might cure
    #[arg(long)]
    held_back: bool,
    /// What gives exit 1, whether it is listed or not
    #[arg(long, value_name = "WHAT", ignore_case = true, default_value = "error")]
    fail_on: Threshold,
    #[command(flatten)]
    detail: Detail,
    #[command(flatten)]
    format: Format,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Threshold {
    /// Any error
    Error,
    /// Any error or warning
    Warning,
    /// Any error that the mod being checked brings about
    New,
}

impl Args {
    pub fn run(self, mounter: &Mounter) -> Result<Status> {
        let snapshot = self.snapshot(mounter)?;
        let vfs = snapshot.vfs();
        let fail_on = match self.fail_on {
            Threshold::Error => FailOn::Error,
            Threshold::Warning => FailOn::Warning,
            Threshold::New if vfs.has_additions() => FailOn::New,
            Threshold::New => {
                bail!(UsageError::new("--fail-on new needs a mod to check; name one with --with"))
            }
        };
        let sources = self.source.iter().map(|name| Selection::sources_named(vfs, name));
        let selection = Selection {
            sources: sources.collect::<Result<Vec<_>, _>>()?.concat(),
            codes: self.code,
            notes: self.notes,
            held_back: self.held_back,
            ..Selection::default()
        };
        let check = snapshot.check(&Job::new("Checking"))?.narrowed(&selection);
        let is_narrowed = !selection.codes.is_empty() || !selection.sources.is_empty();
        let detail = Detail { all: self.detail.all || is_narrowed };
        self.format.print(&check, |page| {
            print_rules(page, vfs, &check);
            check.preflight.iter().for_each(|report| preflight::print(page, report, detail));
            let is_abridged = findings::print(page, &check, detail);
            page.end();
            if is_narrowed {
                page.line(format_args!(
                    "{} of those asked for.",
                    count(check.findings.len(), "finding")
                ));
            }
            print_totals(page, &check, &selection, is_abridged);
        })?;
        Ok(Status::failure_if(check.fails(fail_on)))
    }

    /// The game that the operand names or, if it names a mod, a game with that mod added.
    fn snapshot(&self, mounter: &Mounter) -> Result<Arc<Snapshot>> {
        let addition = match self.dir.as_deref() {
            Some(file) if file.is_file() => file.to_owned(),
            Some(folder)
                if mounter.has_folder() && is_work_folder(&mounter.named(folder)?.mount()?) =>
            {
                folder.to_owned()
            }
            operand => match mounter.snapshot(operand)? {
                snapshot if is_work_folder(snapshot.vfs()) => snapshot.vfs().root().to_owned(),
                snapshot => return Ok(snapshot),
            },
        };
        let game = if mounter.has_folder() {
            Some(mounter.builder(None)?)
        } else {
            let beside =
                addition.parent().filter(|folder| *folder != Path::new("")).unwrap_or(".".as_ref());
            let is_game = |game: &Builder| game.mount().is_ok_and(|vfs| has_base_game(&vfs));
            [Some(beside), None]
                .into_iter()
                .filter_map(|folder| mounter.builder(folder).ok())
                .find(is_game)
        };
        if game.is_none() {
            ui::note(format_args!(
                "checking {} on its own; to check it in a game, name the game folder with -C DIR",
                addition.display()
            ));
        }
        let game = game.unwrap_or_else(|| mounter.with_options(Vfs::in_memory()));
        let game = if addition.is_dir() { game.ignore(&addition) } else { game };
        Ok(Arc::new(game.with(addition).mount()?.into()))
    }
}

fn print_rules(page: &mut Page, vfs: &Vfs, check: &Check) {
    if vfs.root() != Path::new("") {
        page.styled(ui::STRONG, vfs.root().display()).text(": ");
    }
    page.text(check.game);
    let (Some(profile), Some(basis), Some(loaded)) =
        (&check.profile, &check.profile_basis, check.loaded)
    else {
        page.line(", so only the archives are checked");
        return archives::print_order(page, check.order.as_ref());
    };
    page.line(format_args!(", profile {profile} ({basis})"));
    page.line(format_args!(
        "{}, {}, {} and {}",
        count(loaded.units, "unit"),
        count(loaded.weapons, "weapon"),
        count(loaded.features, "feature"),
        count(loaded.maps, "map")
    ));
}

fn print_totals(page: &mut Page, check: &Check, selection: &Selection, is_abridged: bool) {
    if let Some((errors, warnings)) = check.new_errors.zip(check.new_warnings) {
        print_tally(page.text("New: "), errors, warnings);
        page.text(". In all: ");
    }
    print_tally(page, check.errors, check.warnings);
    page.line(if is_abridged { ". To see the rest, use --all or --code CODE." } else { "." });
    if check.held_back > 0 && !selection.held_back {
        let held = count(check.held_back, "more finding");
        page.styled(
            ui::CAUTION,
            format_args!("{held} held back for lack of the base game; --held-back lists them."),
        );
        page.end();
    }
}

fn print_tally(page: &mut Page, errors: usize, warnings: usize) {
    page.styled(if errors > 0 { ui::BAD } else { ui::GOOD }, count(errors, "error")).text(", ");
    page.styled(if warnings > 0 { ui::CAUTION } else { ui::GOOD }, count(warnings, "warning"));
}
