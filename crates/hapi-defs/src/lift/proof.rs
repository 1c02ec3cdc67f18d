//! Holding a target that has a lifted archive mounted against the target as it was.

use foldhash::HashSet;
use hapi_vfs::Progress;

use super::{Carried, Lack};
use crate::check::novelty::identity;
use crate::trial::ensure_buttons_stay;
use crate::{Category, Check, Code, Definition, Definitions, Error, Finding, Kind, Result};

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
    if let Some(change) = before.changes_unless(after, is_same).iter().find(|own| own.a.is_some()) {
        return Err(Error::Unproven(format!("it changes {change}")));
    }
    ensure_buttons_stay(before, after)?;

    let loaded =
        |own: &Carried| after.get(own.kind.kind()?, own.new_name.as_ref().unwrap_or(&own.name));
    let maps = carried.iter().filter(|own| own.kind == Category::from(Kind::Maps));
    let maps: Vec<Definition> = maps.filter_map(loaded).cloned().collect();
    let (old, new) = rayon::join(
        || Check::of_rules(before, &[], progress),
        || Check::of_rules(after, &maps, progress),
    );
    let known: HashSet<_> = old?.findings.iter().map(identity).collect();
    let mut findings = new?.findings;
    findings.retain(|own| own.code != Code::NoBaseGame && !known.contains(&identity(own)));

    let excused: HashSet<_> = lacking.iter().map(|lack| &lack.subject).collect();
    let is_excused = |finding: &Finding| finding.subjects.iter().any(|own| excused.contains(own));
    findings.retain(|own| !is_excused(own));
    if let Some(Finding { path, message, .. }) = findings.iter().find(|own| own.is_error()) {
        return Err(Error::Unproven(format!("it adds an error in {path}: {message}")));
    }
    match carried.iter().find(|own| loaded(own).is_none()) {
        Some(Carried { kind, name, .. }) => {
            Err(Error::Unproven(format!("{kind} {name} is not loaded")))
        }
        None => Ok(findings),
    }
}
