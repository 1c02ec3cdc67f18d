use camino::Utf8Path;
use hapi_vfs::{Builder, Game, Vfs};
use indexmap::IndexMap;

use super::Context;
use crate::{Error, Result};

/// A context, then its parent, and so on.
#[derive(Debug)]
pub struct Lineage<'a> {
    members: IndexMap<&'a str, &'a Context>,
    game: Option<Game>,
}

impl<'a> Lineage<'a> {
    /// Follows the parents of `alias`, refusing a missing one, a cycle and a mix of games.
    pub(super) fn of(
        alias: &'a str,
        get: impl Fn(&str) -> Result<&'a Context>,
    ) -> Result<Lineage<'a>> {
        let mut members = IndexMap::from([(alias, get(alias)?)]);
        while let Some((child, &Context { parent: Some(parent), .. })) = members.last() {
            let context =
                get(parent).map_err(|error| error.about(format!("the parent of \"{child}\"")))?;
            if members.insert(parent, context).is_some() {
                let chain = members.into_keys().chain([parent.as_str()]);
                return Err(Error::Cycle(chain.map(String::from).collect()));
            }
        }
        let mut decided: Option<(&str, Game)> = None;
        for (&alias, context) in &members {
            let Some(game) = context.game().map_err(in_context(alias))? else { continue };
            let (first, first_game) = *decided.get_or_insert((alias, game));
            if game != first_game {
                let (above, below) = ((first.into(), first_game), (alias.into(), game));
                return Err(Error::MixedGames { above, below });
            }
        }
        Ok(Lineage { members, game: decided.map(|(_, game)| game) })
    }

    /// The game folder, then each parent's.
    pub fn folders(&self) -> impl Iterator<Item = &Utf8Path> {
        self.members.values().map(|context| context.path.as_path())
    }

    /// A mount of the context above its parents, by its game and profile.
    pub fn builder(&self) -> Result<Builder> {
        if let Some((alias, gone)) = self.members.iter().find(|(_, own)| !own.path.is_dir()) {
            return Err(in_context(alias)(Error::NoFolder(gone.path.clone())));
        }
        let own = self.members[0];
        let builder = self.folders().skip(1).fold(Vfs::builder(&own.path), Builder::parent);
        // A parent's version is not inherited: a mod above stock 3.1c must still be detected.
        let builder = own.profile().into_iter().fold(builder, Builder::profile);
        Ok(self.game.into_iter().fold(builder, Builder::game))
    }
}

fn in_context(alias: &str) -> impl Fn(Error) -> Error {
    move |error| error.about(format_args!("context \"{alias}\""))
}
