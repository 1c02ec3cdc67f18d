use foldhash::HashMap;
use hapi_archive::{Archive, Entry, GamePath, Limits, Progress};

use super::compare::compare;
use crate::{Origin, Result, Source, SourceId, Vfs};

/// One of the two things that a [`Diff`] compares.
#[derive(Clone, Copy, Debug)]
pub enum Side<'a> {
    /// The files that the game reads from a mount.
    Game(&'a Vfs),
    /// The files of one archive, whether or not a game would mount it.
    Archive(&'a Archive),
}

/// How the files of one side differ from those of another. Each list is sorted by path.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Diff {
    /// Only in the second.
    pub added: Vec<Difference>,
    /// Only in the first.
    pub removed: Vec<Difference>,
    /// In both, with different bytes.
    pub changed: Vec<Difference>,
    /// How many are in both with the same bytes, from whatever source.
    pub identical: usize,
    /// What could not be read. A file that cannot be compared counts as changed.
    pub problems: Vec<String>,
}

/// One path that differs.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Difference {
    /// The path.
    pub path: GamePath,
    /// The first side's copy.
    pub a: Option<FileCopy>,
    /// The second side's copy.
    pub b: Option<FileCopy>,
}

/// One side's copy of a path.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct FileCopy {
    /// Where it comes from.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub origin: Origin,
    /// Its size.
    pub size: u64,
}

/// A file and, in a game, its source.
#[derive(Clone, Copy)]
struct Held<'a>(Entry<'a>, Option<&'a Source>);

impl Diff {
    /// Compares every path of `a` and `b`, on all cores.
    pub fn new(a: Side<'_>, b: Side<'_>, limits: &Limits, progress: &dyn Progress) -> Result<Diff> {
        let mut diff = Diff { problems: [a.problems(), b.problems()].concat(), ..Diff::default() };
        let mut only_in_b: HashMap<GamePath, Held<'_>> =
            b.files().into_iter().map(|held| (held.0.path(), held)).collect();
        let mut in_both = Vec::new();
        for ours in a.files() {
            let path = ours.0.path();
            match only_in_b.remove(&path) {
                Some(theirs) => in_both.push((path, ours, theirs)),
                None => diff.removed.push(Difference::new(path, Some(ours), None)),
            }
        }
        let added =
            only_in_b.into_iter().map(|(path, held)| Difference::new(path, None, Some(held)));
        diff.added.extend(added);

        let pairs: Vec<_> = in_both.iter().map(|(_, ours, theirs)| (ours.0, theirs.0)).collect();
        for ((path, ours, theirs), is_same) in
            in_both.into_iter().zip(compare(&pairs, limits, progress)?)
        {
            if matches!(is_same, Ok(true)) {
                diff.identical += 1;
            } else {
                diff.problems.extend(is_same.err().map(|error| error.to_string()));
                diff.changed.push(Difference::new(path, Some(ours), Some(theirs)));
            }
        }
        for list in [&mut diff.added, &mut diff.removed, &mut diff.changed] {
            list.sort_unstable_by(|x, y| x.path.cmp(&y.path));
        }
        Ok(diff)
    }

    /// Whether both sides are known to hold the same bytes at the same paths.
    pub fn is_empty(&self) -> bool {
        self.added.is_empty()
            && self.removed.is_empty()
            && self.changed.is_empty()
            && self.problems.is_empty()
    }
}

impl<'a> Side<'a> {
    fn files(self) -> Vec<Held<'a>> {
        match self {
            Side::Game(vfs) => {
                vfs.files().map(|file| Held(file.entry(), Some(file.source()))).collect()
            }
            Side::Archive(archive) => archive
                .tree()
                .files()
                .filter(Entry::is_visible)
                .map(|entry| Held(entry, None))
                .collect(),
        }
    }

    fn problems(self) -> Vec<String> {
        match self {
            Side::Game(vfs) => vfs.problems().map(ToString::to_string).collect(),
            Side::Archive(_) => Vec::new(),
        }
    }
}

impl Difference {
    fn new(path: GamePath, a: Option<Held<'_>>, b: Option<Held<'_>>) -> Difference {
        Difference { path, a: a.map(Held::describe), b: b.map(Held::describe) }
    }
}

impl Held<'_> {
    fn describe(self) -> FileCopy {
        let Held(entry, source) = self;
        let of_archive = || {
            let path = entry.host_path().unwrap_or("memory".as_ref());
            Origin::new(SourceId::default(), GamePath::from_file_name(path).as_str(), path)
        };
        FileCopy { origin: source.map_or_else(of_archive, Source::origin), size: entry.size() }
    }
}
