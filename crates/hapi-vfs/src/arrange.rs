//! Carries out the plan of each game folder, and gives every source its id.

use std::sync::Arc;

use crate::inventory::Inventory;
use crate::plan::{Facts, plan};
use crate::source::LOOSE_NAME;
use crate::{Group, Rules, Skipped, Source, SourceId};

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
            folder.candidates.iter().map(|candidate| candidate.facts(rules.game)).collect();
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
    let skip = |((layer, candidate, reason), number): ((_, &Arc<_>, _), _)| Skipped {
        id: SourceId(number),
        candidate: Arc::clone(candidate),
        reason,
        layer,
    };
    let skipped = passed_over.into_iter().zip(sources.len()..).map(skip).collect();
    (sources, skipped)
}
