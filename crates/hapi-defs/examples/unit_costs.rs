//! Prints every unit's cost and the damage of its first weapon.
//!
//! ```text
//! cargo run -p hapi-defs --example unit_costs -- fixtures/demo
//! ```

use std::io::{self, Write};

use hapi_defs::{Definitions, vfs::Vfs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let game_folder = std::env::args_os().nth(1).ok_or("name a game folder")?;
    let game = Definitions::load(&Vfs::mount(game_folder)?, &())?;
    for unit in &game.units {
        let (metal, energy) = (unit.text.int("BuildCostMetal"), unit.text.int("BuildCostEnergy"));
        let damage = game.value(unit, "Weapon1.DAMAGE.default").unwrap_or("-".into());
        let line =
            format!("{:<12} {metal:>6} metal {energy:>7} energy {damage:>6} damage", unit.name);
        // The names come from downloads, so control characters are kept away from the terminal.
        writeln!(io::stdout(), "{}", line.replace(char::is_control, "?"))?;
    }
    Ok(())
}
