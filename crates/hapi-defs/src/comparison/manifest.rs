//! All that a comparison needs of an install, without its content.

use std::hash::Hasher;
use std::io::{self, BufRead};

use foldhash::HashSet;
use hapi_archive::{Entry, Limit};
use hapi_vfs::report::{Digest, Holder};
use hapi_vfs::{Archive, Game, GamePath, Limits, Progress, Vfs};
use rayon::prelude::*;
use twox_hash::XxHash3_64;

use super::definitions::{Key, Target};
use super::multiplayer::{Parts, checksums};
use crate::presence::ensure_game;
use crate::shareable::Shareable;
use crate::{Definitions, Result};

/// The size of the largest manifest that is read or written.
pub const MAX_MANIFEST_LEN: u64 = 64 << 20;

/// A description of an install, to [compare](crate::Comparison) with another.
///
/// It holds the names and hashes of files and the names and checksums of definitions, and no game
/// content or host path.
#[derive(Clone, Debug)]
#[must_use]
pub struct Manifest {
    pub(super) files: Vec<Digest>,
    /// For Total Annihilation.
    pub(super) loaded: Option<Summary>,
    pub(super) problems: Vec<hapi_archive::Error>,
}

/// What a comparison needs of a loaded game.
#[derive(Clone, Debug, Default)]
pub(super) struct Summary {
    pub(super) targets: Vec<(Key, Target)>,
    pub(super) checksums: Vec<(Key, Parts)>,
}

/// Why a file is no manifest that can be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ManifestFault {
    /// It is something else.
    #[error("this is no archive and no manifest")]
    Foreign,
    /// A later release wrote it.
    #[error("this manifest has version {0}, which is newer than this kbot reads; update kbot")]
    Newer(u64),
    /// It has been cut short or changed.
    #[error("this manifest is damaged ({0}); have it made again")]
    Damaged(String),
    /// It is past [`MAX_MANIFEST_LEN`].
    #[error("this is past the limit of {} MiB for a manifest", MAX_MANIFEST_LEN >> 20)]
    TooLarge,
}

impl Manifest {
    /// Reads every file that the game can read, on all cores. Like an archive that is packed, it
    /// leaves out dot-files, with what they define. Unless it is to `follow_links`, it fails on a
    /// link out of the folder.
    pub fn of(vfs: &Vfs, follow_links: bool, progress: &dyn Progress) -> Result<Manifest> {
        ensure_game(vfs)?;
        let shareable = Shareable::of(vfs, follow_links)?;
        let (mut files, mut private) = (Vec::new(), HashSet::default());
        for file in vfs.files() {
            if shareable.takes(file)? {
                files.push((file.entry(), file.source().origin().into()));
            } else {
                private.insert(file.path());
            }
        }
        let mut manifest = Manifest::of_files(files, vfs.limits(), progress)?;
        manifest.problems.extend(vfs.problems().cloned());
        if vfs.rules().game == Game::TotalAnnihilation {
            let mut summary = Summary::of(&Definitions::load(vfs, progress)?, progress)?;
            summary.leave_out(&summary.defined_in(|file| private.contains(file)));
            manifest.loaded = Some(summary);
        }
        Ok(manifest)
    }

    pub(super) fn of_archive(
        archive: &Archive,
        limits: &Limits,
        progress: &dyn Progress,
    ) -> Result<Manifest> {
        let (tree, holder) = (archive.tree(), Holder::of_archive(archive.tree().host_path()));
        let files = tree.files().filter(Entry::is_visible).map(|file| (file, holder.clone()));
        Manifest::of_files(files.collect(), limits, progress)
    }

    fn of_files(
        files: Vec<(Entry<'_>, Holder)>,
        limits: &Limits,
        progress: &dyn Progress,
    ) -> Result<Manifest> {
        let total = files.iter().map(|(file, _)| file.size()).sum();
        limits.check(Limit::TotalSize, total)?;
        progress.start(total);
        let digest = |(file, origin): (Entry<'_>, Holder)| {
            progress.proceed()?;
            let hash = hash(file).map_err(|error| file.blame(error));
            progress.advance(file.size());
            Ok((
                Digest {
                    path: file.path(),
                    origin,
                    size: file.size(),
                    hash: hash.as_ref().ok().copied(),
                },
                hash.err(),
            ))
        };
        let digests: Vec<_> =
            files.into_par_iter().with_max_len(16).map(digest).collect::<Result<_>>()?;
        let (files, problems): (Vec<_>, Vec<_>) = digests.into_iter().unzip();
        Ok(Manifest { files, loaded: None, problems: problems.into_iter().flatten().collect() })
    }

    /// How many files it describes.
    pub fn file_count(&self) -> usize {
        self.files.len()
    }

    /// What could not be read when it was made. Such a file never counts as the same as another.
    pub fn problems(&self) -> &[hapi_archive::Error] {
        &self.problems
    }
}

impl Summary {
    pub(super) fn of(game: &Definitions, progress: &dyn Progress) -> Result<Summary> {
        Ok(Summary { targets: game.targets(), checksums: checksums(game, progress)? })
    }

    /// The definitions whose file `is_match` accepts.
    pub(super) fn defined_in(&self, is_match: impl Fn(&GamePath) -> bool) -> HashSet<Key> {
        let matching = self.targets.iter().filter(|(_, target)| is_match(&target.file));
        matching.map(|(key, _)| key.clone()).collect()
    }

    pub(super) fn leave_out(&mut self, keys: &HashSet<Key>) {
        self.targets.retain(|(key, _)| !keys.contains(key));
        self.checksums.retain(|(key, _)| !keys.contains(key));
    }

    /// An archive by itself has no checksums, since most of what goes into them is in the game.
    pub(super) fn of_archive(alone: &Definitions, archive: &Archive) -> Summary {
        let (mut targets, holder) =
            (alone.targets(), Holder::of_archive(archive.tree().host_path()));
        targets.iter_mut().for_each(|(_, target)| target.origin = holder.clone());
        Summary { targets, checksums: Vec::new() }
    }
}

fn hash(file: Entry<'_>) -> io::Result<u64> {
    let (mut reader, mut hasher) = (file.open()?, XxHash3_64::new());
    while let piece @ [_, ..] = reader.fill_buf()? {
        let len = piece.len();
        hasher.write(piece);
        reader.consume(len);
    }
    Ok(hasher.finish())
}
