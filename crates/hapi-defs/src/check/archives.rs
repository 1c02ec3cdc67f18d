//! Archives that are not mounted as their owner expects, and files that do not decode.

use foldhash::{HashMap, HashSet};
use hapi_archive::{Entry, Extension, Limit, Tree, verify};
use hapi_vfs::{File, Game, GamePath, Group, Progress, SkipReason, Skipped, Source, Vfs};

use crate::load::DefinitionFiles;
use crate::{Code, Finding, Result};

pub(super) fn check(vfs: &Vfs) -> Vec<Finding> {
    let mut findings: Vec<Finding> = vfs.skipped().iter().map(not_mounted).collect();
    for source in vfs.sources() {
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
                            .remedied(refusal.remedy(Some(source.path())).widen()),
                    );
                }
            }
        }
    }
    for loose in vfs.sources().iter().filter(|source| source.is_loose()) {
        findings.extend(loose.problems().iter().map(|problem| {
            Finding::in_folder(Code::CorruptFile, loose, problem)
                .with_remedy("Rename it, make it readable, or remove it.")
        }));
    }
    findings
}

fn not_mounted(skipped: &Skipped) -> Finding {
    let code = match skipped.reason() {
        SkipReason::Refused(_) => Code::ArchiveSkipped,
        SkipReason::MountLimit => Code::ArchivePastSlotTen,
        // Nobody adds an archive in order to have it ignored.
        _ if skipped.is_added() => Code::ArchiveSkipped,
        _ => Code::ArchiveIgnored,
    };
    Finding::new(
        code,
        skipped.relative_path().clone(),
        skipped.origin(),
        skipped.reason().to_string(),
    )
    .remedied(skipped.remedy().widen())
}

/// Windows also matches a wildcard against a file's 8.3 name, which cuts its extension to three.
fn maybe_mounted(loose: &Source) -> impl Iterator<Item = Finding> {
    loose.tree().root().children().filter(Entry::is_file).filter_map(|entry| {
        let path = entry.path();
        let short = path.extension()?.get(..3)?.to_ascii_lowercase();
        let extension = Extension::of(&GamePath::new(format!("short.{short}")))?;
        matches!(extension, Extension::Hpi | Extension::Ufo | Extension::Ccx).then(|| {
            let message =
                format!("its short 8.3 name ends in .{short}, so the game on Windows may mount it");
            Finding::new(Code::ArchiveMaybeMounted, path, loose.origin(), message)
        })
    })
}

/// The archived files that the game can read, but for those that the loaders decode anyway.
pub(super) fn left_to_decode<'a>(
    vfs: &'a Vfs,
    files: Option<&DefinitionFiles<'a>>,
) -> Result<Vec<Entry<'a>>> {
    let parsed: HashSet<File<'_>> = files.into_iter().flat_map(DefinitionFiles::all).collect();
    let is_wanted = |file: &File<'_>| file.source().archive().is_some() && !parsed.contains(file);
    let entries: Vec<Entry<'_>> = vfs.files().filter(is_wanted).map(|file| file.entry()).collect();
    // The maps among them are opened while they are decoded, so that would refuse too late.
    vfs.limits().check(Limit::TotalSize, entries.iter().map(Entry::size).sum())?;
    Ok(entries)
}

pub(super) fn damage(
    vfs: &Vfs,
    entries: &[Entry<'_>],
    progress: &dyn Progress,
) -> Result<Vec<Finding>> {
    let owners: HashMap<*const Tree, &Source> =
        vfs.sources().iter().map(|source| (std::ptr::from_ref(source.tree()), source)).collect();
    let damaged = verify(entries, vfs.limits(), progress)?.damaged;
    let finding = |(entry, error): (Entry<'_>, hapi_archive::Error)| {
        let origin = owners[&std::ptr::from_ref(entry.tree())].origin();
        Finding::new(Code::CorruptFile, entry.path(), origin, error.kind().to_string())
    };
    Ok(damaged.into_iter().map(finding).collect())
}
