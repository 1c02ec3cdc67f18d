//! The fuzz targets on stable Rust: each committed input, then seeded changes to them.

use std::iter;
use std::panic;

use hapi_testkit::Random;
use hapi_testkit::fuzz::{self, Outcomes};

/// Runs a target, and asserts that its inputs got to each of the `expected` ends.
#[track_caller]
fn assert_holds(target: &str, body: fn(&[u8]) -> Outcomes, mutants: usize, expected: &[&str]) {
    let (seeds, mut random) = (fuzz::seeds(target), Random(2));
    let mutants = iter::repeat_with(|| fuzz::mutant(&seeds, &mut random)).take(mutants);
    let run = |input: Vec<u8>| {
        panic::catch_unwind(|| body(&input))
            .unwrap_or_else(|_| panic!("{target} fails on b\"{}\"", input.escape_ascii()))
    };
    let reached: Outcomes = seeds.iter().cloned().chain(mutants).flat_map(run).collect();
    assert!(expected.iter().all(|outcome| reached.contains(outcome)), "only {reached:?}");
}

#[test]
fn every_way_of_reading_a_damaged_version_1_archive_agrees() {
    assert_holds("v1", fuzz::v1, 3000, &["sound", "directory", "lz77", "short output"]);
}

#[test]
fn every_way_of_reading_a_damaged_version_2_archive_agrees() {
    let expected = ["sound", "directory", "file checksum", "lz77", "short output"];
    assert_holds("v2", fuzz::v2, 3000, &expected);
}

#[test]
fn a_damaged_chunk_decodes_the_same_under_the_cipher_and_into_a_used_buffer() {
    assert_holds("sqsh", fuzz::sqsh, 1500, &["sound", "lz77", "short output", "zlib quirk"]);
}

#[test]
fn a_damaged_lz77_stream_decodes_as_in_the_ring() {
    assert_holds("lz77", fuzz::lz77, 500, &["sound", "lz77"]);
}

#[test]
fn whatever_is_encoded_decodes_to_the_same_bytes() {
    assert_holds("encode", fuzz::encode, 60, &["lz77", "zlib"]);
}

#[test]
fn a_damaged_tdf_file_lists_only_what_can_be_looked_up() {
    assert_holds("tdf", fuzz::tdf, 10_000, &["sound", "flaw", "syntax error"]);
}

#[test]
fn a_damaged_terrain_file_gives_the_names_that_plain_slicing_does() {
    assert_holds("tnt", fuzz::tnt, 1500, &["sound", "cut short", "limit", "unknown number"]);
}

#[test]
fn a_damaged_gaf_file_draws_whatever_it_says_is_sound() {
    assert_holds("gaf", fuzz::gaf, 1500, &["sound", "table", "frame"]);
}

#[test]
fn a_damaged_model_is_drawn_or_refused() {
    assert_holds("model", fuzz::model, 1500, &["sound", "cut short", "not a model"]);
}

#[test]
fn a_damaged_pcx_file_gives_as_many_pixels_as_it_says() {
    assert_holds("pcx", fuzz::pcx, 3000, &["sound", "damaged", "limit"]);
}
