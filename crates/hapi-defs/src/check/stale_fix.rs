//! A fix's copies that have outlived the files they were made from.

use hapi_vfs::{File, Progress};

use crate::fix::is_fix_name;
use crate::load::TextReader;
use crate::tdf::Document;
use crate::{Code, Finding, Result};

pub(super) fn check(weapon_files: &[File<'_>], progress: &dyn Progress) -> Result<Vec<Finding>> {
    // A reader of its own, since faults in an overridden file are no findings.
    let (mut reader, mut findings) = (TextReader::new(progress), Vec::new());
    for &copy in weapon_files.iter().filter(|file| is_fix_name(file.source().name())) {
        let message = match copy.overridden().next() {
            None => "it overrides nothing, so it keeps the weapons of a mod that is gone".into(),
            Some(original) => {
                let texts = reader.read(&[copy, original], |file, document| {
                    text_around_ids(file, document).into_iter().collect()
                })?;
                if matches!(&texts[..], [ours, theirs] if ours == theirs) {
                    continue;
                }
                let source = original.source().name();
                format!("it hides the file in {source}, which now differs in more than its IDs")
            }
        };
        findings.push(Finding::in_file(Code::FixStale, copy, message));
    }
    Ok(findings)
}

/// The file's bytes, without the digits that a fix may change.
fn text_around_ids(file: File<'_>, document: &Document<'_>) -> Option<Vec<u8>> {
    let (bytes, mut kept, mut next) = (file.read().ok()?, Vec::new(), 0);
    for id in document.root().sections().filter_map(|weapon| weapon.field("ID")) {
        let digits = id.int_range();
        kept.extend_from_slice(bytes.get(next..digits.start)?);
        next = digits.end;
    }
    kept.extend_from_slice(bytes.get(next..)?);
    Some(kept)
}
