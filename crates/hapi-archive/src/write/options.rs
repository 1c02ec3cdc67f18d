use std::borrow::Cow;
use std::time::SystemTime;

use hapi_codec::{Effort, Key};

use crate::path::encode_text;
use crate::{Entry, Limits, Method, PackFault, Result, Trailer, Version};

/// How a [`Writer`](crate::Writer) stores its files. The default is what Cavedog's packer does.
///
/// A member of another archive is checked and then copied as it is stored, unless the version, the
/// method, an effort other than the default, or unscrambled chunks ask for something else.
#[derive(Clone, Debug)]
pub struct WriteOptions {
    /// The format.
    pub version: Version,
    /// The method for files that it shrinks. The others are stored.
    pub method: Method,
    /// Whether members of other archives keep their own methods, so that `method` applies only to
    /// the files that are compressed afresh.
    pub keep_methods: bool,
    /// How hard to compress.
    pub effort: Effort,
    /// The cipher's key, in version 1. `0xFF` is refused: the game and other tools disagree on it.
    pub key: Key,
    /// Whether chunk payloads are scrambled.
    pub scramble: bool,
    /// The text at the end, which has to end with a line that the game accepts. With `None` the
    /// game ignores the archive.
    pub trailer: Option<String>,
    /// Whether identical files share their data. Copied members share only what they did before.
    pub share: bool,
    /// Where version 2 dates come from.
    pub dates: Dates,
    /// Only [`Limit::TotalSize`](crate::Limit) applies.
    pub limits: Limits,
}

/// The dates of a version 2 archive, which decide whose copy of a file Kingdoms loads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dates {
    /// A version 2 member keeps its date. Any other file gets the modification time of the host
    /// file that holds it or, if it is in memory, the present time.
    #[default]
    FromSource,
    /// A version 2 member keeps its date, and any other file gets this one.
    Fill(SystemTime),
    /// Every file gets this date.
    Fixed(SystemTime),
}

impl WriteOptions {
    /// The usual options for `version`: LZ77 for version 1, zlib for version 2.
    pub fn new(version: Version) -> WriteOptions {
        WriteOptions {
            version,
            method: if version == Version::V1 { Method::Lz77 } else { Method::Zlib },
            keep_methods: false,
            effort: Effort::Default,
            key: Key::RETAIL,
            scramble: true,
            trailer: Some(Trailer::RETAIL.to_owned()),
            share: true,
            dates: Dates::FromSource,
            limits: Limits::default(),
        }
    }

    /// Fails with [`PackFault::InvalidOption`] for a key or trailer that the game would misread.
    pub fn validate(&self) -> Result<()> {
        if self.key == Key(0xFF) {
            let cause =
                "key 0xFF means no cipher to the game, but a cipher to other tools; use 0 for none";
            return Err(PackFault::InvalidOption(cause).into());
        }
        self.trailer_bytes().map(drop)
    }

    pub(super) fn trailer_bytes(&self) -> Result<Cow<'_, [u8]>> {
        let Some(text) = &self.trailer else { return Ok(Cow::default()) };
        let cause = "the trailer must be Windows-1252 text that ends with \"Copyright YYYY Cavedog Entertainment\"";
        Ok(encode_text(text)
            .filter(|bytes| Trailer::ends(bytes))
            .ok_or(PackFault::InvalidOption(cause))?)
    }

    /// The key in force: version 2 has no cipher.
    pub(super) fn cipher_key(&self) -> Key {
        if self.version == Version::V1 { self.key } else { Key::NONE }
    }
}

impl Default for WriteOptions {
    fn default() -> WriteOptions {
        WriteOptions::new(Version::V1)
    }
}

impl Dates {
    /// The Unix time to store for `file`.
    pub(super) fn of(self, file: Entry<'_>) -> u32 {
        let date = match (self, file.details()) {
            (Dates::FromSource | Dates::Fill(_), Some(details)) => return details.date,
            (Dates::Fixed(date) | Dates::Fill(date), _) => date,
            (Dates::FromSource, None) => file
                .host_file()
                .and_then(|host| host.stamp.modified)
                .unwrap_or_else(SystemTime::now),
        };
        let seconds = date.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs();
        u32::try_from(seconds).unwrap_or(u32::MAX)
    }
}
