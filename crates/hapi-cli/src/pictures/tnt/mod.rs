//! `kbot tnt`: maps.

mod describe;
mod draw;
mod lint;

use std::path::PathBuf;

use anyhow::Result;
use hapi_archive::Limits;
use hapi_defs::picture::{FileKind, Map, Pictures};

use super::game::{Game, GameOptions};
use super::output::Output;
use crate::status::Status;
use crate::ui::{self, Format};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: GameOptions,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// Show a map's size, heights, players and commonest features
    #[command(after_help = "Example:\n  kbot tnt describe \"Great Divide\" -C C:\\Games\\TA")]
    Describe {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        format: Format,
    },
    /// Print each feature of the terrain, with its cell and pixel, as JSON
    #[command(after_help = "Example:\n  kbot tnt features isle.tnt > features.json")]
    Features {
        #[command(flatten)]
        source: Source,
        /// Print JSON, as it does anyway
        #[arg(long = "json")]
        _json: bool,
    },
    Image(draw::ImageArgs),
    Preview(draw::PreviewArgs),
    /// Write the heights as a PNG, with one grey pixel for each cell
    #[command(after_help = "Example:\n  kbot tnt heightmap isle.tnt --normalize -t heights.png")]
    Heightmap {
        #[command(flatten)]
        source: Source,
        /// Stretch the heights from black to white
        #[arg(long)]
        normalize: bool,
        #[command(flatten)]
        output: Output,
    },
    /// Write the minimap as a PNG
    #[command(
        after_help = "Example:\n  kbot tnt minimap \"Great Divide\" -C C:\\Games\\TA -t mini.png"
    )]
    Minimap {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        output: Output,
    },
    Lint(lint::Args),
}

#[derive(Debug, clap::Args)]
struct Source {
    /// A .tnt file, or a path or bare name in the game
    file: PathBuf,
}

impl Source {
    fn map<'a>(&self, pictures: &'a Pictures) -> Result<Map<'a>> {
        Ok(pictures.map(pictures.find(&self.file, FileKind::Map)?))
    }
}

impl Args {
    pub fn run(self, limits: Limits) -> Result<Status> {
        let game = Game { options: self.options, limits };
        match self.command {
            Command::Describe { source, format } => {
                let map = source.map(&game.pictures_to_find(&source.file)?)?.describe()?;
                format.print(&map, |page| describe::print(page, &map))?;
                warn_of_ota(map.ota_fault.as_deref());
            }
            Command::Features { source, .. } => {
                ui::print_json(&source.map(&game.pictures_to_find(&source.file)?)?.placements()?)?;
            }
            Command::Image(args) => args.run(&game)?,
            Command::Preview(args) => args.run(&game)?,
            Command::Heightmap { source, normalize, output } => {
                let pictures = game.pictures_to_find(&source.file)?;
                output.write_image(&source.map(&pictures)?.heightmap(normalize)?)?;
            }
            Command::Minimap { source, output } => {
                output.write_image(&source.map(&game.pictures()?)?.minimap()?)?
            }
            Command::Lint(args) => return args.run(&game),
        }
        Ok(Status::Success)
    }
}

fn warn_of_ota(fault: Option<&str>) {
    fault
        .iter()
        .for_each(|fault| ui::warning(format_args!("the game cannot use the map's .ota: {fault}")));
}
