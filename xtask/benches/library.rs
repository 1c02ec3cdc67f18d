//! What an embedder pays for the codec, a lookup and a small read: `cargo bench -p xtask`.

use std::io::{Read, Seek, SeekFrom};
use std::sync::LazyLock;

use divan::counter::BytesCount;
use divan::{Bencher, black_box};
use hapi_archive::{WriteOptions, Writer};
use hapi_codec::{Codec, Decoder, Effort, Encoder, Keystream};
use hapi_vfs::{Access, Vfs};
use tempfile::TempDir;
use xtask::assets::Kind;

const CHUNK_LEN: usize = 1 << 16;
const MAP_LEN: usize = 20_000_000;
/// The files of a retail install, and ten times that.
const SIZES: [usize; 2] = [30_000, 300_000];

fn main() {
    divan::main();
}

#[divan::bench_group]
mod codec {
    use super::*;

    const CODECS: [Codec; 2] = [Codec::Lz77, Codec::Zlib];

    /// Many chunks of each kind, or the branch predictor would learn them by heart.
    static BLOCKS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
        (0..16).flat_map(|seed| Kind::ALL.map(|kind| kind.bytes(seed, CHUNK_LEN))).collect()
    });

    fn encode_all(codec: Codec) -> Vec<Vec<u8>> {
        let mut encoder = Encoder::default();
        let mut chunks = vec![Vec::new(); BLOCKS.len()];
        BLOCKS
            .iter()
            .zip(&mut chunks)
            .for_each(|(block, chunk)| encoder.encode(block, codec, Effort::Default, true, chunk));
        chunks
    }

    #[divan::bench(args = CODECS, sample_count = 20)]
    fn encode(bencher: Bencher, codec: Codec) {
        bencher.counter(BytesCount::new(BLOCKS.len() * CHUNK_LEN)).bench(|| encode_all(codec));
    }

    #[divan::bench(args = CODECS)]
    fn decode(bencher: Bencher, codec: Codec) {
        let (chunks, mut decoder, mut out) = (encode_all(codec), Decoder::default(), Vec::new());
        bencher.counter(BytesCount::new(BLOCKS.len() * CHUNK_LEN)).bench_local(|| {
            for chunk in &chunks {
                black_box(decoder.decode(chunk, Keystream::NONE, &mut out).unwrap());
            }
        });
    }
}

fn unit_path(index: usize) -> String {
    format!("units{}/unit{index}.fbi", index % 50)
}

/// A game of `units` small files in 20 archives, and one large map.
fn game(units: usize, access: Access) -> (TempDir, Vfs) {
    let folder = tempfile::tempdir().unwrap();
    for archive in 0..20 {
        let mut writer = Writer::new();
        for index in (archive..units).step_by(20) {
            writer
                .add_bytes(unit_path(index), Kind::Text.bytes(index as u64 % 500, 2_000))
                .unwrap();
        }
        if archive == 0 {
            writer.add_bytes("maps/large.tnt", Kind::Picture.bytes(0, MAP_LEN)).unwrap();
        }
        writer
            .save(folder.path().join(format!("{archive}.ufo")), &WriteOptions::default(), &())
            .unwrap();
    }
    let vfs = Vfs::builder(&folder).access(access).mount().unwrap();
    (folder, vfs)
}

#[divan::bench(args = SIZES)]
fn mount(bencher: Bencher, units: usize) {
    let (folder, _) = game(units, Access::default());
    bencher.bench(|| Vfs::mount(&folder).unwrap());
}

#[divan::bench(args = SIZES)]
fn lookup(bencher: Bencher, units: usize) {
    let (_folder, vfs) = game(units, Access::default());
    bencher
        .with_inputs(|| unit_path(fastrand::usize(..units)).to_uppercase())
        .bench_refs(|path| vfs.get(path).unwrap());
}

/// With two threads each read should take as long as with one, since readers share no lock.
#[divan::bench(args = [Access::Positional, Access::Mapped], threads = [1, 2], sample_size = 500)]
fn read_2_kb(bencher: Bencher, access: Access) {
    let (_folder, vfs) = game(SIZES[0], access);
    bencher
        .with_inputs(|| unit_path(fastrand::usize(..SIZES[0])))
        .bench_refs(|path| vfs.read(path).unwrap());
}

#[divan::bench(args = [Access::Positional, Access::Mapped], sample_size = 100)]
fn seek_and_read_4_kib(bencher: Bencher, access: Access) {
    let (_folder, vfs) = game(0, access);
    let (mut map, mut buffer) = (vfs.open("maps/large.tnt").unwrap(), [0; 4096]);
    bencher.bench_local(|| {
        map.seek(SeekFrom::Start(fastrand::usize(..MAP_LEN - buffer.len()) as u64)).unwrap();
        map.read_exact(&mut buffer).unwrap();
    });
}
