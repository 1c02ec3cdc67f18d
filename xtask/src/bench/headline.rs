//! The main jobs, beside the peers.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use hapi_archive::{Entry, Folder, GamePath};

use super::agreement::ensure_same_files;
use super::peer::{Job, Peer};
use super::timing::{Bench, Output, Trial, milliseconds};
use super::{corpus, remove, say};

/// The install is this many copies of the corpus, each in this many archives.
const COPIES: usize = 5;
const ARCHIVES_PER_COPY: usize = 4;

const VERIFY: &str = "kbot hpi verify {input}";
const EXTRACT: &str = "kbot hpi extract {input} -t {output}";
const PACK_LZ77: &str = "kbot hpi pack {input} -t {output} --no-share";
const PACK_ZLIB: &str = "kbot hpi pack {input} -t {output} --no-share --method zlib";
const PACK_BEST: &str = "kbot hpi pack {input} -t {output} --no-share --best";

/// A row's name, our command, its input, and the peers' job. `None` races our own `verify`.
#[rustfmt::skip]
const ROWS: [(&str, &str, &str, Option<Job>); 10] = [
    ("verify, LZ77",      VERIFY,                                "lz77.ufo", Some(Job::Verify)),
    ("verify, zlib",      VERIFY,                                "zlib.ufo", Some(Job::Verify)),
    ("extract, LZ77",     EXTRACT,                               "lz77.ufo", Some(Job::Extract)),
    ("extract, zlib",     EXTRACT,                               "zlib.ufo", Some(Job::Extract)),
    ("mount archives",    "kbot mount archives {input}",         "install",  Some(Job::Archives)),
    ("mount flatten",     "kbot mount flatten {input} {output}", "install",  Some(Job::Flatten)),
    ("pack, LZ77",        PACK_LZ77,                             "corpus",   Some(Job::PackLz77)),
    ("pack, LZ77 --best", PACK_BEST,                             "corpus",   Some(Job::PackLz77)),
    ("pack, zlib",        PACK_ZLIB,                             "corpus",   Some(Job::PackZlib)),
    ("mount check",       "kbot mount check {input}",            "install",  None),
];

pub fn run(bench: &Bench, peers: &[Peer], inputs_by: Option<&str>) -> Result<()> {
    let packer = |job: Job, ours| match inputs_by {
        None => Ok(ours),
        Some(name) => (peers.iter().find(|peer| peer.name == name && peer.job == job))
            .map(|peer| peer.template.as_str())
            .with_context(|| format!("{name} needs a command for both pack jobs")),
    };
    let archive_names =
        make_inputs(bench, packer(Job::PackLz77, PACK_LZ77)?, packer(Job::PackZlib, PACK_ZLIB)?)?;
    let verify_install = archive_names
        .iter()
        .fold("kbot hpi verify".into(), |line: String, name| line + " {input}/" + name);

    say("| Work | Tool | Time | Against kbot | Peak memory | Output |\n|---|---|--:|--:|--:|--:|");
    for (name, ours, input, job) in ROWS.into_iter().filter(|(name, ..)| name.contains(&bench.only))
    {
        let (needs, expected) = match job {
            Some(Job::Extract) => (Output::EmptyFolder, Some("corpus")),
            Some(Job::Flatten) => (Output::EmptyFolder, Some("flat")),
            Some(Job::PackLz77 | Job::PackZlib) => (Output::Absent, Some("corpus")),
            _ => (Output::Kept, None),
        };
        let mut entrants = vec![("kbot", ours, input)];
        entrants.extend(job.is_none().then_some((
            "kbot hpi verify",
            verify_install.as_str(),
            input,
        )));
        entrants.extend(peers.iter().filter_map(|peer| match (peer.job, job?) {
            (Job::Copy, Job::Flatten) => Some((peer.name.as_str(), peer.template.as_str(), "flat")),
            (theirs, job) => {
                (theirs == job).then_some((peer.name.as_str(), peer.template.as_str(), input))
            }
        }));
        let trial = |(index, (tool, template, input))| {
            (
                tool,
                bench.trial(
                    template,
                    &bench.path(input),
                    bench.path(&format!("output{index}.ufo")),
                    needs,
                ),
            )
        };
        let trials: Vec<(&str, Trial)> = entrants.into_iter().enumerate().map(trial).collect();
        race(bench, name, &trials, expected.map(|name| bench.path(name)).as_deref())?;
    }
    Ok(())
}

/// Prints one line for each trial, once its output has proved to hold the files of `expected`.
fn race(
    bench: &Bench,
    name: &str,
    trials: &[(&str, Trial)],
    expected: Option<&Path>,
) -> Result<()> {
    let times = bench.medians(&trials.iter().map(|(_, trial)| trial).collect::<Vec<_>>())?;
    for (index, ((tool, trial), time)) in trials.iter().zip(&times).enumerate() {
        if let Some(expected) = expected {
            ensure_same_files(&trial.output, expected)
                .with_context(|| format!("{name}: {tool}'s output is wrong"))?;
        }
        let size = fs::metadata(&trial.output)
            .ok()
            .filter(fs::Metadata::is_file)
            .map(|file| format!("{} B", file.len()));
        let (name, ratio) = if index == 0 {
            (name, String::new())
        } else {
            ("", format!("{:.2}x", time.div_duration_f64(times[0])))
        };
        let (time, memory, size) =
            (milliseconds(*time), trial.peak_memory()?, size.unwrap_or_default());
        say(format_args!("| {name} | {tool} | {time} | {ratio} | {memory} | {size} |"));
        remove(&trial.output)?;
    }
    Ok(())
}

/// Packs the corpus, and makes the install and its flattened twin. Returns the install's archives.
fn make_inputs(bench: &Bench, pack_lz77: &str, pack_zlib: &str) -> Result<Vec<String>> {
    let pack = |template, folder: &str, archive: &str| {
        bench.trial(template, &bench.path(folder), bench.path(archive), Output::Absent).run()
    };
    pack(pack_lz77, "corpus", "lz77.ufo")?;
    pack(pack_zlib, "corpus", "zlib.ufo")?;

    let corpus = Folder::open(bench.path("corpus"))?;
    let files: Vec<Entry<'_>> = corpus.tree().files().collect();
    fs::create_dir(bench.path("install"))?;
    let mut names = Vec::new();
    for copy in 1..=COPIES {
        let prefix = GamePath::new(format!("copy{copy}"));
        corpus::copy_files(files.iter().copied(), &prefix, &bench.path("flat"))?;
        for (part, files) in
            files.chunks(files.len().div_ceil(ARCHIVES_PER_COPY).max(1)).enumerate()
        {
            let name = format!("copy{copy}-{part}.ufo");
            corpus::copy_files(files.iter().copied(), &prefix, &bench.path("part"))?;
            pack(pack_lz77, "part", &format!("install/{name}"))?;
            remove(&bench.path("part"))?;
            names.push(name);
        }
    }
    Ok(names)
}
