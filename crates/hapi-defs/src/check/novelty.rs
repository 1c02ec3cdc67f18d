//! Which findings a mount's additions bring about.

use foldhash::HashSet;
use hapi_vfs::{Origin, Vfs};

use crate::{Code, Finding};

/// Marks the findings of the rules, given those of the game without its additions, and the
/// findings of `damaged` files.
pub(super) fn mark(
    findings: &mut [Finding],
    damaged: &mut [Finding],
    vfs: &Vfs,
    before: &[Finding],
) {
    let is_added = |origin: &Origin| match vfs.source(origin.id) {
        Some(source) => source.is_added(),
        None => vfs.skipped_archive(origin.id).is_some_and(|skipped| skipped.is_added()),
    };
    let before: HashSet<_> = before.iter().map(identity).collect();
    for finding in findings {
        let mut places =
            std::iter::once(&finding.origin).chain(finding.also.iter().map(|also| &also.origin));
        finding.new = Some(places.any(is_added) || !before.contains(&identity(finding)));
    }
    // No addition can damage another's file.
    damaged.iter_mut().for_each(|finding| finding.new = Some(is_added(&finding.origin)));
}

/// What makes a finding the same in two mounts, each of which numbers its sources in its own way.
pub(crate) fn identity(finding: &Finding) -> impl Eq + std::hash::Hash + use<> {
    let Finding { code, path, origin, line, held_back, .. } = finding;
    // These messages hold a count that any addition changes, though the fault was there before.
    let is_counted = matches!(code, Code::NoBaseGame | Code::UnitNoUnitinfo);
    let message = (!is_counted).then(|| finding.message.clone());
    (*code, path.clone(), origin.source_path.clone(), *line, message, *held_back)
}
