//! The files of a mounted game.

use std::io::{Read as _, Seek, SeekFrom};

use base64::prelude::{BASE64_STANDARD, Engine};
use hapi_archive::decode_text;
use hapi_vfs::report::{Hit, Which};
use hapi_vfs::{File, GamePath, Pattern};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{GameName, Tool};
use crate::page::{Limit, Offset, Window};
use crate::{Error, Result, Server};

const DEFAULT_READ_LEN: u64 = 1 << 14;
const MAX_READ_LEN: u64 = 1 << 16;

/// Finds files in the game by name, by glob, or by any part of their path, ignoring case. It
/// returns 50 unless `limit` says otherwise.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Find {
    /// Such as `armcom.fbi`, `armcom`, `*.ota` or `features/**/*.tdf`.
    query: String,
    #[serde(default)]
    game_data: GameName,
    #[serde(default)]
    offset: Offset,
    #[serde(default)]
    limit: Limit,
}

impl Tool for Find {
    const NAME: &str = "vfs_find";

    fn run(self, server: &Server) -> Result<Value> {
        let pattern: Pattern = self.query.parse().map_err(Error::in_argument("query"))?;
        self.game_data.ask(server, |mount| {
            // Whole matches come before paths that merely hold the query.
            let rank = |file: File<'_>| {
                let path = file.path().into_lowercase();
                pattern.occurs_in(&path).then(|| (!pattern.matches(&path), path))
            };
            let mut hits: Vec<_> =
                mount.vfs().files().filter_map(|file| Some((rank(file)?, file))).collect();
            hits.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
            let window = Window::narrow(self.offset, self.limit);
            let page = window.page(&hits, |&(_, file)| Hit::from(file));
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
    #[serde(default)]
    game_data: GameName,
    #[serde(default)]
    offset: Offset,
    #[serde(default)]
    limit: Limit,
}

impl Tool for List {
    const NAME: &str = "vfs_list";

    fn run(self, server: &Server) -> Result<Value> {
        let path = GamePath::new(self.path.unwrap_or_default());
        self.game_data.ask(server, |mount| {
            let entries = mount.vfs().read_dir(&path)?;
            let page = Window::wide(self.offset, self.limit).page(&entries, |entry| entry);
            Ok(page.into_reply("entries", json!({"path": path, "count": entries.len()})))
        })
    }
}

/// Shows every copy of a file in the game, the winner first, and why the others lose. It also names
/// copies in archives that the game does not mount.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Stat {
    /// A file in the game, such as `units/armcom.fbi`.
    path: String,
    #[serde(default)]
    game_data: GameName,
}

impl Tool for Stat {
    const NAME: &str = "vfs_stat";

    fn run(self, server: &Server) -> Result<Value> {
        self.game_data.ask(server, |mount| Ok(json!(Which::new(mount.vfs(), &self.path)?)))
    }
}

/// Reads the copy of a file that the game reads, a page at a time.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Read {
    /// A file in the game, such as `units/armcom.fbi`.
    path: String,
    #[serde(default)]
    game_data: GameName,
    /// The byte to start at: the `next_offset` of the reply before.
    offset: Option<u64>,
    /// The most bytes to return: 16384 unless given, and up to 65536.
    limit: Option<u64>,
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

    fn run(self, server: &Server) -> Result<Value> {
        let limit = self.limit.filter(|&limit| limit > 0).unwrap_or(DEFAULT_READ_LEN);
        self.game_data.ask(server, |mount| {
            let file = mount.vfs().file(&self.path)?;
            // The mount has no link that leads outside, but one may have been made since.
            file.entry().host_path().map(|path| server.sandbox.existing(path)).transpose()?;
            let offset = self.offset.unwrap_or(0).min(file.size());
            let (mut reader, mut bytes) = (file.open()?, Vec::new());
            reader.seek(SeekFrom::Start(offset))?;
            reader.take(limit.min(MAX_READ_LEN)).read_to_end(&mut bytes)?;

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
