use crate::raw::{append, words};

/// A piece of a model. Lengths are in pixels.
#[derive(Clone, Debug, Default)]
pub struct Piece {
    /// Its name.
    pub name: String,
    /// Where it stands, from its parent.
    pub offset: [i32; 3],
    /// Its points.
    pub vertices: Vec<[i32; 3]>,
    /// Its primitives.
    pub faces: Vec<Face>,
    /// The number of its selection plate.
    pub plate: Option<u32>,
    /// The pieces that hang from it.
    pub children: Vec<Piece>,
}

impl Piece {
    /// The corners of a level square, with no faces. The game shows them at the top left, top
    /// right, bottom right and bottom left.
    pub fn square(name: &str, half_side: i32, height: i32) -> Piece {
        let corner = |[x, z]: [i32; 2]| [x * half_side, height, z * half_side];
        let vertices = [[1, -1], [-1, -1], [-1, 1], [1, 1]].map(corner).into();
        Piece { name: name.into(), vertices, ..Piece::default() }
    }

    /// Adds a face.
    pub fn with(mut self, face: Face) -> Piece {
        self.faces.push(face);
        self
    }

    fn write(&self, file: &mut Vec<u8>, later_siblings: &[Piece]) -> u32 {
        let fixed = |point: &[i32; 3]| words(&point.map(|pixels| (pixels << 16) as u32));
        let at = append(file, &[0; 52]);
        let name = append(file, format!("{}\0", self.name).as_bytes());
        let vertices = append(file, &self.vertices.iter().flat_map(fixed).collect::<Vec<_>>());
        let faces: Vec<u8> = self.faces.iter().flat_map(|face| face.write(file)).collect();
        let faces = append(file, &faces);
        let [child, sibling] = [&self.children[..], later_siblings]
            .map(|pieces| pieces.split_first().map_or(0, |(first, rest)| first.write(file, rest)));

        let (vertex_count, face_count) = (self.vertices.len() as u32, self.faces.len() as u32);
        let record = [
            words(&[1, vertex_count, face_count, self.plate.unwrap_or(u32::MAX)]),
            fixed(&self.offset),
            words(&[name, 0, vertices, faces, sibling, child]),
        ];
        file[at as usize..][..52].copy_from_slice(&record.concat());
        at
    }
}

/// A primitive of a model.
#[derive(Clone, Debug, Default)]
pub struct Face {
    /// Its vertex numbers.
    pub corners: Vec<u16>,
    /// Its palette index.
    pub colour: u8,
    /// The name of its texture.
    pub texture: Option<String>,
    /// Bit 0 makes it flat.
    pub flags: u32,
}

impl Face {
    /// A face of one colour.
    pub fn flat(colour: u8, corners: &[u16]) -> Face {
        Face { corners: corners.into(), colour, texture: None, flags: 1 }
    }

    /// A face with a texture.
    pub fn textured(name: &str, corners: &[u16]) -> Face {
        Face { corners: corners.into(), texture: Some(name.into()), ..Face::default() }
    }

    /// Appends what it points to, and returns its record.
    fn write(&self, file: &mut Vec<u8>) -> Vec<u8> {
        let corners: Vec<u8> = self.corners.iter().flat_map(|index| index.to_le_bytes()).collect();
        let corners = append(file, &corners);
        let texture = self.texture.as_ref().map(|name| format!("{name}\0"));
        let texture = texture.map_or(0, |name| append(file, name.as_bytes()));
        words(&[
            self.colour.into(),
            self.corners.len() as u32,
            0,
            corners,
            texture,
            0,
            0,
            self.flags,
        ])
    }
}

/// A 3DO file.
pub fn model_of(root: &Piece) -> Vec<u8> {
    let mut file = Vec::new();
    root.write(&mut file, &[]);
    file
}
