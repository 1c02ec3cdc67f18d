//! What a tool answers.

use serde_json::Value;

use crate::page::abridge;
use crate::{Error, Result};

/// No reply is longer, with its picture in base64. Pages keep the usual ones far shorter.
const MAX_LEN: usize = 1 << 20;

/// A tool's answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reply {
    /// Its JSON text.
    pub json: String,
    /// What it drew, if it was given no file to write.
    pub picture: Option<Picture>,
}

/// A picture for the client to look at.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Picture {
    /// `image/png` or `image/gif`.
    pub media_type: String,
    /// The file.
    pub bytes: Vec<u8>,
}

impl Picture {
    /// The size of the largest file that leaves room for the JSON.
    pub(crate) const MAX_LEN: usize = 640 << 10;
}

impl Reply {
    pub(crate) fn new(mut json: Value, picture: Option<Picture>) -> Result<Reply> {
        abridge(&mut json);
        let json = json.to_string();
        let len = json.len() + picture.as_ref().map_or(0, |own| own.bytes.len().div_ceil(3) * 4);
        if len > MAX_LEN { Err(Error::ReplyTooLarge(len)) } else { Ok(Reply { json, picture }) }
    }
}
