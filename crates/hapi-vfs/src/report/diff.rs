use foldhash::HashMap;
use hapi_archive::{Archive, Entry, Error, Filter, GamePath, Limits, Name, Progress};

use super::compare::compare;
use crate::{File, FileId, Origin, Result, SourceId, Vfs};

/// One of the two things that a [`Diff`] compares.
#[derive(Clone, Copy, Debug)]
pub enum Side<'a> {
    /// The files that the game reads from a mount.
    Game(&'a Vfs),
    /// The files of one archive, whether or not a game would mount it.
    Archive(&'a Archive),
}

/// How the files of one side differ from those of another. Each list is sorted by path, with
/// saved games last.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
#[must_use]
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
    pub problems: Vec<Error>,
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
    pub origin: Holder,
    /// Its size.
    pub size: u64,
    /// Which copy of its side's mount it is, if that side is a game.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub file: Option<FileId>,
}

/// Like an [`Origin`], for what may be an archive outside any mount.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Holder {
    /// Which source of its side's mount it is, if that side is a game.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub id: Option<SourceId>,
    /// An archive's file name, or `disk`.
    pub source: String,
    /// Its host path.
    pub source_path: String,
}

/// A file as its tree has it and, in a game, as the mount has it.
#[derive(Clone, Copy)]
struct Held<'a>(Entry<'a>, Option<File<'a>>);

impl Diff {
    /// Compares every path of `a` and `b`, on all cores.
    pub fn new(a: Side<'_>, b: Side<'_>, limits: &Limits, progress: &dyn Progress) -> Result<Diff> {
        Diff::filtered(a, b, &Filter::default(), limits, progress)
    }

    /// Like [`new`](Self::new), as if neither side had the paths that `filter` leaves out.
    pub fn filtered(
        a: Side<'_>,
        b: Side<'_>,
        filter: &Filter,
        limits: &Limits,
        progress: &dyn Progress,
    ) -> Result<Diff> {
        let mut diff = Diff { problems: [a.problems(), b.problems()].concat(), ..Diff::default() };
        let mut only_in_b: HashMap<GamePath, Held<'_>> = b.files(filter).collect();
        let mut in_both = Vec::new();
        for (path, ours) in a.files(filter) {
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
                diff.problems.extend(is_same.err());
                diff.changed.push(Difference::new(path, Some(ours), Some(theirs)));
            }
        }
        for list in [&mut diff.added, &mut diff.removed, &mut diff.changed] {
            list.sort_unstable_by(|x, y| x.path.cmp(&y.path));
            list.sort_by_key(|difference| is_saved_game(&difference.path));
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
    fn files(self, filter: &Filter) -> impl Iterator<Item = (GamePath, Held<'a>)> {
        let files: Vec<Held<'a>> = match self {
            Side::Game(vfs) => vfs.files().map(|file| Held(file.entry(), Some(file))).collect(),
            Side::Archive(archive) => {
                let visible = archive.tree().files().filter(Entry::is_visible);
                visible.map(|entry| Held(entry, None)).collect()
            }
        };
        files.into_iter().map(|held| (held.0.path(), held)).filter(|(path, _)| filter.matches(path))
    }

    fn problems(self) -> Vec<Error> {
        match self {
            Side::Game(vfs) => vfs.problems().cloned().collect(),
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
        let (Held(entry, file), size) = (self, self.0.size());
        let origin = match file.map(|file| file.source().origin()) {
            Some(Origin { id, source, source_path }) => {
                Holder { id: Some(id), source, source_path }
            }
            None => {
                let path = entry.host_path().unwrap_or("memory".as_ref());
                let source = GamePath::from_file_name(path).to_string();
                Holder { id: None, source, source_path: path.to_string_lossy().into_owned() }
            }
        };
        FileCopy { origin, size, file: file.map(|file| file.id()) }
    }
}

/// Two players' saved games always differ, and never matter.
fn is_saved_game(path: &GamePath) -> bool {
    path.has_extension("sav")
        || path.names().next().is_some_and(|top| Name(top) == Name("savegame"))
}
