//! Following references to their end, as the game does when it loads.

use foldhash::HashSet;
use hapi_vfs::Progress;
use rayon::prelude::*;

use super::{Reference, Resolution, Subject};
use crate::{Definitions, Result};

/// A longer chain shows its start and this many of its last steps.
const LONGEST_CHAIN: usize = 8;

/// Everything that some roots lead to, nearest first. Each subject is entered once, so loops end.
pub(crate) struct Walk<'a> {
    game: &'a Definitions,
    pub(crate) roots: Vec<Subject>,
    /// Each reference that is the first to its subject, and each that fails.
    pub(crate) steps: Vec<Step<'a>>,
    seen: HashSet<Subject>,
}

pub(crate) struct Step<'a> {
    pub(crate) reference: Reference<'a>,
    /// The index of the step that leads to whoever makes the reference, unless that is a root.
    pub(crate) parent: Option<usize>,
    /// The index of the root that it was reached from.
    pub(crate) root: usize,
    pub(crate) is_first: bool,
}

/// Something that is yet to be asked for its references.
struct Holder<'a> {
    subject: Subject,
    resolution: Resolution<'a>,
    step: Option<usize>,
    root: usize,
}

impl<'a> Walk<'a> {
    pub(crate) fn new(game: &'a Definitions) -> Walk<'a> {
        Walk { game, roots: Vec::new(), steps: Vec::new(), seen: HashSet::default() }
    }

    /// Follows `roots` to all that earlier roots did not lead to, on all cores.
    pub(crate) fn follow(
        &mut self,
        roots: impl IntoIterator<Item = (Subject, Resolution<'a>)>,
        progress: &dyn Progress,
    ) -> Result<()> {
        let mut level = Vec::new();
        for (subject, resolution) in roots {
            self.seen.insert(subject.clone());
            level.push(Holder {
                subject: subject.clone(),
                resolution,
                step: None,
                root: self.roots.len(),
            });
            self.roots.push(subject);
        }
        while !level.is_empty() {
            let references = |holder: &Holder<'a>| {
                progress.proceed()?;
                self.game.references_of(&holder.subject, &holder.resolution)
            };
            let found: Vec<_> =
                level.par_iter().with_max_len(8).map(references).collect::<Result<_>>()?;
            let mut next_level = Vec::new();
            for (holder, references) in level.iter().zip(found) {
                next_level.extend(
                    references.into_iter().filter_map(|reference| self.take(holder, reference)),
                );
            }
            level = next_level;
        }
        Ok(())
    }

    /// Records a reference, and gives what it leads to if that is still to be entered.
    fn take(&mut self, holder: &Holder<'a>, reference: Reference<'a>) -> Option<Holder<'a>> {
        let is_first = !self.seen.contains(&reference.to) && self.seen.insert(reference.to.clone());
        let is_resolved = reference.resolution.is_resolved();
        let next = (is_first && is_resolved).then(|| Holder {
            subject: reference.to.clone(),
            resolution: reference.resolution.clone(),
            step: Some(self.steps.len()),
            root: holder.root,
        });
        if is_first || !is_resolved {
            self.steps.push(Step { reference, parent: holder.step, root: holder.root, is_first });
        }
        next
    }

    /// The way from a root to the end of a step, such as `ARMPW`, `Corpse armpw_dead`,
    /// `objects3d/armpw_dead.3do`.
    pub(crate) fn chain(&self, step: &Step<'a>) -> Vec<String> {
        let mut upward = std::iter::successors(Some(step), |step| Some(&self.steps[step.parent?]));
        let describe = |Step { reference, .. }: &Step<'_>| match &reference.key {
            Some(key) if reference.to.path.is_none() => {
                format!("{key} {}", reference.to).trim_end().into()
            }
            _ => reference.to.to_string(),
        };
        let mut chain: Vec<String> = upward.by_ref().take(LONGEST_CHAIN).map(describe).collect();
        chain.extend(upward.next().map(|_| "...".into()));
        chain.push(self.roots[step.root].to_string());
        chain.reverse();
        chain
    }
}
