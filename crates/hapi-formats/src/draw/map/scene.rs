//! A map with everything on it, from which any row of pixels can be painted on its own.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use super::feature::{Art, Feature};
use super::marks;
use super::placing::Placement;
use super::view::{Framing, View};
use crate::Palette;
use crate::draw::{DrawError, Rect, Sprite};
use crate::ota::Start;
use crate::tnt::{CELL_SIDE, Terrain};

/// Sprites are listed by strips of this many rows, so that a row looks at few of them.
const STRIP_HEIGHT: i32 = 32;
/// A start's marker has room for two digits. The game has room for ten players.
const HIGHEST_START: u32 = 99;

/// The ground of a map, and whatever has been added to it.
#[derive(Debug)]
pub struct Scene<'a> {
    terrain: &'a Terrain,
    pub(super) palette: &'a Palette,
    pub(super) framing: Framing,
    sprites: Vec<Sprite>,
    /// For each strip, the sprites that cross it and their points, in the order of drawing.
    strips: Vec<Vec<(u32, [i32; 2])>>,
    /// Each start's number and point.
    pub(super) starts: Vec<(u32, [i32; 2])>,
}

/// How the features of a scene came to be shown.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// How many were drawn with their art.
    pub drawn: usize,
    /// For each kind, how many were outlined because it has no art that can be drawn.
    pub outlined: Vec<usize>,
}

/// The positions of the sprites that show a feature, shadow first, and whether they are its art.
type Look = (std::ops::Range<usize>, bool);

impl<'a> Scene<'a> {
    /// The bare ground of the part that `view` takes in.
    pub fn new(
        terrain: &'a Terrain,
        palette: &'a Palette,
        view: View,
    ) -> Result<Scene<'a>, DrawError> {
        let framing = view.framing(Rect::of_size(terrain.layout().size_in_pixels()))?;
        let strips =
            vec![Vec::new(); terrain.layout().size_in_pixels().1 as usize / STRIP_HEIGHT as usize];
        Ok(Scene { terrain, palette, framing, sprites: Vec::new(), strips, starts: Vec::new() })
    }

    /// Adds the features that [`place`](crate::draw::place) has kept. `art` gives the art of a
    /// position in `kinds`, and a kind that has none is outlined.
    pub fn add_features(
        &mut self,
        kinds: &[Feature],
        placed: &[Placement],
        mut art: impl FnMut(usize) -> Option<Art>,
    ) -> Result<Tally, DrawError> {
        let mut tally = Tally { drawn: 0, outlined: vec![0; kinds.len()] };
        let mut looks = HashMap::<(usize, Option<u8>), Look>::default();
        // A model has a look for each depth of water, but is read only once.
        let mut models = HashMap::default();
        let (mut stamps, mut effort) = (Vec::new(), 0_u64);
        for &(x, y, kind) in placed {
            let (point, water) = self.stance(x, y, &kinds[kind]);
            let (sprites, has_art) = match looks.entry((kind, water)) {
                Entry::Occupied(known) => known.get().clone(),
                Entry::Vacant(unknown) => {
                    let art = match kinds[kind].is_model {
                        true => models.entry(kind).or_insert_with(|| art(kind)).clone(),
                        false => art(kind),
                    };
                    effort = effort.saturating_add(art.as_ref().map_or(0, Art::effort));
                    DrawError::check_pixels([effort])?;
                    let look = self.add_look(&kinds[kind], art, water);
                    unknown.insert(look).clone()
                }
            };
            *if has_art { &mut tally.drawn } else { &mut tally.outlined[kind] } += 1;
            stamps.extend(sprites.map(|sprite| (sprite, point)));
        }
        let cost = |sprite: &Sprite| sprite.painted() + u64::from(sprite.area().height);
        DrawError::check_pixels(stamps.iter().map(|&(sprite, _)| cost(&self.sprites[sprite])))?;

        for (sprite, point) in stamps {
            let area = self.sprites[sprite].area().moved(point).within(self.framing.source);
            if area.pixels() > 0 {
                let strips = (area.y / STRIP_HEIGHT) as usize
                    ..=((area.bottom() - 1) / STRIP_HEIGHT) as usize;
                self.strips[strips].iter_mut().for_each(|strip| strip.push((sprite as u32, point)));
            }
        }
        Ok(tally)
    }

    /// Marks each start with its number.
    pub fn add_starts(&mut self, starts: &[Start]) {
        for start in starts.iter().filter(|start| start.number <= HIGHEST_START) {
            let [x, z] = [start.x, start.z].map(i32::from);
            let ground = self.terrain.layout().ground(x.max(0) as u32, z.max(0) as u32);
            self.starts.push((start.number, [x, z - i32::from(ground / 2)]));
        }
    }

    /// The point at which a feature is drawn and, for a model under water, how deep it stands.
    fn stance(&self, x: u32, y: u32, kind: &Feature) -> ([i32; 2], Option<u8>) {
        let layout = self.terrain.layout();
        let middle = |cell, cells| cell * CELL_SIDE + cells * CELL_SIDE / 2;
        let (across, down) = (middle(x, kind.footprint.0), middle(y, kind.footprint.1));
        let (lift, water) = if kind.is_model {
            let ground = layout.ground(across, down);
            (
                i32::from(ground / 2),
                layout.sea_level().checked_sub(ground).filter(|&depth| depth > 0),
            )
        } else {
            (layout.corner_heights(x, y).map(i32::from).iter().sum::<i32>() >> 3, None)
        };
        ([across as i32, down as i32 - lift], water)
    }

    fn add_look(&mut self, kind: &Feature, art: Option<Art>, water: Option<u8>) -> Look {
        let sprites = art.and_then(|art| match art {
            Art::Sprite { body, shadow } => Some([shadow, Some(body)]),
            Art::Model(figure) => {
                let shadow = if water.is_none() { figure.shadow().ok() } else { None };
                Some([shadow, Some(figure.sprite(water, self.palette).ok()?)])
            }
        });
        let (first, has_art) = (self.sprites.len(), sprites.is_some());
        let sprites = sprites.unwrap_or_else(|| {
            [None, Some(marks::outline(kind.footprint, self.framing.reduction(), self.palette))]
        });
        self.sprites.extend(sprites.into_iter().flatten());
        (first..self.sprites.len(), has_art)
    }

    /// Fills `row` with the ground and features of row `y`, from `left` on.
    pub(super) fn paint_row(&self, left: i32, y: i32, row: &mut [u8]) {
        self.terrain.paint_row(left as usize, y as usize, row);
        for &(sprite, point) in &self.strips[(y / STRIP_HEIGHT) as usize] {
            self.sprites[sprite as usize].paint_row(
                left - point[0],
                y - point[1],
                row,
                self.palette,
            );
        }
    }
}
