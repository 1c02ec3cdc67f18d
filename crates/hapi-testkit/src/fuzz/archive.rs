use std::io::{self, Read, Seek, SeekFrom};

use hapi_archive::{Archive, Damage, Entry, Error, ErrorKind, Filter, Game, Limit, Limits};

use super::mutate::fix_checksums;
use super::{Outcomes, codec};
use crate::raw;

/// A version 1 archive, given in the clear whatever its key. Every member is read.
pub fn v1(input: &[u8]) -> Outcomes {
    read_as(0x0001_0000, input)
}

/// A version 2 archive. Every member is read.
pub fn v2(input: &[u8]) -> Outcomes {
    read_as(0x0002_0000, input)
}

fn read_as(version: u32, input: &[u8]) -> Outcomes {
    let rest = input.get(8..).unwrap_or_default();
    match open_damaged([b"HAPI", &version.to_le_bytes(), rest].concat()) {
        Ok(archive) => assert_reads_agree(&archive),
        Err(error) => [outcome(&error)].into(),
    }
}

/// Opens an archive that is given in the clear, after mending its checksums and applying its key.
pub fn open_damaged(mut bytes: Vec<u8>) -> Result<Archive, Error> {
    fix_checksums(&mut bytes);
    if let [_, _, _, _, 0, 0, 1, 0, _, _, _, _, key, ..] = bytes[..] {
        raw::cipher(&mut bytes, key);
    }
    Archive::from_bytes(bytes)
}

/// Asserts that every way of reading a member gives the same answer.
fn assert_reads_agree(archive: &Archive) -> Outcomes {
    assert_eq!(archive.listing(&Filter::default()).total, archive.info().total_files);
    _ = [Game::TotalAnnihilation, Game::Kingdoms].map(|game| archive.verdict(game));
    let files: Vec<_> = archive.tree().files().collect();
    // Entries can share their data, so a few kilobytes can rightly take minutes to decode.
    let limits = Limits::default().with(Limit::TotalSize, 16 << 20);
    let Ok(found) = hapi_archive::verify(&files, &limits, &()) else { return ["limit"].into() };

    let mut damaged = found.damaged.iter().peekable();
    let check = |&file: &Entry<'_>| {
        let damage = damaged.next_if(|(damaged, _)| *damaged == file);
        let outcome = damage.map_or("sound", |(_, error)| outcome(error));
        assert_member_reads_agree(file, outcome == "sound");
        assert_eq!(archive.tree().get(file.path()) == Some(file), file.is_visible(), "{file:?}");
        outcome
    };
    files.iter().map(check).collect()
}

fn assert_member_reads_agree(file: Entry<'_>, is_readable: bool) {
    let read_from = |position| -> io::Result<Vec<u8>> {
        let (mut reader, mut bytes) = (file.open()?, Vec::new());
        reader.seek(SeekFrom::Start(position))?;
        reader.read_to_end(&mut bytes).map(|_| bytes)
    };
    let whole = file.read().ok();
    assert_eq!(whole.as_ref().map(|bytes| bytes.len() as u64), is_readable.then_some(file.size()));
    assert!(read_from(0).ok() == whole, "streaming {file:?}");
    if let Some(bytes) = whole {
        let middle = bytes.len() / 2;
        assert!(read_from(middle as u64).ok().as_deref() == Some(&bytes[middle..]), "{file:?}");
    }
}

fn outcome(error: &Error) -> &'static str {
    match error.kind() {
        ErrorKind::BadDirectory(_) => "directory",
        ErrorKind::Damaged(Damage::FileChecksum { .. }) => "file checksum",
        ErrorKind::Damaged(Damage::Chunk { cause, .. }) => codec::outcome(cause),
        _ => "other",
    }
}
