//! The rows of the main table.

use super::inputs::Input;
use super::peer::Job;

pub const CHECK: &str = "kbot mount check {input}";
pub const DEFS: &str = "kbot mount defs units -C {input}";
pub const NEEDS: &str = "kbot mount needs unit ARMU025 -C {input}";
pub const USED_BY: &str = "kbot mount used-by weapon DEMO_LASER -C {input}";
pub const PACK_LZ77: &str = "kbot hpi pack {input} -t {output} --no-share";
pub const PACK_ZLIB: &str = "kbot hpi pack {input} -t {output} --no-share --method zlib";

const PACK_BEST: &str = "kbot hpi pack {input} -t {output} --no-share --best";
const VERIFY: &str = "kbot hpi verify {input}";
const EXTRACT: &str = "kbot hpi extract {input} -t {output}";
const UPDATE: &str = "kbot hpi repack {input}/edit {input}/old.ufo -t {output}";
const MERGE: &str = "kbot hpi repack {input}/0.ufo {input}/1.ufo -t {output}";
const REPAIR: &str = "kbot hpi repack {input} -t {output}";
const IMAGE: &str = "kbot tnt image {input} -t {output}";
const IMAGE_IN_GAME: &str = "kbot tnt image maps/{name} -C {work}/Game -t {output}";
const PREVIEW: &str = "kbot tnt preview maps/{name} -C {work}/Game -t {output}";
const THUMBNAIL: &str = "kbot tnt preview maps/{name} -C {work}/Game -t {output} --max-size 1024";

/// What a command is measured against.
#[derive(Clone, Copy)]
pub enum Against {
    /// Every peer that has a command for the job.
    Peers(Job),
    /// Another of our commands, and its name.
    Own(&'static str, &'static str),
    /// `verify` of the input's archives.
    Verify,
    /// The same, and then a copy of the command's result.
    VerifyAndCopy,
}

/// What a command leaves behind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Makes {
    Nothing,
    /// An archive, or a folder, with the files of that input.
    Archive(Input),
    Folder(Input),
    /// A picture of each of the input's files.
    Pictures,
}

pub struct Row {
    pub name: &'static str,
    pub command: &'static str,
    pub input: Input,
    pub makes: Makes,
    pub against: Against,
}

#[rustfmt::skip]
pub const ROWS: [Row; 20] = {
    use Against::{Own, Peers, Verify, VerifyAndCopy};
    use Input::*;
    use Makes::{Archive, Folder, Nothing, Pictures};
    [
        row("`repack`, one file added",          UPDATE,    Update,     Archive(Corpus), VerifyAndCopy),
        row("`repack`, the same after `--best`", UPDATE,    UpdateBest, Archive(Corpus), VerifyAndCopy),
        row("`repack`, two archives merged",     MERGE,     Halves,     Archive(Corpus), VerifyAndCopy),
        row("`repack`, a trailer repaired",      REPAIR,    NoTrailer,  Archive(Corpus), VerifyAndCopy),
        row("`tnt image`",                       IMAGE,     Maps,       Pictures, Peers(Job::TntImage)),
        row("`tnt preview`",                     PREVIEW,   Maps,       Pictures, Own("`tnt image`", IMAGE_IN_GAME)),
        row("`tnt preview --max-size 1024`",     THUMBNAIL, Maps,       Pictures, Own("`tnt image`", IMAGE_IN_GAME)),
        row("`mount check`",                     CHECK,     Game,       Nothing, Verify),
        row("`mount needs`",                     NEEDS,     Game,       Nothing, Own("`check`", CHECK)),
        row("`mount used-by`",                   USED_BY,   Game,       Nothing, Own("`check`", CHECK)),
        row("`mount defs`",                      DEFS,      Game,       Nothing, Own("`check`", CHECK)),
        row("`pack`, LZ77",                      PACK_LZ77, Corpus,     Archive(Corpus), Peers(Job::PackLz77)),
        row("`pack --best`, LZ77",               PACK_BEST, Corpus,     Archive(Corpus), Peers(Job::PackLz77)),
        row("`pack`, zlib",                      PACK_ZLIB, Corpus,     Archive(Corpus), Peers(Job::PackZlib)),
        row("`verify`, LZ77",                    VERIFY,    Lz77,       Nothing, Peers(Job::Verify)),
        row("`verify`, zlib",                    VERIFY,    Zlib,       Nothing, Peers(Job::Verify)),
        row("`extract`, LZ77",                   EXTRACT,   Lz77,       Folder(Corpus), Peers(Job::Extract)),
        row("`extract`, zlib",                   EXTRACT,   Zlib,       Folder(Corpus), Peers(Job::Extract)),
        row("`mount flatten`",  "kbot mount flatten {input} {output}", Pile, Folder(FlatPile), Peers(Job::Flatten)),
        row("`mount archives`", "kbot mount archives {input}",         Pile, Nothing, Peers(Job::Archives)),
    ]
};

const fn row(
    name: &'static str,
    command: &'static str,
    input: Input,
    makes: Makes,
    against: Against,
) -> Row {
    Row { name, command, input, makes, against }
}
