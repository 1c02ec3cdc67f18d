//! Who loses a button, and where a builder has room for another.

use foldhash::HashSet;

use super::{Button, Claim, Menu, Slot};
use crate::{Definitions, Kind, Name};

/// A button that a unit in force loses to another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Loss<'a> {
    pub(crate) menu: &'a Menu,
    pub(crate) button: &'a Button,
    pub(crate) slot: Slot,
    pub(crate) loser: &'a Claim,
    pub(crate) holder: &'a Claim,
    /// Whether the builder has another button for the loser, which is then a page's own unit.
    pub(crate) has_another: bool,
}

impl Definitions {
    pub(crate) fn has_unit(&self, name: &Name) -> bool {
        self.get(Kind::Units, name.as_str()).is_some()
    }

    /// The lost buttons of a menu. A download entry whose unit has another one there does not count.
    pub(crate) fn losses<'a>(&self, menu: &'a Menu) -> Vec<Loss<'a>> {
        let offered: HashSet<&Name> = menu.offered().map(|claim| &claim.unit).collect();
        let mut losses = Vec::new();
        for (_, button) in menu.buttons() {
            let (Some(slot), Some(holder)) = (button.slot, button.holder()) else { continue };
            for loser in button.losers().filter(|loser| self.has_unit(&loser.unit)) {
                let has_another = offered.contains(&loser.unit);
                if !(loser.is_download && has_another) {
                    losses.push(Loss { menu, button, slot, loser, holder, has_another });
                }
            }
        }
        losses
    }

    /// The slots of a builder that nothing claims, even if it has no pages yet.
    pub fn free_slots(&self, builder: &str) -> Vec<Slot> {
        let Some(unit) = self.get(Kind::Units, builder) else { return Vec::new() };
        let blank = || self.loaded.menus.blank(unit, &self.loaded.tables).free_slots().collect();
        self.menu(builder).map_or_else(blank, |menu| menu.free_slots().collect())
    }
}
