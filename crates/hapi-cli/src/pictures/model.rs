//! `kbot 3do`: models.

use std::path::PathBuf;

use anyhow::Result;
use hapi_archive::Limits;
use hapi_defs::picture::{FileKind, ModelDescription};

use super::game::{self, Game, GameOptions};
use super::output::Output;
use crate::status::Status;
use crate::ui::{self, Cell, Format, Page, Table, count};

/// Deeper pieces are indented no further.
const DEEPEST_INDENT: usize = 16;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: GameOptions,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// List the pieces, and the textures with the file that supplies each
    #[command(after_help = "Example:\n  kbot 3do describe armcom -C C:\\Games\\TA")]
    Describe {
        /// A .3do file, or a path or bare name in the game
        file: PathBuf,
        #[command(flatten)]
        format: Format,
    },
    /// Write a textured picture as a PNG, by default under the name of the model
    #[command(after_help = "Example:\n  kbot 3do preview armcom -C C:\\Games\\TA -t commander.png")]
    Preview {
        /// A .3do file, or a path or bare name in the game
        file: PathBuf,
        /// The side of the picture
        #[arg(long, value_name = "PIXELS", default_value_t = 512, value_parser = clap::value_parser!(u32).range(1..=4096))]
        max_size: u32,
        /// Draw it as the game does: from above, facing north, at its true size
        #[arg(long, conflicts_with = "max_size")]
        overhead: bool,
        #[command(flatten)]
        output: Output,
    },
}

impl Args {
    pub fn run(self, limits: Limits) -> Result<Status> {
        let pictures = Game { options: self.options, limits }.pictures()?;
        let (Command::Describe { file, .. } | Command::Preview { file, .. }) = &self.command;
        let input = pictures.find(file, FileKind::Model)?;
        let (stem, model) = (input.stem(), pictures.model(input)?);
        let (description, has_game) = (model.describe(), game::is_mounted(&pictures));
        match self.command {
            Command::Describe { format, .. } => {
                format.print(&description, |page| print(page, &description, has_game))?
            }
            Command::Preview { max_size, overhead, output, .. } => {
                let image = if overhead { model.overhead()? } else { model.portrait(max_size)? };
                output.or_named(&stem, "png").write_image(&image)?;
                let missing = description.textures.iter().filter(|it| it.file.is_none()).count();
                if missing > 0 {
                    let why = if has_game {
                        "the game folder lacks"
                    } else {
                        "without a game folder (-C), it lacks"
                    };
                    ui::warning(format_args!(
                        "{why} {}, so those faces are plain",
                        count(missing, "texture")
                    ));
                }
            }
        }
        description.warnings.iter().for_each(ui::warning);
        Ok(Status::Success)
    }
}

fn print(page: &mut Page, model: &ModelDescription, has_game: bool) {
    let (pieces, textures) =
        (count(model.pieces.len(), "piece"), count(model.textures.len(), "texture"));
    let faces = count(model.pieces.iter().map(|piece| piece.faces).sum(), "face");
    page.styled(ui::STRONG, &model.file).line(format_args!(": {pieces}, {faces} and {textures}"));

    let mut table = Table::new(&["Piece", ">Vertices", ">Faces", ">X", ">Y", ">Z"]);
    for piece in &model.pieces {
        let name = "  ".repeat(piece.depth.min(DEEPEST_INDENT)) + &piece.name;
        let offset = piece.offset.map(|pixels| format!("{pixels:.2}").into());
        table.row(
            [name.into(), piece.vertices.into(), piece.faces.into()].into_iter().chain(offset),
        );
    }
    table.print(page);

    if model.textures.is_empty() {
        return;
    }
    page.heading("Textures");
    let mut table = Table::new(&["", "", ""]);
    for texture in &model.textures {
        let file = match &texture.file {
            Some(file) => file.into(),
            None => Cell::styled(ui::CAUTION, if has_game { "missing" } else { "" }),
        };
        table.row([
            (&texture.name).into(),
            file,
            Cell::styled(ui::FAINT, texture.source.as_deref().unwrap_or("")),
        ]);
    }
    table.print(page);
}
