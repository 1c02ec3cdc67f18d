//! What the rows of the main table work on. Each input is made when a row first asks for it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use hapi_archive::{Entry, Folder, GamePath};

use super::peer::{Job, Peer};
use super::stock::Stock;
use super::timing::{Bench, Output};
use super::{corpus, game, remove, rows};

/// The pile is this many copies of the corpus, each in this many archives.
const COPIES: usize = 5;
const ARCHIVES_PER_COPY: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// The corpus, as a folder.
    Corpus,
    /// The corpus, as one archive.
    Lz77,
    Zlib,
    /// The corpus in two parts: one loose file in `edit`, and the rest in `old.ufo`.
    Update,
    /// The same, packed with `--best`.
    UpdateBest,
    /// The corpus in two archives, `0.ufo` and `1.ufo`.
    Halves,
    /// The corpus, as an archive with no trailer.
    NoTrailer,
    /// A game folder that holds copies of the corpus.
    Pile,
    /// The files of the pile, loose.
    FlatPile,
    /// A game of real shape.
    Game,
    /// A folder with one copy of each terrain in the game, which it makes too.
    Maps,
}

pub struct Inputs<'a> {
    bench: &'a Bench,
    stock: &'a Stock,
    /// Where the real corpus is, if there is one.
    corpus: Option<&'a Path>,
    pack_lz77: &'a str,
    pack_zlib: &'a str,
}

impl<'a> Inputs<'a> {
    /// `packer` names the peer that packs what every tool then reads.
    pub fn new(
        bench: &'a Bench,
        stock: &'a Stock,
        corpus: Option<&'a Path>,
        peers: &'a [Peer],
        packer: Option<&str>,
    ) -> Result<Inputs<'a>> {
        let command = |job: Job, ours| match packer {
            None => Ok(ours),
            Some(name) => (peers.iter().find(|peer| peer.name == name && peer.job == job))
                .map(|peer| peer.template.as_str())
                .with_context(|| format!("{name} needs a command for both pack jobs")),
        };
        let pack_lz77 = command(Job::PackLz77, rows::PACK_LZ77)?;
        let pack_zlib = command(Job::PackZlib, rows::PACK_ZLIB)?;
        Ok(Inputs { bench, stock, corpus, pack_lz77, pack_zlib })
    }

    pub fn get(&self, input: Input) -> Result<PathBuf> {
        let is_archive = matches!(input, Input::Lz77 | Input::Zlib | Input::NoTrailer);
        let path = self.bench.path(&format!("{input:?}{}", if is_archive { ".ufo" } else { "" }));
        if !path.exists() {
            if !is_archive {
                fs::create_dir(&path)?;
            }
            // Later rows must not time an input that is only half made.
            self.make(input, &path).or_else(|error| remove(&path).and(Err(error)))?;
        }
        Ok(path)
    }

    fn make(&self, input: Input, target: &Path) -> Result<()> {
        const PACK: &str = "kbot hpi pack {input} -t {output}";
        let root = GamePath::default();
        let update = |pack: &str| {
            self.with_corpus(|files| {
                let (edit, old) = files.split_at_checked(1).context("the corpus is empty")?;
                corpus::copy_files(edit.iter().copied(), &root, &target.join("edit"))?;
                self.pack(pack, old, &root, target.join("old.ufo"))
            })
        };
        let whole =
            |pack: &str| self.with_corpus(|files| self.pack(pack, files, &root, target.into()));
        match input {
            Input::Corpus => match self.corpus {
                Some(source) => corpus::copy(source, target),
                None => corpus::generate(target),
            },
            Input::Lz77 => whole(self.pack_lz77),
            Input::Zlib => whole(self.pack_zlib),
            Input::NoTrailer => whole(&format!("{PACK} --no-trailer")),
            Input::Update => update(PACK),
            Input::UpdateBest => update(&format!("{PACK} --best")),
            Input::Halves => self.with_corpus(|files| {
                parts(files, 2).try_for_each(|(part, files)| {
                    self.pack(PACK, files, &root, target.join(format!("{part}.ufo")))
                })
            }),
            Input::Pile => self.for_each_copy(|files, folder| {
                parts(files, ARCHIVES_PER_COPY).try_for_each(|(part, files)| {
                    let archive = target.join(format!("{folder}-{part}.ufo"));
                    self.pack(self.pack_lz77, files, folder, archive)
                })
            }),
            Input::FlatPile => self.for_each_copy(|files, folder| {
                corpus::copy_files(files.iter().copied(), folder, target)
            }),
            Input::Game => {
                game::write(target, self.stock, game::FULL_SIZE)?;
                let check = self.bench.trial(rows::CHECK, target, PathBuf::new(), Output::Kept);
                check.ensure_success().context("the game has errors; see `cargo xtask bench-game`")
            }
            Input::Maps => {
                self.get(Input::Game)?;
                for (number, terrain) in self.stock.terrains.files().iter().enumerate() {
                    fs::write(target.join(game::map_name(number) + ".tnt"), terrain)?;
                }
                Ok(())
            }
        }
    }

    fn with_corpus(&self, work: impl Fn(&[Entry<'_>]) -> Result<()>) -> Result<()> {
        work(&Folder::open(self.get(Input::Corpus)?)?.tree().files().collect::<Vec<_>>())
    }

    fn for_each_copy(&self, work: impl Fn(&[Entry<'_>], &GamePath) -> Result<()>) -> Result<()> {
        self.with_corpus(|files| {
            (1..=COPIES).try_for_each(|copy| work(files, &GamePath::new(format!("copy{copy}"))))
        })
    }

    /// Has the command `pack` make an archive that holds `files` below `folder`.
    fn pack(
        &self,
        pack: &str,
        files: &[Entry<'_>],
        folder: &GamePath,
        archive: PathBuf,
    ) -> Result<()> {
        let loose = self.bench.path("loose");
        remove(&loose)?;
        corpus::copy_files(files.iter().copied(), folder, &loose)?;
        self.bench.trial(pack, &loose, archive, Output::Absent).run()?;
        remove(&loose)
    }
}

fn parts<T>(items: &[T], count: usize) -> impl Iterator<Item = (usize, &[T])> {
    items.chunks(items.len().div_ceil(count).max(1)).enumerate()
}
