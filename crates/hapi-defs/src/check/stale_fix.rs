//! A fix's files that have outlived what they were made for.

use hapi_vfs::{File, Progress, SourceId};

use crate::fix::OWN_FILES;
use crate::fix::earlier::Blanked;
use crate::model::DefinitionFiles;
use crate::{Action, Code, Definitions, Finding, Remedy, Result};

pub(super) fn check(
    game: &Definitions,
    fixes: &[SourceId],
    progress: &dyn Progress,
) -> Result<Vec<Finding>> {
    let is_in_fix = |file: &File<'_>| fixes.contains(&file.source().id());
    let (DefinitionFiles { weapons, downloads, .. }, mut findings) =
        (DefinitionFiles::of(game.vfs())?, Vec::new());
    for file in weapons.into_iter().chain(downloads).filter(is_in_fix) {
        progress.proceed()?;
        let rest = |file| Blanked::of(file).map(|blanked| blanked.rest);
        let message = match file.overridden().find(|copy| !is_in_fix(copy)) {
            None if file.name().starts_with(OWN_FILES) => match gone_unit(game, file) {
                Some(unit) => format!("it keeps a button for {unit}, which is gone"),
                None => continue,
            },
            None => "it overrides nothing, so it keeps a part of a mod that is gone".into(),
            Some(original) if rest(file).is_some_and(|ours| Some(ours) == rest(original)) => {
                continue;
            }
            Some(original) => format!(
                "it hides the file in {}, which now differs in more than its IDs and buttons",
                original.source().name()
            ),
        };
        let remedy = Remedy::by(Code::FixStale.remedy(), Action::Fix);
        findings.push(Finding::at(Code::FixStale, file, message).with_remedy(remedy));
    }
    Ok(findings)
}

fn gone_unit<'a>(game: &'a Definitions, file: File<'_>) -> Option<&'a str> {
    let own = game.downloads().iter().filter(|entry| entry.text.file() == file);
    own.map(|entry| &entry.unit).find(|unit| !game.has_unit(unit)).map(|unit| unit.as_str())
}
