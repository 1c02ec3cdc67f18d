//! Carries out the plan of each game folder, and gives every source its id.

use std::sync::Arc;

use hapi_archive::{Entry, Game, GamePath, Limit};

use crate::candidate::Candidate;
use crate::index::Index;
use crate::inventory::Inventory;
use crate::plan::{Facts, plan};
use crate::skip_remedy::advise;
use crate::source::LOOSE_NAME;
use crate::{Group, Result, Rules, SkipReason, Skipped, Source, SourceId};

/// An inventory under one set of rules.
#[derive(Debug)]
pub(crate) struct Arrangement {
    pub(crate) sources: Vec<Source>,
    pub(crate) skipped: Vec<Skipped>,
    pub(crate) index: Index,
}

impl Arrangement {
    pub(crate) fn new(inventory: &Inventory, rules: &Rules) -> Result<Arrangement> {
        let (sources, skipped) = arrange(inventory, rules);
        let entries = sources.iter().map(|source| source.content.entries()).sum();
        inventory.limits().check(Limit::Entries, entries)?;
        let index = Index::new(&sources, rules.goes_by_date());
        Ok(Arrangement { sources, skipped, index })
    }

    pub(crate) fn winner(&self, path: &GamePath) -> Option<(&Source, Entry<'_>)> {
        let id = self.index.find(&self.sources, path, false)?;
        Some(self.index.resolve(&self.sources, id))
    }
}

/// What is mounted, highest priority first, and what is not.
pub(crate) fn arrange(inventory: &Inventory, rules: &Rules) -> (Vec<Source>, Vec<Skipped>) {
    let (mut sources, mut passed_over) = (Vec::new(), Vec::new());
    for (layer, folder) in inventory.layers.iter().enumerate() {
        if let Some(loose) = &folder.loose {
            sources.push(Source {
                name: LOOSE_NAME.to_owned(),
                path: folder.root.clone(),
                content: Arc::clone(loose),
                group: Group::Loose,
                priority: sources.len(),
                layer,
                candidate: None,
            });
        }
        let facts: Vec<Facts<'_>> =
            folder.candidates.iter().map(|own| facts(own, inventory, rules.game)).collect();
        let plan = plan(&facts, rules);
        for (index, group) in plan.mounted {
            let candidate = &folder.candidates[index];
            let content = candidate.content().expect("the plan mounts only what could be opened");
            sources.push(Source {
                name: candidate.path.file_name().to_owned(),
                path: candidate.host_path.clone(),
                content: Arc::clone(content),
                group,
                priority: sources.len(),
                layer,
                candidate: Some(Arc::clone(candidate)),
            });
        }
        let skipped = plan.skipped.into_iter();
        passed_over.extend(skipped.map(|(index, why)| (layer, &folder.candidates[index], why)));
    }
    let ids = (sources.len()..).map(SourceId);
    let skipped = passed_over.into_iter().zip(ids).map(|((layer, candidate, reason), id)| {
        let advice = advise(&reason, candidate, inventory);
        Skipped { id, candidate: Arc::clone(candidate), reason, advice, layer }
    });
    (sources, skipped.collect())
}

fn facts<'a>(candidate: &'a Candidate, inventory: &Inventory, game: Game) -> Facts<'a> {
    let fault = match candidate.is_in_reach().then(|| candidate.content()) {
        None => inventory.strays.get(&candidate.id).cloned(),
        Some(Err(error)) => Some(error.into()),
        Some(Ok(_)) if game == Game::Kingdoms => None,
        Some(Ok(content)) => content
            .archive()
            .and_then(|archive| archive.verdict(game).refusal().cloned().map(SkipReason::Refused)),
    };
    Facts { path: &candidate.path, disc: candidate.disc(), fault }
}
