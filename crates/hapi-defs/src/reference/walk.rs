//! Following references to their end, as the game does when it loads.

use std::borrow::Cow;
use std::ops::Range;

use foldhash::{HashMap, HashSet};
use hapi_vfs::Progress;
use rayon::prelude::*;

use super::Resolution;
use super::mentions::Mention;
use super::table::{Failure, Link};
use crate::{Definitions, Place, Result, Subject};

/// A longer chain shows its start and this many of its last steps.
const LONGEST_CHAIN: usize = 8;

/// Everything that some roots lead to. Each subject is looked up and entered once, so loops end.
pub(crate) struct Walk<'a> {
    game: &'a Definitions,
    pub(crate) roots: Vec<Subject>,
    /// Nearest first.
    pub(crate) reached: Vec<Reached<'a>>,
    /// Where each subject is in `reached`.
    indexes: HashMap<Subject, usize>,
}

/// One thing that is referred to.
pub(crate) struct Reached<'a> {
    pub(crate) subject: Subject,
    pub(crate) resolution: Resolution<'a>,
    /// Every reference to it, nearest first, but for those that fail and do no harm.
    pub(crate) steps: Vec<Step<'a>>,
}

/// One reference on the way from a root.
pub(crate) struct Step<'a> {
    pub(crate) link: &'static Link,
    pub(crate) key: Option<Cow<'a, str>>,
    pub(crate) place: Option<Place<'a>>,
    /// The index in [`Walk::reached`] of what makes the reference, unless that is a root.
    pub(crate) parent: Option<usize>,
    /// The index in [`Walk::roots`] of where the way starts.
    pub(crate) root: usize,
}

/// Something that is yet to be asked for its references.
struct Holder<'a> {
    resolution: Resolution<'a>,
    /// Its index in [`Walk::reached`], unless it is a root.
    index: Option<usize>,
    root: usize,
}

impl<'a> Walk<'a> {
    pub(crate) fn new(game: &'a Definitions) -> Walk<'a> {
        Walk { game, roots: Vec::new(), reached: Vec::new(), indexes: HashMap::default() }
    }

    /// Follows `roots` to all that earlier roots did not lead to, on all cores.
    pub(crate) fn follow(
        &mut self,
        roots: impl IntoIterator<Item = (Subject, Resolution<'a>)>,
        progress: &dyn Progress,
    ) -> Result<()> {
        let mut level = Vec::new();
        for (subject, resolution) in roots {
            level.push(Holder { resolution, index: None, root: self.roots.len() });
            self.roots.push(subject);
        }
        let roots: HashSet<Subject> = self.roots.iter().cloned().collect();
        while !level.is_empty() {
            let new = self.take_steps(&level, progress)?;
            self.resolve(new.clone(), progress)?;
            let holders = new.filter_map(|index| {
                let Reached { subject, resolution, steps } = &self.reached[index];
                (resolution.is_resolved() && !roots.contains(subject)).then(|| Holder {
                    resolution: resolution.clone(),
                    index: Some(index),
                    root: steps[0].root,
                })
            });
            level = holders.collect();
        }
        for failed in self.reached.iter_mut().filter(|reached| !reached.resolution.is_resolved()) {
            failed.steps.retain(|step| !matches!(step.link.failure, Failure::Harmless));
        }
        Ok(())
    }

    /// Records the references of `holders`, and gives the indexes of what they are the first to reach.
    fn take_steps(
        &mut self,
        holders: &[Holder<'a>],
        progress: &dyn Progress,
    ) -> Result<Range<usize>> {
        let mentions_of = |Holder { resolution, index, root }: &Holder<'a>| {
            progress.proceed()?;
            let subject = index.map_or(&self.roots[*root], |index| &self.reached[index].subject);
            self.game.mentions_of(subject.category, resolution)
        };
        let mentions: Vec<_> =
            holders.par_iter().with_max_len(8).map(mentions_of).collect::<Result<_>>()?;

        let first_new = self.reached.len();
        for (holder, mentions) in holders.iter().zip(mentions) {
            for Mention { link, key, place, to, .. } in mentions {
                let index = *self.indexes.entry(to).or_insert_with_key(|subject| {
                    let (subject, resolution) = (subject.clone(), Resolution::Missing);
                    self.reached.push(Reached { subject, resolution, steps: Vec::new() });
                    self.reached.len() - 1
                });
                let step = Step { link, key, place, parent: holder.index, root: holder.root };
                self.reached[index].steps.push(step);
            }
        }
        Ok(first_new..self.reached.len())
    }

    fn resolve(&mut self, indexes: Range<usize>, progress: &dyn Progress) -> Result<()> {
        self.reached[indexes].par_iter_mut().with_max_len(8).try_for_each(|reached| {
            progress.proceed()?;
            reached.resolution = self.game.resolve(&reached.subject)?;
            Ok(())
        })
    }

    /// The way from a root to `end` by `step`, such as `ARMPW`, `Corpse armpw_dead`,
    /// `objects3d/armpw_dead.3do`.
    pub(crate) fn chain(&self, end: &Subject, step: &Step<'a>) -> Vec<String> {
        let mut upward = std::iter::successors(Some((end, step)), |(_, step)| {
            let parent = &self.reached[step.parent?];
            Some((&parent.subject, &parent.steps[0]))
        });
        let describe = |(to, step): (&Subject, &Step<'_>)| match &step.key {
            Some(key) if to.path.is_none() => format!("{key} {to}").trim_end().into(),
            _ => to.to_string(),
        };
        let mut chain: Vec<String> = upward.by_ref().take(LONGEST_CHAIN).map(describe).collect();
        chain.extend(upward.next().map(|_| "...".into()));
        chain.push(self.roots[step.root].to_string());
        chain.reverse();
        chain
    }
}
