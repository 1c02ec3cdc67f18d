//! `kbot ctx list`.

use std::path::PathBuf;

use anyhow::Result;

use super::contexts::{OVERRIDE, overriding_alias};
use super::{Contexts, store};
use crate::ui::{self, Cell, Format, Table};

#[derive(Debug, serde::Serialize)]
struct Listing {
    count: usize,
    /// The alias of the context in use.
    current: Option<String>,
    contexts: Vec<Row>,
}

/// A context as reports show it.
#[derive(Debug, serde::Serialize)]
pub struct Row {
    pub alias: String,
    path: PathBuf,
    game: String,
    version: Option<String>,
    parent: Option<String>,
}

impl Row {
    pub fn all(contexts: &Contexts) -> Vec<Row> {
        let rows = contexts.iter().map(|(alias, context)| Row {
            alias: alias.to_owned(),
            path: context.path.clone(),
            game: context.game.clone(),
            version: context.version.clone(),
            parent: context.parent.clone(),
        });
        rows.collect()
    }
}

pub fn run(format: Format) -> Result<()> {
    let contexts = store::load()?;
    let active = contexts.active().unwrap_or_else(|error| {
        ui::warning(format_args!("{error:#}"));
        None
    });
    let rows = Row::all(&contexts);
    let listing = Listing { count: rows.len(), current: active, contexts: rows };
    if listing.contexts.is_empty() && !format.json {
        ui::note("there are no contexts; add one with `kbot ctx here` or `kbot ctx add`");
        return Ok(());
    }
    format.print(&listing, |page| {
        let mut table = Table::new(&["", "Alias", "Game", "Version", "Parent", "Path"]);
        for row in &listing.contexts {
            let is_active = listing.current.as_ref() == Some(&row.alias);
            table.row([
                Cell::styled(ui::GOOD, if is_active { "*" } else { "" }),
                Cell::styled(if is_active { ui::STRONG } else { ui::PLAIN }, &row.alias),
                (&row.game).into(),
                row.version.as_deref().unwrap_or("-").into(),
                row.parent.as_deref().unwrap_or("-").into(),
                row.path.display().into(),
            ]);
        }
        table.print(page);
    })?;
    if let Some(alias) = listing.current.and(overriding_alias()) {
        ui::note(format_args!("{OVERRIDE} selects \"{alias}\""));
    }
    Ok(())
}
