use std::fmt::Display;

use hapi_defs::tdf::Document;
use jiff::Timestamp;

use crate::mount::Mounter;
use crate::ui::{self, Cell, Size, Table, count, number};

const TDF_EXTENSIONS: [&str; 4] = ["fbi", "gui", "ota", "tdf"];
const MAX_SECTIONS: usize = 20;
const UNIT_KEYS: [&str; 8] = [
    "UnitName",
    "Name",
    "Description",
    "Side",
    "BuildCostMetal",
    "BuildCostEnergy",
    "MaxDamage",
    "MaxVelocity",
];

/// Show a file's size and source, how it is stored, and the sections of TDF text
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  describe units/armcom.fbi")]
pub struct Args {
    /// A file in the game
    path: String,
}

impl Args {
    pub fn run(self, mounter: &Mounter) -> anyhow::Result<()> {
        let vfs = mounter.mount(None)?;
        let file = vfs.file(mounter.resolve(&self.path))?;
        let (source, mut table) = (file.source(), Table::new(&["", ""]));
        table.row(fact("File", file.path()));
        table.row(fact("Size", format_args!("{} bytes ({})", file.size(), Size(file.size()))));
        table.row(fact("Source", format_args!("{} ({})", source.name(), source.path().display())));
        if source.archive().is_some() {
            table.row(fact("Method", file.entry().method()?));
        }
        if let Some(Ok(date)) = file.entry().modified().map(Timestamp::try_from) {
            table.row(fact("Date", format_args!("{date:.0}")));
        }
        file.overridden().for_each(|copy| table.row(fact("Overrides", copy.source().name())));
        vfs.order().iter().for_each(|order| table.row(fact("Order", order)));
        file.dispute().iter().for_each(|dispute| table.row(fact("Disputed", dispute)));
        if TDF_EXTENSIONS.iter().any(|extension| file.path().has_extension(extension)) {
            outline(&mut table, &Document::parse_partly(&file.read()?));
        }
        Ok(ui::print(|page| table.print(page))?)
    }
}

fn outline(table: &mut Table, document: &Document<'_>) {
    let root = document.root();
    for section in root.sections().take(MAX_SECTIONS) {
        let (name, line) = (section.name(), section.line());
        let fields = count(section.fields().count(), "field");
        table.row(fact("Section", format_args!("[{name}], line {line}: {fields}")));
    }
    if let more @ 1.. = root.sections().skip(MAX_SECTIONS).count() {
        table.row(["".into(), format_args!("and {} more", number(more)).into()]);
    }
    for key in UNIT_KEYS {
        if let Some(field) = root.section("UNITINFO").and_then(|unit| unit.field(key)) {
            table.row(fact(key, field.value()));
        }
    }
    if let Some(error) = document.error() {
        table.row(fact("Fault", error));
    }
}

fn fact(label: &str, value: impl Display) -> [Cell; 2] {
    [Cell::styled(ui::FAINT, format_args!("{label}:")), value.into()]
}
