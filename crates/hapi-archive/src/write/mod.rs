//! The one way that archives get written.

mod chunk;
mod data;
mod directory;
mod imitation;
mod kept;
mod options;
mod output;
mod packing;
mod plan;
mod replacement;
mod report;
mod share;
mod sink;

use std::fmt;
use std::io::{Cursor, Seek, Write};
use std::path::Path;

use self::directory::Directory;
pub use self::options::{Dates, WriteOptions};
use self::output::Output;
pub use self::packing::{PackReport, PackTarget, Packing};
use self::plan::Plan;
pub use self::replacement::Tolerance;
pub use self::report::{Overridden, WriteReport, WriteWarning};
use self::sink::Placement;
use crate::host::save::Destination;
use crate::read::parallel::check_total;
use crate::tree::content::Content;
use crate::tree::name_tree::NodeId;
use crate::{
    Entry, Existing, Filter, GamePath, Method, PackFault, Progress, Refusal, Result, Trailer, Tree,
    Verdict, Version,
};

/// Builds an archive that the game accepts, from bytes, host folders and other archives.
///
/// Entries are stored in the order they were added. The same entries, options and dates give the
/// same bytes on any host and with any number of threads.
///
/// ```no_run
/// use hapi_archive::{Filter, Folder, WriteOptions, Writer};
///
/// let folder = Folder::open("mymod")?;
/// let mut writer = Writer::new();
/// writer.merge(&[folder.tree()], &Filter::default())?;
/// writer.add_bytes("docs/version.txt", b"1.0".to_vec())?;
/// let report = writer.save("mymod.ufo", &WriteOptions::default(), &())?;
/// println!("{}", report.game_mount);
/// # Ok::<(), hapi_archive::Error>(())
/// ```
pub struct Writer<'a> {
    plan: Plan<'a>,
}

impl<'a> Writer<'a> {
    /// A writer with no entries.
    pub fn new() -> Writer<'a> {
        Writer { plan: Plan::new() }
    }

    /// Adds a file that holds `bytes`. It fails if the path is taken or cannot be resolved.
    pub fn add_bytes(&mut self, path: impl AsRef<str>, bytes: impl Into<Vec<u8>>) -> Result<()> {
        self.plan.add(&GamePath::new(path), Content::of_bytes(bytes.into())?)
    }

    /// Adds a file of another archive or folder, which is read when the archive is written.
    pub fn add_file(&mut self, path: impl AsRef<str>, file: Entry<'a>) -> Result<()> {
        self.plan.add(&GamePath::new(path), Content::Entry(file))
    }

    /// Adds a folder. Only an empty one needs this.
    pub fn add_dir(&mut self, path: impl AsRef<str>) -> Result<()> {
        self.plan.add(&GamePath::new(path), Content::Folder)
    }

    /// Adds what `filter` takes of `trees`. The first tree to hold a path supplies its bytes.
    ///
    /// The archives' entries go in the order in which the game would list them. A host folder's
    /// file takes the place of the entry that it replaces, or else comes last. It fails if one
    /// tree has a file where another has a folder, or with the first [problem](crate::Folder::problems) of
    /// a host folder.
    pub fn merge(&mut self, trees: &[&'a Tree], filter: &Filter) -> Result<()> {
        self.plan.merge(trees, filter)
    }

    /// The paths of the files, in the order that `version` stores them.
    pub fn files(&self, version: Version) -> impl Iterator<Item = GamePath> {
        self.plan.files(NodeId::ROOT, version).into_iter().map(|id| self.plan.nodes.path(id))
    }

    /// Whether the game would find a file at `path` in the archive.
    fn has_file(&self, path: &GamePath) -> bool {
        self.plan.nodes.find(path).is_some_and(|id| self.plan.file(id).is_some())
    }

    /// Writes the archive to `sink` from its present position, on all cores.
    pub fn write(
        &self,
        sink: impl Write + Seek + Send,
        options: &WriteOptions,
        progress: &dyn Progress,
    ) -> Result<WriteReport> {
        options.validate()?;
        let directory = Directory::new(&self.plan, options)?;
        let files = &directory.files;
        if let Some(file) = files.iter().find(|file| file.size() > u32::MAX.into()) {
            return Err(file.blame(PackFault::TooLarge));
        }
        let uncompressed_size = check_total(files, &options.limits)?;
        let is_kept = kept::choose(files, options);
        let originals = if options.share {
            share::originals(files, &is_kept, progress)?
        } else {
            (0..files.len()).collect()
        };
        let is_original = |index: &usize| originals[*index] == *index;
        let distinct: Vec<usize> = (0..files.len()).filter(is_original).collect();

        let mut output = Output::new(sink, options.cipher_key());
        directory.write_placeholder(&mut output)?;
        let mut jobs: Vec<_> =
            distinct.iter().map(|&index| (files[index], is_kept[index])).collect();
        if options.method == Method::Stored {
            let plain = jobs.iter().filter(|(file, is_kept)| !(*is_kept && file.is_compressed()));
            output.end_after(plain.map(|(file, _)| file.size()).sum())?;
        }
        kept::check_large(&mut jobs, options, progress)?;
        let placed = data::write(&jobs, &mut output, options, progress)?;
        let place_of =
            |original: &usize| placed[distinct.partition_point(|index| index < original)];
        let placements: Vec<Placement> = originals.iter().map(place_of).collect();
        directory.write(&placements, &mut output)?;
        output.write_clear(&options.trailer_bytes()?)?;
        let file_size = output.position().into();
        output.finish()?;

        Ok(WriteReport {
            files: placements.len(),
            stored_files: placements
                .iter()
                .filter(|placement| placement.method == Method::Stored)
                .count(),
            shared_files: placements.len() - distinct.len(),
            copied_files: placements.iter().filter(|placement| placement.is_copy).count(),
            uncompressed_size,
            file_size,
            game_mount: verdict(options),
            warnings: self.plan.warnings(options.version),
            overridden: self.plan.overridden(),
        })
    }

    /// The archive's bytes.
    pub fn to_vec(&self, options: &WriteOptions) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.write(Cursor::new(&mut bytes), options, &())?;
        Ok(bytes)
    }

    /// Writes the archive to `path`, replacing any file there in one step, so that after a failure
    /// or a kill the old one is intact. `path` may be an input opened with the default access.
    ///
    /// It fails if another program changes the file meanwhile. To also refuse a replacement that
    /// would lose files, use a [`Packing`].
    pub fn save(
        &self,
        path: impl AsRef<Path>,
        options: &WriteOptions,
        progress: &dyn Progress,
    ) -> Result<WriteReport> {
        self.save_to(&Destination::new(path.as_ref(), Existing::Replace)?, options, progress)
    }

    /// Like [`save`](Self::save), but fails if anything is at `path`.
    pub fn save_new(
        &self,
        path: impl AsRef<Path>,
        options: &WriteOptions,
        progress: &dyn Progress,
    ) -> Result<WriteReport> {
        self.save_to(&Destination::new(path.as_ref(), Existing::Keep)?, options, progress)
    }

    fn save_to(
        &self,
        destination: &Destination,
        options: &WriteOptions,
        progress: &dyn Progress,
    ) -> Result<WriteReport> {
        let path = destination.path();
        let mut report = destination.save(|file| self.write(file, options, progress))?;
        report.game_mount.file = Some(path.to_owned());
        report
            .warnings
            .extend(WriteWarning::about_name(&GamePath::from_file_name(path), options.version));
        Ok(report)
    }
}

fn verdict(options: &WriteOptions) -> Verdict {
    let game = options.version.game();
    let trailer = if options.trailer.is_some() { Trailer::Present } else { Trailer::Absent };
    Verdict {
        game,
        refusal: Refusal::of_archive(options.version, trailer, game),
        is_signed: false,
        file: None,
    }
}

impl Default for Writer<'_> {
    fn default() -> Self {
        Writer::new()
    }
}

impl fmt::Debug for Writer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.plan.nodes.ids().map(|id| self.plan.nodes.path(id))).finish()
    }
}
