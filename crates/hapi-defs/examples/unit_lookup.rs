//! Shows a unit as the game loads it: its file, a few figures, its weapons and what it displaced.
//!
//! ```text
//! cargo run -p hapi-defs --example unit_lookup -- fixtures/demo armcom
//! ```

use std::error::Error;
use std::io::{self, Write};

use hapi_defs::tdf::Document;
use hapi_defs::vfs::Vfs;
use hapi_defs::{Definitions, Kind};

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args_os().skip(1);
    let (game_folder, name) =
        args.next().zip(args.next()).ok_or("name a game folder and a unit")?;

    let vfs = Vfs::mount(game_folder)?;
    let definitions = Definitions::load(&vfs, &())?;
    let unit = definitions.get(Kind::Units, &name.to_string_lossy()).ok_or("no such unit")?;
    let bytes = vfs.read(&unit.file)?;
    let document = Document::parse(&bytes)?;
    let info = document.root().section("UNITINFO").ok_or("its file has no [UNITINFO]")?;

    show(&unit.name, &format!("{} in {}", unit.file, unit.origin.source))?;
    for key in ["Name", "Side", "MaxDamage", "MaxVelocity", "BuildCostMetal"] {
        if let Some(field) = info.field(key) {
            show(key, &field.value())?;
        }
    }
    for key in ["Weapon1", "Weapon2", "Weapon3"] {
        let weapon =
            info.field(key).and_then(|field| definitions.get(Kind::Weapons, &field.value()));
        if let Some(weapon) = weapon {
            show(key, &format!("{}, from {}", weapon.name, weapon.origin.source))?;
        }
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
