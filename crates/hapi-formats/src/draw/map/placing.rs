//! Which of the features that a map asks for the game keeps, and in what order it draws them.

use super::feature::Feature;
use crate::draw::error::DrawError;
use crate::tnt::Layout;

/// The most features with models that the game has room for on one map.
pub const MAX_MODELS: usize = 2048;

/// A feature's x and y in cells, and its position in the list of kinds.
pub type Placement = (u32, u32, usize);

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Free,
    Void,
    /// The position of a placement, which may since have been removed.
    Under(u32),
}

/// Places the terrain's own features and then those that a schema has `added`, and returns the
/// ones that are left, in the order of drawing.
///
/// Each is an x and a y in cells, and a position in `kinds`. `kinds` starts with one for each of
/// the terrain's [names](Layout::feature_names).
pub fn place(
    layout: &Layout,
    kinds: &[Feature],
    added: &[Placement],
) -> Result<Vec<Placement>, DrawError> {
    let (width, height) = layout.size_in_cells();
    let added = if layout.ignores_ota_features() { &[] } else { added };
    let from_corner = |&(x, y, kind): &Placement| {
        // A schema gives the middle of a model's footprint.
        let (across, down) = if kinds[kind].is_model { kinds[kind].footprint } else { (0, 0) };
        Some((x.checked_sub(across / 2)?, y.checked_sub(down / 2)?, kind))
    };
    let is_on_the_map = |&(x, y, kind): &Placement| {
        let (across, down) = kinds[kind].footprint;
        x < width && y < height && x + across <= width && y + down <= height
    };
    let wanted = layout.placements().chain(added.iter().filter_map(from_corner));
    let wanted: Vec<Placement> = wanted.filter(is_on_the_map).collect();
    let footprints = wanted.iter().map(|&(.., kind)| kinds[kind].footprint);
    DrawError::check_pixels(footprints.map(|(across, down)| u64::from(across * down)))?;

    let mut cells = vec![Cell::Free; (width * height) as usize];
    layout.voids().for_each(|(x, y)| cells[(y * width + x) as usize] = Cell::Void);
    let mut placed: Vec<Option<Placement>> = Vec::new();
    let mut models = 0;
    for (x, y, kind) in wanted {
        let (across, down) = kinds[kind].footprint;
        let area =
            (y..y + down).flat_map(|y| (x..x + across).map(move |x| (y * width + x) as usize));
        let is_blocked = area.clone().any(|cell| match cells[cell] {
            Cell::Free => false,
            Cell::Void => true,
            Cell::Under(other) => {
                placed[other as usize].is_some_and(|(.., kind)| kinds[kind].is_indestructible)
            }
        });
        if is_blocked || (kinds[kind].is_model && models == MAX_MODELS) {
            continue;
        }
        for cell in area {
            if let Cell::Under(other) =
                std::mem::replace(&mut cells[cell], Cell::Under(placed.len() as u32))
                && let Some((.., removed)) = placed[other as usize].take()
            {
                models -= usize::from(kinds[removed].is_model);
            }
        }
        models += usize::from(kinds[kind].is_model);
        placed.push(Some((x, y, kind)));
    }

    // The game never draws the features of the last row or column.
    let is_drawn = |&(x, y, _): &Placement| x + 1 < width && y + 1 < height;
    let mut drawn: Vec<Placement> = placed.into_iter().flatten().filter(is_drawn).collect();
    drawn.sort_by_key(|&(x, y, kind)| (kinds[kind].is_upright, y, x));
    Ok(drawn)
}
