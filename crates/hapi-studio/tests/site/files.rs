//! Browsing, searching, and the tabs of a file.

use std::io::Cursor;

use hapi_testkit::TestFolder;

use crate::{Client, open};

/// A game of one archive. The folder has to outlive the client.
fn game(files: &[(&str, impl AsRef<[u8]>)]) -> (TestFolder, Client) {
    let folder = TestFolder::new();
    let site = open(folder.archive("a.ufo", files));
    (folder, site)
}

fn layering(winner: &[u8], loser: &[u8]) -> crate::Reply {
    let game = TestFolder::new();
    game.archive("mod.ufo", &[("f", winner)]).archive("base.hpi", &[("f", loser)]);
    open(&game).get("/file?path=f&view=layering").is(200)
}

/// Two pixels, red and blue.
fn pcx() -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = pcx::WriterPaletted::new(&mut bytes, (2, 1), (72, 72)).unwrap();
    writer.write_row(&[0, 1]).unwrap();
    writer.write_palette(&[255, 0, 0, 0, 0, 255]).unwrap();
    bytes
}

#[test]
fn a_folder_merges_its_sources_with_subfolders_first() {
    let (folder, site) = game(&[("Units/a.fbi", ""), ("Units/old/c.fbi", "")]);
    folder.file("units/A.fbi", "").file("units/b.fbi", "");
    site.get("/files?path=UNITS").says(&["old", "A.fbi disk overrides 1", "b.fbi disk 0 B"]);
    site.get("/files?path=nowhere").is(404).says(&["no such folder"]);
}

#[test]
fn search_takes_part_of_a_path_or_a_glob_as_people_type_them() {
    let (_folder, site) = game(&[("units/ARMCOM.fbi", ""), ("maps/[V] Café.ota", "")]);
    for typed in ["armc", "+ARMC+", "Units%5Carm", "*.FBI", "units/**/a*"] {
        site.get(&format!("/files?q={typed}")).says(&["1 file", "ARMCOM.fbi"]).omits(".ota");
    }
    for typed in ["%5Bv%5D", "CAF%C3%89", "cafe%CC%81"] {
        site.get(&format!("/files?q={typed}")).says(&["1 file", "[V] Café.ota"]);
    }
    site.get("/files?q=zzz").is(200).says(&["No file matches"]);
    site.get("/files?q=arm**").is(200).says(&["1 file", "ARMCOM.fbi"]);
}

#[test]
fn text_is_read_in_the_games_code_page_and_binary_opens_as_hex() {
    let (_folder, site) = game(&[("t", &b"Gau\xDF\r\nnext"[..]), ("b", b"AB\0\xFF")]);
    site.get("/file?path=t").says(&["1 Gauß 2 next"]);
    site.get("/file?path=b").says(&["00000000 41 42 00 FF AB··"]);
}

#[test]
fn a_link_to_a_line_opens_the_page_that_holds_it() {
    let text: String = (1..=2500).map(|line| format!("row{line};\n")).collect();
    let (_folder, site) = game(&[("t", text)]);
    site.get("/file?path=t&line=1000").says(&["1000 row1000;"]).omits("row1001;");
    site.get("/file?path=t&line=1001").says(&["1001 row1001;"]).omits("row1000;");
}

#[test]
fn a_large_file_gives_small_pages_and_downloads_whole() {
    let mut bytes = vec![b'x'; 3 << 20];
    bytes.extend(b"END");
    let (_folder, site) = game(&[("big", &bytes)]);
    let text = site.get("/file?path=big").says(&["Only the first 2.00 MiB", "the line goes on"]);
    assert!(text.body.len() < 10_000);
    site.get("/file?path=big&view=hex&page=9999").says(&["00300000 45 4E 44 END"]);
    assert!(site.get("/download?path=big").is(200).body == bytes);
}

#[test]
fn a_pcx_is_shown_as_a_png_of_the_same_pixels() {
    let (_folder, site) = game(&[("p.PCX", pcx())]);
    let page = site.get("/file?path=p.pcx").says(&["2 × 1 pixels"]);
    let png = site.get(&page.link("/picture")).is(200).body;
    let mut pixels = [0; 6];
    png::Decoder::new(Cursor::new(png)).read_info().unwrap().next_frame(&mut pixels).unwrap();
    assert_eq!(pixels, [255, 0, 0, 0, 0, 255]);
}

#[test]
fn a_picture_that_is_cut_short_or_claims_to_be_vast_says_so() {
    let mut vast = pcx();
    vast[10..12].copy_from_slice(&60_000_u16.to_le_bytes());
    let (_folder, site) = game(&[("vast.pcx", vast), ("cut.pcx", pcx()[..100].to_vec())]);
    site.get("/file?path=vast.pcx").is(422).says(&["Hex", "longer than 4096 pixels"]);
    site.get("/picture?path=cut.pcx").is(422).says(&["not a whole PCX picture"]);
}

#[test]
fn a_player_can_seek_in_a_sound() {
    let (_folder, site) = game(&[("s.wav", "RIFF....WAVE")]);
    let source = "/sound?path=s.wav";
    let ask =
        |range| site.send(&format!("GET {source} HTTP/1.1\r\nHost: localhost\r\nRange: {range}"));
    let part = ask("bytes=8-").is(206);
    assert_eq!((part.header("content-range"), part.html()), (Some("bytes 8-11/12"), "WAVE"));
    assert_eq!(ask("bytes=8-99").is(206).html(), "WAVE");
    for unusable in ["bytes=12-", "bytes=99-", "bytes=5-2", "bytes=0-1,4-5", "lines=1"] {
        assert_eq!(ask(unusable).is(200).html(), "RIFF....WAVE");
    }
}

#[test]
fn layering_lists_every_copy_and_compares_any_with_the_winner() {
    let game = TestFolder::new();
    game.archive("mod.ufo", &[("f", "same\ncost=2")])
        .archive("base.hpi", &[("f", "same\ncost=1")])
        .archive("Backup/mod.ufo", &[("f", "same\ncost=0")]);
    let site = open(&game);
    let page = site.get("/file?path=f&view=layering").says(&[
        "mod.ufo wins Wins because every .ufo comes before any .hpi.",
        "base.hpi loses",
        "Backup/mod.ufo not mounted",
        "1 1 same 2 − cost=1 2 + cost=2",
    ]);
    site.get(&page.link("Backup/mod.ufo&view=layering")).says(&["− cost=0", "+ cost=2"]);
    assert_eq!(site.get("/download?path=f&source=base.hpi").html(), "same\ncost=1");
}

#[test]
fn copies_with_no_lines_to_show_say_how_they_compare() {
    layering(b"a", b"a").says(&["the same, byte for byte"]);
    layering(&vec![0; 3 << 20], &vec![0; 3 << 20]).says(&["the same, byte for byte"]);
    layering(b"a\r\n", b"a\n").says(&["Only the line ends"]);
    layering(b"\0a", b"\0b").says(&["The copies differ"]);
    layering(&vec![b'a'; 3 << 20], b"a").says(&["The copies differ, and are too large"]);
    layering(&b"a\n".repeat(30_001), b"a").says(&["The copies differ, and are too large"]);
}

#[test]
fn a_diff_keeps_three_lines_around_each_change() {
    layering(
        b"a\nb\nc\nd\ne\nNEW\nf\ng\nh\ni\nj\nk\nl\n",
        b"a\nb\nc\nd\ne\nf\ng\nh\ni\nj\nk\nl\nOLD\n",
    )
    .says(&["⋯ 3 3 c 4 4 d 5 5 e 6 + NEW 6 7 f 7 8 g 8 9 h ⋯ 10 11 j 11 12 k 12 13 l 13 − OLD"]);
}

#[test]
fn a_diff_shows_trailing_space_and_takes_text_that_ends_in_a_nul() {
    layering(b"cost=1; \t\n", b"cost=1;\n").says(&["− cost=1;", "+ cost=1; ·→"]);
    layering(b"cost=2;\r\n\0", b"cost=1;\r\n\0\0").says(&["− cost=1;", "+ cost=2;"]);
    let (_folder, site) = game(&[("t", "cost=2;\r\n\0")]);
    site.get("/file?path=t").says(&["1 cost=2;"]).omits("00000000");
}

/// A WAV file of one channel.
fn wav(encoding: u16, bits: u16, rate: u16, samples: &[u8]) -> Vec<u8> {
    let format = [encoding, 1, rate, 0, rate, 0, 1, bits].map(u16::to_le_bytes).concat();
    let len = (samples.len() as u32).to_le_bytes();
    [&b"RIFF....WAVEjunk\x01\0\0\0x\0fmt \x10\0\0\0"[..], &format, b"data", &len, samples].concat()
}

#[test]
fn a_sound_has_a_player_or_the_reason_why_not() {
    let (folder, site) = game(&[("fine.wav", wav(1, 8, 11_025, b"abc"))]);
    site.get(&site.get("/file?path=fine.wav").is(200).link("/sound")).is(200);
    for (bytes, cause) in [
        (b"ID3".to_vec(), "does not start as a WAV"),
        (b"RIFF....WAVE".to_vec(), "lacks the header"),
        (wav(2, 4, 11_025, b"abc"), "Microsoft ADPCM"),
        (wav(1, 12, 11_025, b"abc"), "12-bit"),
        (wav(1, 8, 100, b"abc"), "100 Hz"),
        (wav(1, 8, 11_025, b""), "no samples"),
    ] {
        let name = format!("{}.wav", cause.replace(' ', "-"));
        folder.file(&name, bytes);
        let page =
            site.get(&format!("/file?path={name}")).is(422).says(&["cannot be played", cause]);
        assert!(!page.html().contains("<audio"));
    }
}
