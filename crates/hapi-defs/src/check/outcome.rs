use foldhash::HashSet;
use hapi_vfs::FileId;

use crate::Finding;

/// What the rules found, and which files they decoded whole on the way.
#[derive(Default)]
pub(super) struct Outcome {
    pub(super) findings: Vec<Finding>,
    pub(super) decoded: HashSet<FileId>,
}

impl Outcome {
    pub(super) fn add(&mut self, other: Outcome) {
        self.findings.extend(other.findings);
        self.decoded.extend(other.decoded);
    }
}
