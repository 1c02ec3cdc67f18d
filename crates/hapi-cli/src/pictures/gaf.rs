//! `kbot gaf`: sprites and animations.

use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use hapi_archive::{ExtractOptions, GamePath, Limits};
use hapi_defs::picture::{AnimationFormat, FileKind, Input, MAX_FILE_SIZE, Pictures, SequenceList};

use super::game::{Game, GameOptions};
use super::output::Output;
use crate::hpi::names_a_file;
use crate::status::{Status, UsageError};
use crate::ui::{self, Format, Job, Page, Table, count};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: GameOptions,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// List the sequences, with their frames and durations
    #[command(
        after_help = "Examples:\n  kbot gaf list trees.gaf\n  kbot gaf list fx -C C:\\Games\\TA"
    )]
    List {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        format: Format,
    },
    /// Write one sequence as an animated PNG or GIF, by default under the name of the GAF
    #[command(
        after_help = "Example:\n  kbot gaf export fx -C C:\\Games\\TA --sequence explode2 -t boom.gif"
    )]
    Export {
        #[command(flatten)]
        source: Source,
        /// The sequence's number, from 0, or its name
        #[arg(long, value_name = "N|NAME", default_value = "0")]
        sequence: String,
        /// The kind of file [default: gif for a target that ends in .gif, or else png]
        #[arg(long, ignore_case = true)]
        format: Option<FormatName>,
        #[command(flatten)]
        output: Output,
    },
    /// Write a folder for each sequence, with its frames, its animation and a table of both
    #[command(after_help = "Example:\n  kbot gaf dump trees.gaf -t trees")]
    Dump {
        #[command(flatten)]
        source: Source,
        /// The folder to write in [default: the name of the GAF]
        #[arg(short, long, value_name = "DIR")]
        target: Option<PathBuf>,
        /// Replace files that exist with other contents
        #[arg(short, long)]
        force: bool,
        #[command(flatten)]
        format: Format,
    },
}

#[derive(Debug, clap::Args)]
struct Source {
    /// A .gaf file, a path or bare name in the game, or - for stdin
    #[arg(required_unless_present = "stream")]
    file: Option<PathBuf>,
    /// Read the GAF from stdin
    #[arg(long, conflicts_with = "file")]
    stream: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum FormatName {
    #[value(alias = "apng")]
    Png,
    Gif,
}

impl Args {
    pub fn run(self, limits: Limits) -> Result<Status> {
        let game = Game { options: self.options, limits };
        match self.command {
            Command::List { source, format } => {
                let pictures = game.pictures_to_find(source.path().unwrap_or(Path::new("")))?;
                let list = pictures.sprites(source.find(&pictures)?)?.list()?;
                format.print(&list, |page| print(page, &list))?;
                let damage =
                    || list.sequences.iter().filter_map(|sequence| sequence.damage.as_ref());
                damage().for_each(|damage| ui::error(format_args!("{}: {damage}", list.file)));
                Ok(Status::failure_if(damage().next().is_some()))
            }
            Command::Export { source, sequence, format, output } => {
                let is_gif = |target: &Path| GamePath::from_file_name(target).has_extension("gif");
                let format = match format {
                    Some(FormatName::Gif) => AnimationFormat::Gif,
                    None if output.target.as_deref().is_some_and(is_gif) => AnimationFormat::Gif,
                    _ => AnimationFormat::Png,
                };
                let pictures = game.pictures()?;
                let input = source.find(&pictures)?;
                let output = output.or_named(&input.stem(), format.extension());
                let sprites = pictures.sprites(input)?;
                output.write(
                    |out| sprites.export(&sequence, format, out),
                    |it| {
                        format!(
                            "sequence {} ({}), {}",
                            it.number,
                            it.name,
                            count(it.frames, "frame")
                        )
                    },
                )?;
                Ok(Status::Success)
            }
            Command::Dump { source, target, force, format } => {
                let pictures = game.pictures()?;
                let input = source.find(&pictures)?;
                let target = target.unwrap_or_else(|| input.stem().into());
                let options =
                    ExtractOptions { overwrite: force, limits, ..ExtractOptions::default() };
                let report = pictures.sprites(input)?.dump()?.run(
                    &target,
                    &options,
                    &Job::new("Writing"),
                )?;
                Ok(ui::report_extraction(&report, &target, false, format)?)
            }
        }
    }
}

impl Source {
    fn path(&self) -> Option<&Path> {
        self.file.as_deref().filter(|path| names_a_file(path))
    }

    fn find<'a>(&self, pictures: &'a Pictures) -> Result<Input<'a>> {
        if let Some(path) = self.path() {
            return Ok(pictures.find(path, FileKind::Sprites)?);
        }
        ensure!(!io::stdin().is_terminal(), UsageError::new("name a GAF file, or pipe one in"));
        let mut bytes = Vec::new();
        // One byte past the limit is enough for the file to be refused.
        io::stdin().take(MAX_FILE_SIZE + 1).read_to_end(&mut bytes).context("stdin")?;
        Ok(Input::Bytes("stdin".into(), bytes.into()))
    }
}

fn print(page: &mut Page, list: &SequenceList) {
    page.styled(ui::STRONG, &list.file)
        .line(format_args!(": {}", count(list.sequences.len(), "sequence")));
    if list.sequences.is_empty() {
        return;
    }
    let mut table = Table::new(&[">#", "Name", ">Frames", "Loops", ">Ticks", ">Seconds"]);
    for sequence in &list.sequences {
        table.row([
            sequence.number.into(),
            (&sequence.name).into(),
            sequence.frames.into(),
            if sequence.loops { "yes" } else { "no" }.into(),
            sequence.duration_ticks.into(),
            format!("{:.2}", sequence.duration_sec).into(),
        ]);
    }
    table.print(page);
}
