//! Members that go from one archive into another as they are stored.

use hapi_archive::{
    Archive, Effort, ErrorKind, Filter, Key, Method, Version, WriteOptions, WriteReport, Writer,
};
use hapi_testkit::raw::{Body, Chunk, Item};
use hapi_testkit::{Random, pack};

use crate::support::{CHUNK, VERSIONS, assert_fails, open, options, v1, verify_all};

fn rewrite(archive: &Archive, options: &WriteOptions) -> (WriteReport, Archive) {
    let (mut writer, mut bytes) = (Writer::new(), Vec::new());
    writer.merge(&[archive.tree()], &Filter::default()).unwrap();
    let report = writer.write(std::io::Cursor::new(&mut bytes), options, &()).unwrap();
    let new = open(bytes);
    for (old, new) in archive.tree().files().zip(new.tree().files()) {
        assert!(old.has_same_bytes(&new).unwrap());
    }
    (report, new)
}

/// Small, of several chunks, too large to be copied in memory, shared, and two that do not shrink.
fn files() -> Vec<(&'static str, Vec<u8>)> {
    let text = |len| Random(1).compressible(len);
    let noise = |len| Random(2).noise(len);
    let compressible = [("a", 900), ("b", 3 * CHUNK), ("c", 17 * CHUNK), ("d", 900)];
    let mut files = compressible.map(|(name, len)| (name, text(len))).to_vec();
    files.extend([("e", noise(100)), ("f", noise(17 * CHUNK))]);
    files
}

#[test]
fn untouched_members_keep_their_size_and_method_under_a_new_key() {
    for version in VERSIONS {
        let packed =
            WriteOptions { method: Method::Zlib, effort: Effort::Level(7), ..options(version) };
        let old = open(pack(&files(), &packed));
        let (key, method) = (Key(7), Method::Lz77);
        let (report, new) =
            rewrite(&old, &WriteOptions { key, method, keep_methods: true, ..options(version) });
        assert_eq!((report.copied_files, report.shared_files, report.stored_files), (6, 1, 2));
        assert_eq!((new.file_size(), new.method()), (old.file_size(), Method::Zlib));
    }
}

#[test]
fn another_method_effort_scrambling_or_version_compresses_afresh() {
    let usual = options(Version::V1);
    let old = open(pack(&files()[..2], &usual));
    assert_eq!(rewrite(&old, &usual).0.copied_files, 2);
    for options in [
        WriteOptions { method: Method::Zlib, ..usual.clone() },
        WriteOptions { effort: Effort::Level(9), ..usual.clone() },
        WriteOptions { scramble: false, ..usual.clone() },
        WriteOptions { version: Version::V2, keep_methods: true, ..usual.clone() },
    ] {
        assert_eq!(rewrite(&old, &options).0.copied_files, 0, "{options:?}");
    }
}

/// A member of `chunks` chunks of zeros, whose zlib streams have been through `spoil`.
fn spoiled(chunks: usize, spoil: impl Fn(&mut Vec<u8>)) -> Archive {
    let mut bytes = Vec::new();
    let codec = hapi_codec::Codec::Zlib;
    hapi_codec::Encoder::default().encode(&[0; CHUNK], codec, Effort::Default, false, &mut bytes);
    let mut chunk = Chunk { payload: bytes.split_off(19), ..Chunk::zlib([0; CHUNK]) };
    spoil(&mut chunk.payload);
    v1([Item::new("a", vec![0; chunks * CHUNK], Body::Chunks(vec![chunk.bytes(); chunks]))])
}

#[test]
fn a_zlib_flaw_is_mended_and_damage_is_never_copied() {
    let keeping = WriteOptions { keep_methods: true, ..options(Version::V1) };
    for chunks in [1, 17] {
        assert_eq!(rewrite(&spoiled(chunks, |_| {}), &keeping).0.copied_files, 1);
        let (report, new) = rewrite(&spoiled(chunks, |stream| stream.push(0)), &keeping);
        assert_eq!((report.copied_files, verify_all(&new).unwrap().quirks.len()), (0, 0));

        let (damaged, mut writer) = (spoiled(chunks, |stream| stream.truncate(9)), Writer::new());
        writer.merge(&[damaged.tree()], &Filter::default()).unwrap();
        assert_fails!(writer.to_vec(&keeping), ErrorKind::Damaged(_));
    }
}
