//! Reads the records of a 3DO file.

use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};

use super::{Face, Model, ModelError, Piece};
use crate::record::{self, record, table, words};
use crate::text::folded;

const SIGNATURE: u32 = 1;
const PIECE_LEN: usize = 52;
const VERTEX_LEN: usize = 12;
const FACE_LEN: usize = 32;
const NO_PLATE: u32 = u32::MAX;
const FLAT_COLOUR_FLAG: u32 = 1;
/// No lookup can match a longer name, so the rest of one is not read.
const LONGEST_NAME: usize = 256;
/// Pieces may share tables, but not so much that a small file unfolds into a vast model.
const MOST_READS_OF_A_BYTE: usize = 8;
/// Few models have more pieces than this, or more textures.
const USUAL_COUNT: usize = 28;
const RECENT_TEXTURES: usize = 256;

impl Model {
    /// Reads a whole model.
    ///
    /// Like the game, this accepts any signature, and indices that are out of range.
    pub fn parse(file: &[u8]) -> Result<Model, ModelError> {
        Model::read(file, true)
    }

    /// The [`texture_names`](Self::texture_names) of a file. It fails where [`parse`](Self::parse)
    /// does, but is quicker.
    pub fn textures_in(file: &[u8]) -> Result<Vec<String>, ModelError> {
        Model::read(file, false).map(|model| model.texture_names)
    }

    fn read(file: &[u8], keeps_pieces: bool) -> Result<Model, ModelError> {
        if file.is_empty() {
            return Err(ModelError::Empty);
        }
        let parser = Parser {
            file,
            budget: file.len().saturating_mul(MOST_READS_OF_A_BYTE),
            texture_names: Vec::new(),
            texture_numbers: HashMap::with_capacity(USUAL_COUNT),
            recent_textures: [(0, None); _],
        };
        let is_signed = file.starts_with(&SIGNATURE.to_le_bytes());
        parser
            .model(keeps_pieces)
            .map_err(|error| if is_signed { error } else { ModelError::NotAModel })
    }
}

struct Parser<'a> {
    file: &'a [u8],
    /// How many more bytes of tables may be read.
    budget: usize,
    texture_names: Vec<String>,
    /// Positions in `texture_names`, by [folded] name.
    texture_numbers: HashMap<String, usize>,
    /// The offsets of some names, with their positions. Many faces share one name.
    recent_textures: [(u32, Option<usize>); RECENT_TEXTURES],
}

impl<'a> Parser<'a> {
    fn model(mut self, keeps_pieces: bool) -> Result<Model, ModelError> {
        let mut pieces = Vec::new();
        let mut seen = HashSet::with_capacity(USUAL_COUNT);
        let mut pending = vec![(0, None)];
        while let Some((at, parent)) = pending.pop() {
            if !seen.insert(at) {
                return Err(ModelError::Cycle);
            }
            let record = self.table::<PIECE_LEN>(at, 1, "a piece")?[0];
            let [
                _,
                vertices,
                faces,
                plate,
                x,
                y,
                z,
                name,
                _,
                vertices_at,
                faces_at,
                sibling,
                child,
            ] = words(&record);
            let vertices =
                self.table::<VERTEX_LEN>(vertices_at, vertices, "a table of vertices")?;
            let faces = self.table::<FACE_LEN>(faces_at, faces, "a table of faces")?;

            let next = [(sibling, parent), (child, Some(pieces.len()))];
            pending.extend(next.into_iter().filter(|&(at, _)| at != 0));
            let name = self.name(name, "the name of a piece")?;
            if !keeps_pieces {
                faces.iter().try_for_each(|face| self.corners_and_texture(face).map(drop))?;
                continue;
            }
            pieces.push(Piece {
                name,
                parent,
                offset: [x, y, z].map(u32::cast_signed),
                vertices: vertices.iter().map(|at| words(at).map(u32::cast_signed)).collect(),
                faces: faces.iter().map(|face| self.face(face)).collect::<Result<_, _>>()?,
                selection_plate: (plate != NO_PLATE).then_some(plate as usize),
            });
        }
        Ok(Model { pieces, texture_names: self.texture_names })
    }

    fn face(&mut self, record: &[u8; FACE_LEN]) -> Result<Face, ModelError> {
        let [colour, _, _, _, _, _, _, flags] = words(record);
        let (corners, texture) = self.corners_and_texture(record)?;
        Ok(Face {
            corners: corners.iter().copied().map(u16::from_le_bytes).collect(),
            colour: (flags & FLAT_COLOUR_FLAG != 0).then_some(colour as u8),
            texture,
        })
    }

    /// Follows the two offsets in the record of a face.
    #[inline]
    fn corners_and_texture(
        &mut self,
        record: &[u8; FACE_LEN],
    ) -> Result<(&'a [[u8; 2]], Option<usize>), ModelError> {
        let [_, corners, _, corners_at, texture_at] = words(record);
        let corners = self.table(corners_at, corners, "the list of a face's corners")?;
        let slot = texture_at as usize % RECENT_TEXTURES;
        if self.recent_textures[slot].0 != texture_at {
            self.recent_textures[slot] = (texture_at, self.texture(texture_at)?);
        }
        Ok((corners, self.recent_textures[slot].1))
    }

    fn texture(&mut self, offset: u32) -> Result<Option<usize>, ModelError> {
        let name = self.name(offset, "the name of a texture")?;
        Ok((!name.is_empty()).then(|| self.texture_number(name)))
    }

    fn texture_number(&mut self, name: String) -> usize {
        *self.texture_numbers.entry(folded(&name)).or_insert_with(|| {
            self.texture_names.push(name);
            self.texture_names.len() - 1
        })
    }

    fn table<const LEN: usize>(
        &mut self,
        offset: u32,
        count: u32,
        part: &'static str,
    ) -> Result<&'a [[u8; LEN]], ModelError> {
        let records = table(self.file, offset as usize, count as usize);
        let records = records.ok_or(ModelError::CutShort(part))?;
        let left = self.budget.checked_sub(size_of_val(records));
        self.budget = left.ok_or(ModelError::Overlapping)?;
        Ok(records)
    }

    /// The name at `offset`, where 0 stands for none.
    fn name(&self, offset: u32, part: &'static str) -> Result<String, ModelError> {
        if offset == 0 {
            return Ok(String::new());
        }
        record::<1>(self.file, offset as usize).ok_or(ModelError::CutShort(part))?;
        let rest = &self.file[offset as usize..];
        Ok(record::name(&rest[..rest.len().min(LONGEST_NAME)]).into_owned())
    }
}
