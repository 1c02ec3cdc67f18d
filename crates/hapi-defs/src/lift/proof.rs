//! Checking a lifted archive by comparing the target with it and without it.

use foldhash::HashSet;
use hapi_vfs::Progress;

use super::{Carried, Lack};
use crate::check::novelty::identity;
use crate::trial::ensure_buttons_stay;
use crate::{Category, Check, Code, Definition, Definitions, Error, Finding, Result};

/// Gives the new findings that the `lacking` things do not explain. It fails if one is an error, if
/// something is not loaded, or if a definition has changed.
pub(super) fn prove(
    before: &Definitions,
    after: &Definitions,
    carried: &[Carried],
    lacking: &[Lack],
    progress: &dyn Progress,
) -> Result<Vec<Finding>> {
    let is_same =
        |a: &Definition, b: &Definition| (a.id, a.section().body()) == (b.id, b.section().body());
    if let Some(change) =
        before.changes_unless(after, is_same).iter().find(|change| change.a.is_some())
    {
        return Err(Error::Unproven(format!("it changes {change}")));
    }
    ensure_buttons_stay(before, after)?;

    let loaded = |carried: &Carried| after.get(carried.kind.kind()?, carried.name_in_archive());
    let maps = carried.iter().filter(|carried| carried.kind == Category::Map);
    let maps: Vec<Definition> = maps.filter_map(loaded).cloned().collect();
    let (old, new) = rayon::join(
        || Check::of_rules(before, &[], progress),
        || Check::of_rules(after, &maps, progress),
    );
    let known: HashSet<_> = old?.findings.iter().map(identity).collect();
    let mut findings = new?.findings;
    findings.retain(|found| found.code != Code::NoBaseGame && !known.contains(&identity(found)));

    let excused: HashSet<_> = lacking.iter().map(|lack| &lack.subject).collect();
    findings.retain(|found| !found.subjects.iter().any(|subject| excused.contains(subject)));
    if let Some(Finding { path, message, .. }) = findings.iter().find(|found| found.is_error()) {
        return Err(Error::Unproven(format!("it adds an error in {path}: {message}")));
    }
    match carried.iter().find(|carried| loaded(carried).is_none()) {
        Some(Carried { kind, name, .. }) => {
            Err(Error::Unproven(format!("{kind} {name} is not loaded")))
        }
        None => Ok(findings),
    }
}
