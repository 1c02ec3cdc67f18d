//! What independent readers found in the real archives.

use std::fs;
use std::path::PathBuf;

use sha2::{Digest, Sha256};

use crate::real_data;

/// One row of `archives/members.tsv`.
#[derive(Clone, Debug)]
pub struct RealMember {
    /// The archive that holds it.
    pub archive: PathBuf,
    /// Its path in the archive.
    pub path: String,
    size: usize,
    sha256: String,
}

impl RealMember {
    /// Every member of every real archive. Those of one archive are together.
    pub fn all() -> Vec<RealMember> {
        let folder = real_data().join("archives");
        let table = fs::read_to_string(folder.join("members.tsv")).expect("the table of members");
        let parse = |row: &str| {
            let fields: Vec<&str> = row.split('\t').collect();
            RealMember {
                archive: folder.join(fields[0]),
                path: fields[1].into(),
                size: fields[2].parse().expect("a size"),
                sha256: fields[3].into(),
            }
        };
        table.lines().skip(1).map(parse).collect()
    }

    /// Asserts that `bytes` are this member's.
    #[track_caller]
    pub fn assert_is(&self, bytes: &[u8]) {
        let found = (bytes.len(), format!("{:x}", Sha256::digest(bytes)));
        assert_eq!(found, (self.size, self.sha256.clone()), "{self:?}");
    }
}
