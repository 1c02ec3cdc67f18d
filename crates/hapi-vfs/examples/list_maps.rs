//! Lists the maps of a game folder, with each one's size and source.
//!
//! ```text
//! cargo run -p hapi-vfs --example list_maps -- fixtures/demo
//! ```

use std::io::{self, Read, Write};

use hapi_vfs::{Depth, File, Vfs};

fn main() -> io::Result<()> {
    let game_folder = std::env::args_os().nth(1).unwrap_or_else(|| ".".into());
    let vfs = Vfs::mount(game_folder)?;

    let mut maps = vfs.listing("maps", Depth::TopLevel);
    maps.retain(|file| file.path().has_extension("ota"));
    maps.sort_by_cached_key(File::path);

    let mut stdout = io::stdout().lock();
    for map in maps {
        let path = map.path();
        let size = match screens(&vfs, path.file_stem()) {
            Ok((width, height)) => format!("{width} x {height}"),
            Err(error) => error.to_string(),
        };
        // Names come from downloads, so keep their control characters away from the terminal.
        let line = format!("{:<32} {size:<9} {}", path.file_stem(), map.source().name());
        writeln!(stdout, "{}", line.replace(char::is_control, "?"))?;
    }
    Ok(())
}

/// A map's size in the game's unit of 512 pixels. Only the terrain's first chunk is decoded.
fn screens(vfs: &Vfs, map: &str) -> io::Result<(u32, u32)> {
    let mut header = [[0; 4]; 3];
    vfs.open(format!("maps/{map}.tnt"))?.read_exact(header.as_flattened_mut())?;
    let [_version, width, height] = header.map(u32::from_le_bytes);
    Ok((width.div_ceil(32), height.div_ceil(32)))
}
