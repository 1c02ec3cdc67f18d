//! Reading one archive: its directory, its members, and the reports on it.

pub(crate) mod archive;
pub(crate) mod blocks;
mod chunk;
pub(crate) mod info;
mod member;
pub(crate) mod parallel;
mod parse;
pub(crate) mod reader;
pub(crate) mod refusal;
mod refusal_remedy;
mod stream;
pub(crate) mod verdict;
pub(crate) mod verify;
