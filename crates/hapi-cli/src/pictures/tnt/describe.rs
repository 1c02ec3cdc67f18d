use hapi_defs::picture::MapDescription;

use crate::pictures::output::pixels;
use crate::ui::{self, Cell, Page, Table, count, number};

/// How many kinds of feature are listed. JSON has them all.
const COMMONEST: usize = 10;

pub fn print(page: &mut Page, map: &MapDescription) {
    page.styled(ui::STRONG, &map.file).end();
    let size = format!(
        "{} by {} cells, {}",
        map.width_cells,
        map.height_cells,
        pixels((map.width_px, map.height_px))
    );
    let heights =
        format!("{} to {}, with the sea at {}", map.min_height, map.max_height, map.sea_level);
    let placed = map.features.iter().map(|feature| feature.count).sum();
    let facts = [
        ("Title", map.title.clone()),
        ("Description", map.description.clone()),
        ("Planet", map.planet.clone()),
        ("Players", map.players.clone()),
        ("Settings", Some(map.ota.clone().unwrap_or("there is no .ota file beside it".into()))),
        ("Version", Some(format!("{:#x}", map.version))),
        ("Size", Some(size)),
        ("Heights", Some(heights)),
        ("Tiles", Some(number(map.tiles as usize))),
        ("Voids", (map.voids > 0).then(|| count(map.voids, "cell"))),
        ("Minimap", Some(if map.has_minimap { "stored" } else { "none" }.into())),
        ("Features", Some(format!("{}, of {}", number(placed), count(map.features.len(), "kind")))),
    ];
    let mut table = Table::new(&["", ""]);
    for (label, value) in facts {
        value
            .into_iter()
            .for_each(|value| table.row([Cell::styled(ui::FAINT, label), value.into()]));
    }
    table.print(page);

    if !map.schemas.is_empty() {
        page.heading("Schemas");
        let mut table = Table::new(&[">#", "Type", ">Starts", ">Added features"]);
        for schema in &map.schemas {
            let kind = schema.kind.as_deref().unwrap_or_default();
            table.row([
                schema.number.into(),
                kind.into(),
                schema.starts.into(),
                schema.features.into(),
            ]);
        }
        table.print(page);
    }
    if placed > 0 {
        page.heading("Commonest features");
        let mut table = Table::new(&[">", ""]);
        for feature in map.features.iter().filter(|feature| feature.count > 0).take(COMMONEST) {
            table.row([number(feature.count).into(), (&feature.name).into()]);
        }
        table.print(page);
    }
}
