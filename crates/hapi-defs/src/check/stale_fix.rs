//! A fix's files that have outlived what they were made for.

use hapi_vfs::{File, Progress, SourceId};

use crate::fix::earlier::Blanked;
use crate::fix::{OWN_FILES, outdated_files};
use crate::model::DefinitionFiles;
use crate::{Action, Code, Definitions, Finding, Remedy, Result};

pub(super) fn check(
    game: &Definitions,
    fixes: &[SourceId],
    progress: &dyn Progress,
) -> Result<Vec<Finding>> {
    if fixes.is_empty() {
        return Ok(Vec::new());
    }
    let is_in_fix = |file: &File<'_>| fixes.contains(&file.source().id());
    // If no new fix can be planned, the attempt to make one will say why.
    let outdated = outdated_files(game, fixes, progress).unwrap_or_default();
    let (DefinitionFiles { weapons, downloads, .. }, mut findings) =
        (DefinitionFiles::of(game.vfs())?, Vec::new());
    for file in weapons.into_iter().chain(downloads).filter(is_in_fix) {
        progress.proceed()?;
        let rest = |file| Blanked::of(file).map(|blanked| blanked.rest);
        let cause = match file.overridden().find(|copy| !is_in_fix(copy)) {
            None if file.name().starts_with(OWN_FILES) => gone_unit(game, file)
                .map(|unit| format!("it keeps a button for {unit}, which is gone")),
            None => Some("it overrides nothing, so it keeps a part of a mod that is gone".into()),
            Some(original) if rest(file).is_some_and(|ours| Some(ours) == rest(original)) => None,
            Some(original) => Some(format!(
                "it hides the file in {}, which now differs in more than its IDs and buttons",
                original.source().name()
            )),
        };
        let moved = || {
            outdated
                .contains(&file.path())
                .then(|| "the clashes that it was made for have changed".into())
        };
        let remedy = match file.source().layer() {
            0 => Remedy::by(Code::FixStale.remedy(), Action::Fix),
            _ => Remedy::new("Make the fix anew, in the parent's own folder."),
        };
        findings.extend(
            cause
                .or_else(moved)
                .map(|cause| Finding::at(Code::FixStale, file, cause).with_remedy(remedy)),
        );
    }
    Ok(findings)
}

fn gone_unit<'a>(game: &'a Definitions, file: File<'_>) -> Option<&'a str> {
    let entries = game.downloads().iter().filter(|entry| entry.text.file() == file);
    entries.map(|entry| &entry.unit).find(|unit| !game.has_unit(unit)).map(|unit| unit.as_str())
}
