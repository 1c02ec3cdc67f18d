use std::fmt;

use hapi_archive::Game;

use crate::index::tier;
use crate::{File, Group};

/// The rule by which one copy of a path ranks above another. It displays as a phrase for a user.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Precedence {
    /// A game folder comes before its parent.
    Layer,
    /// Loose files come before archives.
    Loose,
    /// In Kingdoms' newest order, the winner's date is later.
    Newer,
    /// In Kingdoms' newest order, the dates are equal.
    EqualDates,
    /// The winner is in the profile's first archive, of this name.
    FirstArchive(String),
    /// The winner is among the first ten `.hpi` files, and the loser is in this group.
    FirstTen(Group),
    /// The winner's group comes before the loser's.
    Group(Group, Group),
    /// The winner's disc was given first.
    Disc,
    /// In Kingdoms' overlay order, the last name of this group wins.
    LaterName(Group),
    /// The winner's archive sorts before the loser's.
    EarlierName(String, String),
}

impl File<'_> {
    /// The rule by which this copy ranks above `loser`.
    pub fn why_it_beats(&self, loser: &File<'_>) -> Precedence {
        let (ours, theirs, rules) = (self.source, loser.source, self.vfs.rules());
        let is_kingdoms = rules.game == Game::Kingdoms;
        match (ours.group, theirs.group) {
            _ if ours.layer != theirs.layer => Precedence::Layer,
            (Group::Loose, _) => Precedence::Loose,
            _ if rules.goes_by_date() && tier(ours) == tier(theirs) => {
                let is_tie = self.entry.modified() == loser.entry.modified();
                if is_tie { Precedence::EqualDates } else { Precedence::Newer }
            }
            (Group::Patch, _) if !is_kingdoms => Precedence::FirstArchive(ours.name.clone()),
            (Group::Hpi, late @ (Group::Disc | Group::LateHpi)) if !is_kingdoms => {
                Precedence::FirstTen(late)
            }
            (ours, theirs) if ours != theirs => Precedence::Group(ours, theirs),
            _ if ours.disc() != theirs.disc() => Precedence::Disc,
            (group, _) if is_kingdoms => Precedence::LaterName(group),
            _ => Precedence::EarlierName(ours.name.clone(), theirs.name.clone()),
        }
    }
}

impl fmt::Display for Precedence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Precedence::Layer => f.write_str("a game folder comes before its parent"),
            Precedence::Loose => f.write_str("loose files come before every archive"),
            Precedence::Newer => f.write_str("the newest date wins"),
            Precedence::EqualDates => {
                f.write_str("their dates are equal, and the earlier archive wins a tie")
            }
            Precedence::FirstArchive(name) => write!(f, "{name} comes before every other archive"),
            Precedence::FirstTen(late) => write!(f, "the first ten .hpi come before any {late}"),
            Precedence::Group(ours, theirs) => write!(f, "every {ours} comes before any {theirs}"),
            Precedence::Disc => f.write_str("its disc comes first"),
            Precedence::LaterName(group) => {
                write!(f, "among {group} files, the last name in the alphabet wins")
            }
            Precedence::EarlierName(ours, theirs) => {
                write!(f, "{ours} comes before {theirs} in name order")
            }
        }
    }
}
