//! A fix's copies that have outlived the files they were made from.

use hapi_vfs::{File, Progress};

use crate::fix::is_fix;
use crate::model::DefinitionFiles;
use crate::tdf::Document;
use crate::{Code, Definitions, Finding, Result};

pub(super) fn check(game: &Definitions, progress: &dyn Progress) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    for copy in
        DefinitionFiles::of(game.vfs())?.weapons.into_iter().filter(|file| is_fix(file.source()))
    {
        progress.proceed()?;
        let message = match copy.overridden().next() {
            None => "it overrides nothing, so it keeps the weapons of a mod that is gone".into(),
            Some(original) => {
                if text_around_ids(copy).is_some_and(|ours| Some(ours) == text_around_ids(original))
                {
                    continue;
                }
                let source = original.source().name();
                format!("it hides the file in {source}, which now differs in more than its IDs")
            }
        };
        findings.push(Finding::at(Code::FixStale, copy, message));
    }
    Ok(findings)
}

/// The file's bytes, without the digits that a fix may change.
fn text_around_ids(file: File<'_>) -> Option<Vec<u8>> {
    let (bytes, mut kept, mut next) = (file.read().ok()?, Vec::new(), 0);
    for id in
        Document::parse_partly(&bytes).root().sections().filter_map(|weapon| weapon.field("ID"))
    {
        let digits = id.int_range();
        kept.extend_from_slice(bytes.get(next..digits.start)?);
        next = digits.end;
    }
    kept.extend_from_slice(bytes.get(next..)?);
    Some(kept)
}
