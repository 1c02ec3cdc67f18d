//! Shows a unit as the game loads it: its file, a few figures, what it refers to and what it displaced.
//!
//! ```text
//! cargo run -p hapi-defs --example unit_lookup -- fixtures/demo armcom
//! ```

use std::error::Error;
use std::io::{self, Write};

use hapi_defs::vfs::Vfs;
use hapi_defs::{Definitions, Kind};

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args_os().skip(1);
    let (game_folder, name) =
        args.next().zip(args.next()).ok_or("name a game folder and a unit")?;

    let vfs = Vfs::mount(game_folder)?;
    let definitions = Definitions::load(&vfs, &())?;
    let unit = definitions.require(Kind::Units, &name.to_string_lossy())?;

    show(&unit.name, &format!("{} in {}", unit.file, unit.origin.source))?;
    for key in ["Name", "Side", "MaxDamage", "MaxVelocity", "BuildCostMetal"] {
        if let Some(field) = unit.field(key) {
            show(key, &field.value())?;
        }
    }
    for reference in definitions.references(unit)? {
        let source = reference.resolution.file().map_or("missing", |file| file.source().name());
        show(&reference.to.category.to_string(), &format!("{} ({source})", reference.to))?;
    }
    for lost in &unit.displaced {
        show("Displaces", &format!("{} in {}", lost.file, lost.origin.source))?;
    }
    Ok(())
}

/// The text comes from downloads, so its control characters are kept away from the terminal.
fn show(label: &str, text: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{}", format!("{label:<16}{text}").replace(char::is_control, "?"))
}
