//! Archives that are not mounted as their owner expects, and files that are not in one.

use hapi_archive::{Entry, Extension};
use hapi_vfs::{File, Game, GamePath, Group, SkipReason, Skipped, Source, Vfs};

use crate::{Action, Code, Finding, Remedy, Severity};

pub(super) fn check(vfs: &Vfs) -> Vec<Finding> {
    let mut findings: Vec<Finding> = vfs.skipped().iter().map(not_mounted).collect();
    for source in vfs.sources() {
        findings.extend(problems(source));
        let about = |code, message: String| {
            Finding::new(code, source.name().into(), source.origin(), message)
        };
        match (vfs.rules().game, source.group()) {
            (Game::TotalAnnihilation, Group::Loose) => findings.extend(maybe_mounted(source)),
            (Game::TotalAnnihilation, Group::LateHpi) => findings.push(about(
                Code::ArchivePastSlotTen,
                "ten .hpi files come before it, so it mounts after all the others".into(),
            )),
            (Game::TotalAnnihilation, _) => {}
            (Game::Kingdoms, _) => {
                let verdict = source.archive().map(|archive| archive.verdict(Game::Kingdoms));
                if let Some(refusal) = verdict.as_ref().and_then(|verdict| verdict.refusal()) {
                    let message = format!("{refusal}, so Kingdoms would not load it");
                    findings.push(
                        about(Code::ArchiveSkipped, message)
                            .with_remedy(refusal.remedy(Some(source.path())).widen()),
                    );
                }
            }
        }
    }
    findings
}

/// What a folder holds that cannot be read or, if it stands for an archive, packed.
fn problems(source: &Source) -> impl Iterator<Item = Finding> {
    source.problems().iter().map(move |problem| {
        let (code, advice) = match source.is_loose() {
            true => (Code::CorruptFile, "Rename it, make it readable, or remove it."),
            false => (Code::PathUnpackable, Code::PathUnpackable.remedy()),
        };
        let remedy = problem
            .remedy()
            .filter(|_| source.is_loose())
            .map_or(Remedy::new(advice), |remedy| remedy.widen());
        Finding::in_folder(code, source, problem).with_remedy(remedy)
    })
}

fn not_mounted(skipped: &Skipped) -> Finding {
    let code = match skipped.reason() {
        SkipReason::MountLimit => Code::ArchivePastSlotTen,
        SkipReason::PastLimit { .. } => Code::ArchiveUnchecked,
        // Nobody adds an archive in order to have it ignored.
        _ if skipped.is_added() => Code::ArchiveSkipped,
        reason if reason.is_empty_file() => Code::ArchiveEmpty,
        SkipReason::Refused(_) => Code::ArchiveSkipped,
        _ => Code::ArchiveIgnored,
    };
    let finding =
        Finding::new(code, skipped.relative_path().clone(), skipped.origin(), skipped.reason());
    match (code, skipped.reason()) {
        (Code::ArchiveEmpty, _) => finding,
        // A subfolder is where a player parks a mod to switch it off.
        (Code::ArchiveIgnored, SkipReason::Subdirectory) => {
            Finding { severity: Severity::Note, ..finding.with_remedy(skipped.remedy().widen()) }
        }
        _ => finding.with_remedy(skipped.remedy().widen()),
    }
}

/// Windows also matches a wildcard against a file's 8.3 name, which cuts its extension to three.
fn maybe_mounted(loose: &Source) -> impl Iterator<Item = Finding> {
    loose.tree().root().children().filter(Entry::is_file).filter_map(|entry| {
        let path = entry.path();
        let short = GamePath::new(path.extension()?.get(..3)?).into_lowercase();
        let extension = Extension::of(&GamePath::new(format!("short.{short}")))?;
        matches!(extension, Extension::Hpi | Extension::Ufo | Extension::Ccx).then(|| {
            let message =
                format!("its short 8.3 name ends in .{short}, so the game on Windows may mount it");
            Finding::new(Code::ArchiveMaybeMounted, path, loose.origin(), message)
        })
    })
}

/// A finding on a unit's or weapon's file that is not in an archive.
pub(super) fn loose(code: Code, vfs: &Vfs, file: File<'_>, fault: &str) -> Finding {
    let hidden = file.overridden().find(|copy| !copy.source().is_loose());
    let hides =
        hidden.map(|copy| format!(", yet this one hides the copy in {}", copy.source().name()));
    let finding = Finding::at(code, file, format!("{fault}{}", hides.unwrap_or_default()));
    // With no archive at all, this is more likely a modder's own files than a game.
    if vfs.sources().iter().all(Source::is_loose) {
        let advice = "If this is a mod's work folder, check it as an addition to the game.";
        let action = Action::CheckWithGame { addition: vfs.root().to_owned() };
        return finding.with_remedy(Remedy::by(advice, action));
    }
    finding
}
