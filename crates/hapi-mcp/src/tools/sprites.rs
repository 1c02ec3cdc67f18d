//! The sequences of a GAF file. Each reply also has its facts under the Go tool's keys.

use hapi_archive::{GamePath, Name};
use hapi_defs::picture::{AnimationFormat, FileKind, SequenceSummary};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::host::ClientPath;
use super::pictures::{AssetPath, Drawn};
use super::{Call, Tool, given, merged};
use crate::page::Paging;
use crate::{Error, Result};

/// Lists the sequences of a .gaf file of sprites, with their frames and how long they play.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct List {
    path: AssetPath,
}

impl Tool for List {
    const NAME: &str = "gaf_list";
    const PAGING: Option<Paging> = Some(Paging::WIDE);

    fn run(self, call: &Call<'_>) -> Result<Value> {
        self.path.ask(call, FileKind::Sprites, |game, input| {
            let list = game.pictures().sprites(input.clone())?.list()?;
            let describe = |own: &SequenceSummary| {
                merged(
                    json!(own),
                    json!({"index": own.number, "duration_seconds": own.duration_sec}),
                )
            };
            let reply = json!({"file": list.file, "total_sequences": list.sequences.len()});
            Ok(call.window.page(&list.sequences, describe).into_reply("sequences", reply))
        })
    }
}

/// Draws one sequence of a .gaf file as an animation, to look at or to keep as a file.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Export {
    path: AssetPath,
    /// Its number, from 0, or its name. Leave it out for the first.
    sequence: Option<Sequence>,
    /// `gif` or `png`. Unless given, it is `png` with no output or one named .png, and else `gif`.
    format: Option<String>,
    /// A .pal or .pcx file with the colours. Leave it out for the game's own.
    palette: Option<AssetPath>,
    /// The file to write, in a registered folder. Leave it out to be shown the picture.
    output: Option<ClientPath>,
    /// Replace the output if it exists with other contents.
    overwrite: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "sequence has to be a number from 0, or a name")]
#[schemars(inline)]
enum Sequence {
    Number(usize),
    Name(String),
}

impl Tool for Export {
    const NAME: &str = "gaf_export";
    const IS_READ_ONLY: bool = false;

    fn run(self, call: &Call<'_>) -> Result<Value> {
        let output = given(self.output);
        let is_png = |path: &ClientPath| GamePath::new(path).has_extension("png");
        let format = match given(self.format) {
            None if output.as_ref().is_none_or(is_png) => AnimationFormat::Png,
            None => AnimationFormat::Gif,
            Some(word) => [AnimationFormat::Gif, AnimationFormat::Png]
                .into_iter()
                .find(|format| Name(word.as_str()) == Name(format.extension()))
                .ok_or_else(|| Error::Arguments("format: expected gif or png".into()))?,
        };
        let sequence = match self.sequence {
            Some(Sequence::Number(number)) => number.to_string(),
            Some(Sequence::Name(name)) if !name.is_empty() => name,
            _ => "0".into(),
        };
        self.path.ask(call, FileKind::Sprites, |game, input| {
            let (pictures, extension, mut bytes) =
                (game.pictures(), format.extension(), Vec::new());
            let palette = given(self.palette)
                .map(|own| own.find(call, pictures, FileKind::Palette))
                .transpose()?;
            let recoloured =
                palette.as_ref().map(|own| pictures.with_palette_of(own)).transpose()?;
            let sprites = recoloured.as_ref().unwrap_or(pictures).sprites(input.clone())?;
            let summary = sprites.export(&sequence, format, &mut bytes)?;
            let mut reply =
                Drawn { input, extension, bytes }.deliver(call, output.as_ref(), self.overwrite)?;
            (reply["sequence"], reply["format"]) = (summary.number.into(), extension.into());
            reply["palette"] = palette.map(|own| own.to_string()).into();
            Ok(merged(reply, json!(summary)))
        })
    }
}
