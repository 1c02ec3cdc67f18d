//! What the tools for sprites and maps share: finding a file to draw, and handing over the picture.

use std::path::Path;
use std::sync::Arc;

use hapi_context::Snapshot;
use hapi_defs::picture::{FileKind, Input, Pictures};
use hapi_vfs::Vfs;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::call::note_withheld;
use super::host::{ClientPath, is_not_found};
use super::{Call, merged};
use crate::game::Mount;
use crate::{Error, Picture, Result};

/// A path or a bare name in the game, with or without its extension, or a file on disk.
#[derive(Deserialize, JsonSchema)]
#[schemars(inline)]
pub(super) struct AssetPath(ClientPath);

impl AsRef<str> for AssetPath {
    fn as_ref(&self) -> &str {
        self.0.as_ref()
    }
}

impl AssetPath {
    /// What `answer` makes of the file, with its `path` and `source`. A file on disk needs no game.
    pub(super) fn ask(
        &self,
        call: &Call<'_>,
        kind: FileKind,
        answer: impl FnOnce(&Snapshot, &Input<'_>) -> Result<Value>,
    ) -> Result<Value> {
        let has_no_default = call.game_name.is_none() && call.game().is_err();
        let mount = if has_no_default && (call.server.games.is_empty() || !self.0.is_relative()) {
            Arc::new(Mount::new(Vfs::in_memory().mount()?, Vec::new()))
        } else {
            call.mount()?
        };
        let input = self.find(call, mount.snapshot.pictures(), kind)?;
        let source = match &input {
            Input::Game(file) => file.source().origin().source,
            _ => "disk".into(),
        };
        let place = json!({"path": input.to_string(), "source": source});
        Ok(note_withheld(&mount.withheld, merged(answer(&mount.snapshot, &input)?, place)))
    }

    /// The game's file of this name, or else the one on disk, if all that is read with it may be.
    pub(super) fn find<'a>(
        &self,
        call: &Call<'_>,
        pictures: &'a Pictures,
        kind: FileKind,
    ) -> Result<Input<'a>> {
        let in_game = self.0.is_relative().then(|| pictures.find_in_game(self.as_ref(), kind));
        let input = match (in_game, self.0.existing(call)) {
            (Some(Ok(input)), _) => input,
            (Some(Err(error)), Err(on_disk)) if is_not_found(&on_disk) => return Err(error.into()),
            (_, real_path) => pictures.find(&real_path?, kind)?,
        };
        for file in pictures.companions(&input, kind).iter().chain([&input]) {
            host_path(file).map(|path| call.server.sandbox.existing(path)).transpose()?;
        }
        Ok(input)
    }
}

fn host_path<'a>(input: &'a Input<'_>) -> Option<&'a Path> {
    match input {
        Input::Host(path) => Some(path),
        Input::Game(file) => file.entry().host_path(),
        Input::Bytes(..) => None,
    }
}

/// A picture as a file, and what it was drawn from.
pub(super) struct Drawn<'a> {
    pub(super) input: &'a Input<'a>,
    pub(super) extension: &'static str,
    pub(super) bytes: Vec<u8>,
}

impl Drawn<'_> {
    /// Writes it to `output` or, with none, shows it to the client. It gives the keys that say so.
    pub(super) fn deliver(
        self,
        call: &Call<'_>,
        output: Option<&ClientPath>,
        overwrite: Option<bool>,
    ) -> Result<Value> {
        let Drawn { input, extension, bytes } = self;
        match output {
            Some(output) => output
                .write(call, overwrite, host_path(input), |plan, at| plan.add_bytes(at, bytes)),
            None if bytes.len() > Picture::MAX_LEN => Err(Error::PictureTooLarge(bytes.len())),
            None => {
                call.picture.set(Some(Picture { media_type: format!("image/{extension}"), bytes }));
                Ok(json!({"output": null}))
            }
        }
    }
}
