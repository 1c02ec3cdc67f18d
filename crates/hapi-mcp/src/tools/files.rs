//! The files of a mounted game.

use std::io::{Read as _, Seek, SeekFrom};

use base64::prelude::{BASE64_STANDARD, Engine};
use hapi_archive::decode_text;
use hapi_vfs::Error::NotFound;
use hapi_vfs::report::{Hit, Which};
use hapi_vfs::{File, GamePath, Pattern};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Call, Tool};
use crate::page::Paging;
use crate::{Error, Result};

/// Finds files in the game by name, by glob, or by any part of their path, ignoring case.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Find {
    /// Such as `armcom.fbi`, `armcom`, `*.ota` or `features/**/*.tdf`.
    query: String,
}

impl Tool for Find {
    const NAME: &str = "vfs_find";
    const PAGING: Option<Paging> = Some(Paging::NARROW);

    fn run(self, call: &Call<'_>) -> Result<Value> {
        let pattern: Pattern = self.query.parse().map_err(Error::in_argument("query"))?;
        call.ask(|game| {
            // Whole matches come before paths that merely hold the query.
            let rank = |file: File<'_>| {
                let path = file.path();
                pattern.occurs_in(&path).then(|| (!pattern.matches(&path), path))
            };
            let mut hits: Vec<_> =
                game.vfs().files().filter_map(|file| Some((rank(file)?, file))).collect();
            hits.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
            let page = call.window.page(&hits, |&(_, file)| Hit::from(file));
            Ok(page.into_reply("hits", json!({"total": hits.len()})))
        })
    }
}

/// Lists a folder of the game: subfolders, then files with their sizes and sources.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct List {
    /// A folder in the game, such as `units`. Leave it out for the top.
    path: Option<String>,
}

impl Tool for List {
    const NAME: &str = "vfs_list";
    const PAGING: Option<Paging> = Some(Paging::WIDE);

    fn run(self, call: &Call<'_>) -> Result<Value> {
        let path = GamePath::new(self.path.unwrap_or_default());
        call.ask(|game| {
            let entries = game.vfs().read_dir(&path)?;
            let page = call.window.page(&entries, |entry| entry);
            Ok(page.into_reply("entries", json!({"path": path, "count": entries.len()})))
        })
    }
}

/// Shows every copy of a file in the game, the winner first, and why the others lose. It also names
/// copies in archives that the game does not mount. If there is none, the reply has `not_found`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Stat {
    /// A file in the game, such as `units/armcom.fbi`, or its bare name. If several files have that
    /// name, the others are listed as `alternatives`.
    path: String,
}

impl Tool for Stat {
    const NAME: &str = "vfs_stat";

    fn run(self, call: &Call<'_>) -> Result<Value> {
        let typed = GamePath::new(&self.path);
        call.ask(|game| {
            match Which::new(game.vfs(), &typed) {
                Err(NotFound(_)) => {}
                which => return Ok(json!(which?)),
            }
            let namesakes = game.vfs().namesakes(&typed).filter(|_| typed.names().count() == 1);
            let mut paths: Vec<GamePath> = namesakes.map(|file| file.path()).collect();
            paths.sort_unstable();
            let Some((first, others)) = paths.split_first() else {
                return Ok(json!({"virtual_path": typed, "not_found": true}));
            };
            let mut reply = json!(Which::new(game.vfs(), first)?);
            reply["alternatives"] = json!(others[..others.len().min(Paging::NARROW.usual)]);
            Ok(reply)
        })
    }
}

/// Reads the copy of a file that the game reads, a page at a time.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Read {
    /// A file in the game, such as `units/armcom.fbi`.
    path: String,
    /// Unless given, a page that holds a zero byte comes as base64, and any other as text.
    encoding: Option<Encoding>,
}

#[derive(Clone, Copy, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
enum Encoding {
    Text,
    Base64,
}

impl Tool for Read {
    const NAME: &str = "vfs_read";
    const PAGING: Option<Paging> = Some(Paging::BYTES);

    fn run(self, call: &Call<'_>) -> Result<Value> {
        call.ask(|game| {
            let file = game.vfs().file(&self.path)?;
            // The mount has no link that leads outside, but one may have been made since.
            file.entry().host_path().map(|path| call.server.sandbox.existing(path)).transpose()?;
            let offset = file.size().min(call.window.offset as u64);
            let (mut reader, mut bytes) = (file.open()?, Vec::new());
            reader.seek(SeekFrom::Start(offset))?;
            reader.take(call.window.limit as u64).read_to_end(&mut bytes)?;

            let likely = if bytes.contains(&0) { Encoding::Base64 } else { Encoding::Text };
            let encoding = self.encoding.unwrap_or(likely);
            let end = offset + bytes.len() as u64;
            let mut reply = json!(Hit::from(file));
            reply["encoding"] = json!(encoding);
            reply["content"] = match encoding {
                Encoding::Text => decode_text(&bytes).into(),
                Encoding::Base64 => BASE64_STANDARD.encode(&bytes).into(),
            };
            reply["returned"] = bytes.len().into();
            reply["next_offset"] = (end < file.size()).then_some(end).into();
            Ok(reply)
        })
    }
}
