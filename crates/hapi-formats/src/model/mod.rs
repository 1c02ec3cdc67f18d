//! 3DO files: the models of units, weapons and wrecks.

mod parse;

/// How many of a model's units of length make one pixel of a map.
pub const UNITS_PER_PIXEL: i32 = 1 << 16;

/// Why a file cannot be read as a model.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// It has no bytes.
    #[error("it is empty")]
    Empty,
    /// It cannot be read, and does not even start as a model does.
    #[error("it is not a 3DO model")]
    NotAModel,
    /// The part that is named passes the end of the file.
    #[error("it ends before {0} does")]
    CutShort(&'static str),
    /// A piece is reached twice by following children and siblings.
    #[error("its pieces lead back to each other")]
    Cycle,
    /// Its tables add up to far more than the file holds.
    #[error("its tables overlap each other")]
    Overlapping,
}

/// A model: a tree of pieces, each with its own vertices and faces.
#[derive(Clone, Debug)]
pub struct Model {
    pieces: Vec<Piece>,
    texture_names: Vec<String>,
}

impl Model {
    /// The pieces, depth first. The first is the root, and a parent comes before its children.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The textures that its faces name, each once, in the order of their first use.
    pub fn texture_names(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.texture_names.iter().map(String::as_str)
    }
}

/// A rigid part of a model.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Piece {
    /// The name that scripts know it by.
    pub name: String,
    /// The position of its parent in [`Model::pieces`].
    pub parent: Option<usize>,
    /// Where it stands, from its parent. Y is up, and the front is towards negative Z.
    pub offset: [i32; 3],
    /// Its points, from where it stands.
    pub vertices: Vec<[i32; 3]>,
    /// Its polygons, and any points and lines.
    pub faces: Vec<Face>,
    /// The number of the face that is its selection plate. It may be past the last face.
    pub selection_plate: Option<usize>,
}

impl Piece {
    /// Whether `face` names only vertices that this piece has. A few real models do not.
    pub fn has_corners_of(&self, face: &Face) -> bool {
        face.corners.iter().all(|&corner| usize::from(corner) < self.vertices.len())
    }
}

/// A polygon, line or point.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Face {
    /// Positions in its piece's vertices.
    pub corners: Vec<u16>,
    /// The palette index that fills it, if it is flat. That takes the place of any texture.
    pub colour: Option<u8>,
    /// A position in [`Model::texture_names`].
    pub texture: Option<usize>,
}
