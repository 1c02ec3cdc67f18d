//! Inputs that are easy to leave slow, each at its usual size and at ten times it.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use hapi_archive::{Archive, Entry, Filter, Folder, Version, WriteOptions, Writer};
use xtask::assets::Kind;

use super::stock::Stock;
use super::timing::{Bench, Memory, Output, Trial, milliseconds};
use super::{game, note, remove, rows, say};

/// A command's name and template, and what it needs at its output.
type Row = (&'static str, &'static str, Output);

/// Every input is a game folder. One with a single archive calls it `a.ufo`.
const ARCHIVE_ROWS: [Row; 4] = [
    ("list", "kbot hpi list {input}/a.ufo", Output::Kept),
    ("verify", "kbot hpi verify {input}/a.ufo", Output::Kept),
    ("extract", "kbot hpi extract {input}/a.ufo -t {output}", Output::Absent),
    ("repack", "kbot hpi repack {input}/a.ufo -t {output}", Output::Absent),
];

const MOUNT_ROWS: [Row; 8] = [
    ("archives", "kbot mount archives {input}", Output::Kept),
    ("stats --json", "kbot mount stats {input} --json", Output::Kept),
    ("which", "kbot mount which dir0/file0.txt -C {input}", Output::Kept),
    ("find", "kbot mount find *1.txt -C {input}", Output::Kept),
    ("ls --json", "kbot mount ls dir0 --json -C {input}", Output::Kept),
    ("check", rows::CHECK, Output::Kept),
    ("flatten --verify", "kbot mount flatten {input} {output} --verify", Output::Absent),
    ("second flatten", "kbot mount flatten {input} {output}", Output::Kept),
];

const GAME_ROWS: [Row; 9] = [
    ("check", rows::CHECK, Output::Kept),
    ("defs", rows::DEFS, Output::Kept),
    ("needs", rows::NEEDS, Output::Kept),
    ("used-by", rows::USED_BY, Output::Kept),
    ("grep", "kbot mount grep ARMU025 -C {input}", Output::Kept),
    ("lift", "kbot mount lift unit ARMU025 -t {output} -C {input}", Output::Absent),
    ("fix", "kbot mount fix {input} --dry-run", Output::Kept),
    ("manifest", "kbot mount manifest {input} -t {output}", Output::Absent),
    ("diff", "kbot mount diff {input} {input}", Output::Kept),
];

/// A kind of input: its name, and the number in that name.
const CASES: [(&str, usize, Shape); 8] = [
    ("9 files", 9, Shape::FewFiles),
    ("200 MB member", 200, Shape::LargeMember(Version::V1)),
    ("200 MB member, version 2", 200, Shape::LargeMember(Version::V2)),
    ("300,000 tiny files", 300_000, Shape::TinyFiles),
    ("5,000 files, version 2", 5_000, Shape::KingdomsFiles),
    ("5,000 archives", 5_000, Shape::Archives),
    ("30,000 loose files", 30_000, Shape::LooseFiles),
    ("50 units and 10 maps", game::FULL_SIZE / 10, Shape::Game),
];

#[derive(Clone, Copy)]
enum Shape {
    FewFiles,
    LargeMember(Version),
    TinyFiles,
    KingdomsFiles,
    Archives,
    LooseFiles,
    Game,
}

impl Shape {
    fn make(self, dir: &Path, count: usize, stock: &Stock) -> Result<()> {
        match self {
            Shape::FewFiles => one_archive(dir, count, 4_000, Version::V1),
            Shape::LargeMember(version) => large_member(dir, count, version),
            Shape::TinyFiles => one_archive(dir, count, 200, Version::V1),
            Shape::KingdomsFiles => one_archive(dir, count, 16_000, Version::V2),
            Shape::Archives => many_archives(dir, count),
            Shape::LooseFiles => loose_files(dir, count),
            Shape::Game => game::write(dir, stock, count),
        }
    }

    fn rows(self) -> Vec<Row> {
        match self {
            Shape::FewFiles | Shape::LargeMember(_) => ARCHIVE_ROWS.into(),
            Shape::TinyFiles | Shape::KingdomsFiles => [&ARCHIVE_ROWS[..], &MOUNT_ROWS].concat(),
            Shape::Archives | Shape::LooseFiles => MOUNT_ROWS.into(),
            Shape::Game => GAME_ROWS.into(),
        }
    }
}

/// How one command fares on the larger input.
struct Growth {
    command: &'static str,
    factor: f64,
    time: Duration,
    memory: Memory,
}

/// Prints a row for each input, and every timing to stderr. Returns how many timings failed.
pub fn run(bench: &Bench, stock: &Stock) -> Result<usize> {
    say(
        "| Input | Commands | Median growth | Worst growth | Slowest at ten times | Most memory at ten times |",
    );
    say("|---|--:|--:|---|---|---|");
    let mut failures = 0;
    for (name, usual, shape) in CASES.into_iter().filter(|(name, ..)| name.contains(&bench.only)) {
        let folders = ["usual", "tenfold"].map(|size| bench.path(size));
        for (folder, count) in folders.iter().zip([usual, 10 * usual]) {
            fs::create_dir(folder)?;
            shape.make(folder, count, stock)?;
        }
        let output = |folder: &Path| folder.with_extension("ufo");
        let mut growths = Vec::new();
        for (command, template, needs) in shape.rows() {
            let trials =
                folders.each_ref().map(|dir| bench.trial(template, dir, output(dir), needs));
            match measure(bench, command, &trials) {
                Ok(growth) => growths.push(growth),
                Err(error) => {
                    failures += 1;
                    note(format_args!("{name}, {command}: {error:#}"));
                }
            }
        }
        say(format_args!("| {name} | {} |", summary(growths).unwrap_or("failed".into())));
        folders.iter().try_for_each(|folder| remove(folder).and(remove(&output(folder))))?;
    }
    Ok(failures)
}

fn measure(bench: &Bench, command: &'static str, trials: &[Trial; 2]) -> Result<Growth> {
    let times = bench.medians(trials)?;
    let (factor, memory) = (times[1].div_duration_f64(times[0]), trials[1].peak_memory()?);
    let [usual, tenfold] = [times[0], times[1]].map(milliseconds);
    note(format_args!("  {command}: {usual} to {tenfold}, {factor:.1}x, {memory}"));
    Ok(Growth { command, factor, time: times[1], memory })
}

fn summary(mut growths: Vec<Growth>) -> Option<String> {
    growths.sort_by(|a, b| a.factor.total_cmp(&b.factor));
    let (median, worst) = (growths.get(growths.len() / 2)?, growths.last()?);
    let slowest = growths.iter().max_by_key(|growth| growth.time)?;
    let largest = growths.iter().max_by_key(|growth| growth.memory)?;
    let cells = [
        growths.len().to_string(),
        format!("{:.1}x", median.factor),
        format!("{:.1}x, `{}`", worst.factor, worst.command),
        format!("{}, `{}`", milliseconds(slowest.time), slowest.command),
        format!("{}, `{}`", largest.memory, largest.command),
    ];
    Some(cells.join(" | "))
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

fn large_member(dir: &Path, megabytes: usize, version: Version) -> Result<()> {
    let loose = dir.join("loose");
    fs::create_dir(&loose)?;
    let (mut file, block) =
        (File::create(loose.join("huge.tnt"))?, Kind::Picture.bytes(0, 1_000_000));
    (0..megabytes).try_for_each(|_| file.write_all(&block))?;
    drop(file);

    let folder = Folder::open(&loose)?;
    let mut writer = Writer::new();
    writer.merge(&[folder.tree()], &Filter::default())?;
    writer.save(dir.join("a.ufo"), &WriteOptions::new(version), &())?;
    remove(&loose)
}
