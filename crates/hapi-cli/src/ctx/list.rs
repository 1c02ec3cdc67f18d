//! `kbot ctx list`.

use anyhow::Result;
use hapi_context::Contexts;

use crate::ui::{self, Cell, Format, Table};

pub fn run(format: Format) -> Result<()> {
    let listing = Contexts::load()?.listing();
    listing.problem.iter().for_each(ui::warning);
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
                (&row.path).into(),
            ]);
        }
        table.print(page);
    })?;
    if let Some(alias) = listing.current.and(Contexts::overriding_alias()) {
        ui::note(format_args!("{} selects \"{alias}\"", Contexts::OVERRIDE));
    }
    Ok(())
}
