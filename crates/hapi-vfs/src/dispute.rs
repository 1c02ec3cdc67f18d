//! Kingdoms has two accounts of which archive wins. This finds the paths on which they differ.

use std::fmt;

use foldhash::HashMap;
use hapi_archive::{Entry, GamePath};

use crate::arrange::Arrangement;
use crate::inventory::Inventory;
use crate::{Basis, Date, Group, Order, Origin, Result, Rules, Source};

/// Which order picks the winners in a Kingdoms folder, and why. Whatever names a winner should
/// show it. It displays as a phrase for a user.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct OrderInForce {
    /// The order.
    pub order: Order,
    /// Why that order.
    #[cfg_attr(feature = "serde", serde(rename = "order_basis"))]
    pub basis: Basis,
    /// On how many paths the other order picks another copy.
    #[cfg_attr(feature = "serde", serde(rename = "order_disagreements"))]
    pub disputed_paths: usize,
}

impl fmt::Display for OrderInForce {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} order ({})", self.order, self.basis)
    }
}

/// A path on which the two orders of Kingdoms pick different copies. It displays both picks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Dispute {
    /// The path.
    pub path: GamePath,
    /// The winner in the overlay order.
    pub overlay: Pick,
    /// The winner in the newest order. `None` if that order mounts no archive with the path.
    pub newest: Option<Pick>,
}

/// The copy that one order picks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Pick {
    /// Its archive, which the order in force may have skipped.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub origin: Origin,
    /// Its stored date.
    pub date: Option<Date>,
}

impl fmt::Display for Dispute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "overlay picks {}, newest picks ", self.overlay)?;
        match &self.newest {
            Some(pick) => pick.fmt(f),
            None => f.write_str("no copy"),
        }
    }
}

impl fmt::Display for Pick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.date {
            Some(date) => write!(f, "{} ({date})", self.origin.source),
            None => write!(f, "{} (no date)", self.origin.source),
        }
    }
}

/// Arranges a Kingdoms folder both ways, and keeps one. If `rules` leave the order open, the dates
/// settle it there.
pub(crate) fn arrange_kingdoms(
    inventory: &Inventory,
    rules: &mut Rules,
) -> Result<(Arrangement, Vec<Dispute>)> {
    let under = |order| Arrangement::new(inventory, &Rules { order, ..rules.clone() });
    let (overlay, newest) = rayon::join(|| under(Order::Overlay), || under(Order::Newest));
    let (overlay, newest) = (overlay?, newest?);
    let disputes = Disputes::between(&overlay, &newest);
    if rules.order_basis == Basis::Default {
        (rules.order, rules.order_basis) = disputes.default_order();
    }
    let disputes = disputes.describe(if rules.goes_by_date() { &newest } else { &overlay });
    Ok((if rules.goes_by_date() { newest } else { overlay }, disputes))
}

type Held<'a> = (&'a Source, Entry<'a>);

/// The disputed paths, sorted, with what each order picks.
struct Disputes<'a>(Vec<(GamePath, Held<'a>, Option<Held<'a>>)>);

impl<'a> Disputes<'a> {
    fn between(overlay: &'a Arrangement, newest: &'a Arrangement) -> Disputes<'a> {
        let mut disputes = Vec::new();
        // The overlay order mounts every archive that the newest order does, so it has every path.
        for source in overlay.sources.iter().filter(|source| !source.is_loose()) {
            let is_overlay_only = matches!(source.group, Group::Ccx | Group::Patch);
            for entry in source.tree().files() {
                let id = overlay.index.id(source, entry);
                let has_rival = overlay.index.ranking(id).nth(1).is_some();
                if overlay.index.is_winner(id) && (has_rival || is_overlay_only) {
                    let path = entry.path();
                    let pick = newest.winner(&path);
                    if pick.is_none_or(|(rival, _)| rival.key() != source.key()) {
                        disputes.push((path, (source, entry), pick));
                    }
                }
            }
        }
        disputes.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        Disputes(disputes)
    }

    /// The order to use when none was chosen. A version 1 archive stores no date, so it
    /// contradicts nothing.
    fn default_order(&self) -> (Order, Basis) {
        let contradiction = self.0.iter().find(|(_, (_, winner), rival)| {
            let rival = rival.and_then(|(_, rival)| rival.modified());
            winner.modified().zip(rival).is_some_and(|(winner, rival)| winner < rival)
        });
        match contradiction {
            Some((path, ..)) => (Order::Newest, Basis::DatesContradictOverlay(path.clone())),
            None => (Order::Overlay, Basis::DatesAllowOverlay),
        }
    }

    /// The disputes, with the ids that their sources have in the arrangement `in_force`.
    fn describe(self, in_force: &Arrangement) -> Vec<Dispute> {
        let mounted = in_force.sources.iter().map(|source| (source.key(), source.id()));
        let skipped = in_force.skipped.iter().map(|skipped| (skipped.key(), skipped.id()));
        let ids: HashMap<_, _> = mounted.chain(skipped).collect();
        let pick = |(source, entry): Held<'_>| Pick {
            origin: Origin { id: ids[&source.key()], ..source.origin() },
            date: Date::of(entry),
        };
        let dispute = |(path, overlay, newest): (_, _, Option<_>)| Dispute {
            path,
            overlay: pick(overlay),
            newest: newest.map(pick),
        };
        self.0.into_iter().map(dispute).collect()
    }
}
