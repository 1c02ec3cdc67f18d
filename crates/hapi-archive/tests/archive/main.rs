//! Reading, extracting and writing archives, through the public API.

mod chunks;
mod copying;
mod extract;
mod folder;
mod limits;
mod merge;
mod mutation;
mod names;
mod rewrite;
mod save;
mod sources;
mod streaming;
mod support;
mod v1;
mod v2;
mod verdict;
mod work_folder;
mod write;
