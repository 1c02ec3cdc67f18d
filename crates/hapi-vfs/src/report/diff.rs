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

/// A file that is known only by a hash of its bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Digest {
    /// Its path.
    pub path: GamePath,
    /// Where it comes from.
    pub origin: Holder,
    /// Its size.
    pub size: u64,
    /// `None` if it could not be read.
    pub hash: Option<u64>,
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
        let in_both = diff.take_one_sided(a.files(filter), b.files(filter), Held::describe);
        let pairs: Vec<_> = in_both.iter().map(|(_, ours, theirs)| (ours.0, theirs.0)).collect();
        let outcomes = compare(&pairs, limits, progress)?;
        let are_same: Vec<bool> = outcomes.iter().map(|own| matches!(own, Ok(true))).collect();
        diff.problems.extend(outcomes.into_iter().filter_map(Result::err));
        Ok(diff.finish(in_both.into_iter().zip(are_same), Held::describe))
    }

    /// Compares two lists of hashes. A file that has none counts as changed.
    pub fn of_digests(a: &[Digest], b: &[Digest], filter: &Filter) -> Diff {
        let [a, b] = [a, b].map(|files| {
            files.iter().filter(|own| filter.matches(&own.path)).map(|own| (own.path.clone(), own))
        });
        let describe =
            |own: &Digest| FileCopy { origin: own.origin.clone(), size: own.size, file: None };
        let mut diff = Diff::default();
        let in_both = diff.take_one_sided(a, b, describe).into_iter().map(|(path, a, b)| {
            ((path, a, b), a.hash.is_some() && (a.size, a.hash) == (b.size, b.hash))
        });
        diff.finish(in_both, describe)
    }

    /// Lists the paths that only one side has, and gives the rest.
    fn take_one_sided<T>(
        &mut self,
        a: impl Iterator<Item = (GamePath, T)>,
        b: impl Iterator<Item = (GamePath, T)>,
        describe: impl Fn(T) -> FileCopy,
    ) -> Vec<(GamePath, T, T)> {
        let (mut only_in_b, mut in_both) = (HashMap::from_iter(b), Vec::new());
        for (path, ours) in a {
            match only_in_b.remove(&path) {
                Some(theirs) => in_both.push((path, ours, theirs)),
                None => self.removed.push(Difference { path, a: Some(describe(ours)), b: None }),
            }
        }
        let added = |(path, theirs)| Difference { path, a: None, b: Some(describe(theirs)) };
        self.added.extend(only_in_b.into_iter().map(added));
        in_both
    }

    /// Adds the paths that both sides have, each with whether it is the same, and sorts.
    fn finish<T>(
        mut self,
        in_both: impl Iterator<Item = ((GamePath, T, T), bool)>,
        describe: impl Fn(T) -> FileCopy,
    ) -> Diff {
        for ((path, a, b), is_same) in in_both {
            if is_same {
                self.identical += 1;
            } else {
                self.changed.push(Difference { path, a: Some(describe(a)), b: Some(describe(b)) });
            }
        }
        for list in [&mut self.added, &mut self.removed, &mut self.changed] {
            list.sort_unstable_by(|x, y| x.path.cmp(&y.path));
            list.sort_by_key(|difference| is_saved_game(&difference.path));
        }
        self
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

impl From<Origin> for Holder {
    fn from(Origin { id, source, source_path }: Origin) -> Holder {
        Holder { id: Some(id), source, source_path }
    }
}

impl Holder {
    /// An archive outside any mount, by its host path if it has one.
    pub fn of_archive(path: Option<&std::path::Path>) -> Holder {
        let path = path.unwrap_or("memory".as_ref());
        let source = GamePath::from_file_name(path).to_string();
        Holder { id: None, source, source_path: path.to_string_lossy().into_owned() }
    }
}

impl Held<'_> {
    fn describe(self) -> FileCopy {
        let (Held(entry, file), size) = (self, self.0.size());
        let in_game = file.map(|file| file.source().origin().into());
        let origin = in_game.unwrap_or_else(|| Holder::of_archive(entry.host_path()));
        FileCopy { origin, size, file: file.map(|file| file.id()) }
    }
}

/// Two players' saved games always differ, and never matter.
fn is_saved_game(path: &GamePath) -> bool {
    path.has_extension("sav")
        || path.names().next().is_some_and(|top| Name(top) == Name("savegame"))
}
