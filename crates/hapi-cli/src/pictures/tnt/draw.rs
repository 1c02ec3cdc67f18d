use std::num::NonZeroU32;

use anyhow::{Context, Result, bail};
use hapi_defs::picture::{Preview, PreviewOptions, Rect, View};

use super::{Source, warn_of_ota};
use crate::pictures::game::{self, Game};
use crate::pictures::output::{Output, pixels};
use crate::ui::{self, count, number};

/// How many kinds of outlined feature are named.
const KINDS_NAMED: usize = 8;

/// Write the bare terrain as a PNG, margins included
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  kbot tnt image isle.tnt -t isle.png")]
pub struct ImageArgs {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    frame: Frame,
    #[command(flatten)]
    output: Output,
}

/// Write the map as a PNG, with its features as the game draws them and its starts numbered
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Example:
  kbot tnt preview \"Great Divide\" -C C:\\Games\\TA --max-size 1024 -t divide.png")]
pub struct PreviewArgs {
    #[command(flatten)]
    source: Source,
    /// The schema whose starts and features are shown [default: the one for most players]
    #[arg(long, value_name = "N")]
    schema: Option<usize>,
    /// Leave the starts unmarked
    #[arg(long)]
    no_start_markers: bool,
    #[command(flatten)]
    frame: Frame,
    #[command(flatten)]
    output: Output,
}

#[derive(Debug, clap::Args)]
struct Frame {
    /// Reduce the picture until its longer side is no longer than this
    #[arg(long, value_name = "PIXELS")]
    max_size: Option<NonZeroU32>,
    /// Draw only this part, in pixels of the full-size map
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse_crop)]
    crop: Option<Rect>,
}

impl Frame {
    fn view(&self) -> View {
        View { crop: self.crop, max_size: self.max_size }
    }
}

fn parse_crop(text: &str) -> Result<Rect> {
    const FORM: &str =
        "expected four whole numbers, as in 0,0,640,480, with a width and a height above 0";
    let numbers: Option<Vec<u32>> =
        text.split(',').map(|number| number.trim().parse().ok()).collect();
    let [x, y, width @ (1..), height @ (1..)] = numbers.context(FORM)?[..] else { bail!(FORM) };
    Ok(Rect { x: x.try_into()?, y: y.try_into()?, width, height })
}

impl ImageArgs {
    pub fn run(self, game: &Game) -> Result<()> {
        let pictures = game.pictures()?;
        let map = self.source.map(&pictures)?;
        self.output.write(|out| map.image(self.frame.view(), out), |&size| pixels(size)).map(drop)
    }
}

impl PreviewArgs {
    pub fn run(self, game: &Game) -> Result<()> {
        let pictures = game.pictures()?;
        let map = self.source.map(&pictures)?;
        let options = PreviewOptions {
            view: self.frame.view(),
            schema: self.schema,
            hide_starts: self.no_start_markers,
        };
        let preview = self.output.write(|out| map.preview_alone(&options, out, &()), summary)?;
        warn_of_ota(preview.ota_fault.as_deref());
        warn_of_outlines(&preview, game::is_mounted(&pictures));
        Ok(())
    }
}

fn summary(preview: &Preview) -> String {
    let (features, starts) = (count(preview.drawn, "feature"), count(preview.starts, "start"));
    let schema = preview.schema.map(|number| format!(" of schema {number}")).unwrap_or_default();
    format!(
        "{}; the map has {features} with art, and {starts}{schema}",
        pixels((preview.width, preview.height))
    )
}

fn warn_of_outlines(preview: &Preview, has_game: bool) {
    let total = preview.outlined.iter().map(|feature| feature.count).sum();
    if total == 0 {
        return;
    }
    let named = preview
        .outlined
        .iter()
        .take(KINDS_NAMED)
        .map(|it| format!("{} ({})", it.name, number(it.count)));
    let rest = preview.outlined.len().saturating_sub(KINDS_NAMED);
    let kinds: Vec<String> =
        named.chain((rest > 0).then(|| format!("and {}", count(rest, "other kind")))).collect();
    let why = if has_game {
        "the game folder has no art for"
    } else {
        "without a game folder (-C), there is no art for"
    };
    ui::warning(format_args!(
        "{why} {}, shown as outlines: {}",
        count(total, "feature"),
        kinds.join(", ")
    ));
}
