//! Inputs that are easy to leave slow, each at its usual size and at ten times it.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use hapi_archive::{Archive, Entry, Filter, Folder, Version, WriteOptions, Writer};
use xtask::assets::Kind;

use super::timing::{Bench, Output, Trial, milliseconds};
use super::{remove, say};

/// A command's name and template, and what it needs at its output.
type Row = (&'static str, &'static str, Output);

/// Every input is a game folder. One with a single archive calls it `a.ufo`.
const ARCHIVE_ROWS: [Row; 4] = [
    ("list", "kbot hpi list {input}/a.ufo", Output::Kept),
    ("verify", "kbot hpi verify {input}/a.ufo", Output::Kept),
    ("extract", "kbot hpi extract {input}/a.ufo -t {output}", Output::Absent),
    ("repack", "kbot hpi repack {input}/a.ufo -t {output}", Output::Absent),
];

const GAME_ROWS: [Row; 8] = [
    ("archives", "kbot mount archives {input}", Output::Kept),
    ("stats --json", "kbot mount stats {input} --json", Output::Kept),
    ("which", "kbot mount which dir0/file0.txt -C {input}", Output::Kept),
    ("find", "kbot mount find *1.txt -C {input}", Output::Kept),
    ("ls --json", "kbot mount ls dir0 --json -C {input}", Output::Kept),
    ("check", "kbot mount check {input}", Output::Kept),
    ("flatten --verify", "kbot mount flatten {input} {output} --verify", Output::Absent),
    ("second flatten", "kbot mount flatten {input} {output}", Output::Kept),
];

struct Case {
    name: &'static str,
    usual: usize,
    make: fn(&Path, usize) -> Result<()>,
    rows: &'static [&'static [Row]],
}

const CASES: [Case; 6] = [
    Case {
        name: "9 files",
        usual: 9,
        make: |dir, n| one_archive(dir, n, 4_000, Version::V1),
        rows: &[&ARCHIVE_ROWS],
    },
    Case { name: "200 MB member", usual: 200, make: large_member, rows: &[&ARCHIVE_ROWS] },
    Case {
        name: "300,000 tiny files",
        usual: 300_000,
        make: |dir, n| one_archive(dir, n, 200, Version::V1),
        rows: &[&ARCHIVE_ROWS, &GAME_ROWS],
    },
    Case {
        name: "5,000 files, version 2",
        usual: 5_000,
        make: |dir, n| one_archive(dir, n, 16_000, Version::V2),
        rows: &[&ARCHIVE_ROWS, &GAME_ROWS],
    },
    Case { name: "5,000 archives", usual: 5_000, make: many_archives, rows: &[&GAME_ROWS] },
    Case { name: "30,000 loose files", usual: 30_000, make: loose_files, rows: &[&GAME_ROWS] },
];

pub fn run(bench: &Bench) -> Result<()> {
    say(
        "| Input | Command | Usual size | Ten times | Growth | Peak memory at ten times |\n|---|---|--:|--:|--:|--:|",
    );
    for case in CASES.iter().filter(|case| case.name.contains(&bench.only)) {
        let sizes = [("usual", case.usual), ("tenfold", 10 * case.usual)];
        for (size, count) in sizes {
            fs::create_dir(bench.path(size))?;
            (case.make)(&bench.path(size), count)?;
        }
        let output = |size: &str| bench.path(&format!("{size}-output.ufo"));
        for (index, &(command, template, needs)) in case.rows.concat().iter().enumerate() {
            let trials: [Trial; 2] = sizes
                .map(|(size, _)| bench.trial(template, &bench.path(size), output(size), needs));
            let times = bench.medians(&trials.each_ref())?;
            let (usual, tenfold, growth) = (
                milliseconds(times[0]),
                milliseconds(times[1]),
                times[1].div_duration_f64(times[0]),
            );
            let (name, memory) =
                (if index == 0 { case.name } else { "" }, trials[1].peak_memory()?);
            say(format_args!(
                "| {name} | {command} | {usual} | {tenfold} | {growth:.1}x | {memory} |"
            ));
        }
        sizes
            .iter()
            .try_for_each(|(size, _)| remove(&bench.path(size)).and(remove(&output(size))))?;
    }
    Ok(())
}

fn path_of(index: usize) -> String {
    format!("dir{}/file{index}.txt", index % 100)
}

/// An archive of a thousand different texts, for larger inputs to repeat.
fn texts(len: usize) -> Result<Archive> {
    let mut writer = Writer::new();
    (0..1_000)
        .try_for_each(|seed| writer.add_bytes(seed.to_string(), Kind::Text.bytes(seed, len)))?;
    Ok(Archive::from_bytes(writer.to_vec(&WriteOptions::default())?)?)
}

fn save(
    target: &Path,
    indices: impl Iterator<Item = usize>,
    texts: &[Entry<'_>],
    version: Version,
) -> Result<()> {
    let mut writer = Writer::new();
    for index in indices {
        writer.add_file(path_of(index), texts[index % texts.len()])?;
    }
    writer.write(
        File::create(target)?,
        &WriteOptions { share: false, ..WriteOptions::new(version) },
        &(),
    )?;
    Ok(())
}

fn one_archive(dir: &Path, files: usize, len: usize, version: Version) -> Result<()> {
    save(&dir.join("a.ufo"), 0..files, &texts(len)?.tree().files().collect::<Vec<_>>(), version)
}

/// Nine files each, of which one is in every archive.
fn many_archives(dir: &Path, archives: usize) -> Result<()> {
    let texts = texts(1_000)?;
    let texts: Vec<Entry<'_>> = texts.tree().files().collect();
    (0..archives).try_for_each(|index| {
        let own = (1..=8).map(|file| 8 * index + file);
        save(&dir.join(format!("mod{index}.ufo")), own.chain([0]), &texts, Version::V1)
    })
}

fn loose_files(dir: &Path, files: usize) -> Result<()> {
    // `check` takes a folder with no archive for a mistake.
    one_archive(dir, 9, 1_000, Version::V1)?;
    (0..100).try_for_each(|index| fs::create_dir(dir.join(format!("dir{index}"))))?;
    Ok((0..files).try_for_each(|index| {
        fs::write(dir.join(path_of(index)), Kind::Text.bytes(index as u64, 1_000))
    })?)
}

fn large_member(dir: &Path, megabytes: usize) -> Result<()> {
    let loose = dir.join("loose");
    fs::create_dir(&loose)?;
    let (mut file, block) =
        (File::create(loose.join("huge.tnt"))?, Kind::Picture.bytes(0, 1_000_000));
    (0..megabytes).try_for_each(|_| file.write_all(&block))?;
    drop(file);

    let folder = Folder::open(&loose)?;
    let mut writer = Writer::new();
    writer.merge(&[folder.tree()], &Filter::default())?;
    writer.save(dir.join("a.ufo"), &WriteOptions::default(), &())?;
    remove(&loose)
}
