//! The main table: each job, beside a peer or another of our own commands.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::agreement::{ensure_same_files, ensure_same_pictures};
use super::inputs::{Input, Inputs};
use super::peer::{Job, Peer};
use super::rows::{Against, Makes, ROWS, Row};
use super::timing::{Bench, Output, Trial, files_in, milliseconds};
use super::{note, remove, say};

/// Prints the table, and every timing to stderr. Returns how many rows failed.
pub fn run(bench: &Bench, inputs: &Inputs<'_>, peers: &[Peer]) -> Result<usize> {
    say("| Work | Time | Peak memory | Ratio | Size of the result |\n|---|--:|--:|---|---|");
    let mut failures = 0;
    for row in ROWS.iter().filter(|row| row.name.contains(&bench.only)) {
        let cells = race(bench, inputs, peers, row).unwrap_or_else(|error| {
            failures += 1;
            note(format_args!("{}: {error:#}", row.name));
            "failed".into()
        });
        say(format_args!("| {} | {cells} |", row.name));
        remove(&bench.path("outputs"))?;
    }
    Ok(failures)
}

/// A row's cells, once every tool's output has proved right.
fn race(bench: &Bench, inputs: &Inputs<'_>, peers: &[Peer], row: &Row) -> Result<String> {
    let (names, trials): (Vec<&str>, Vec<Trial>) =
        entrants(bench, inputs, peers, row)?.into_iter().unzip();
    let times = bench.medians(&trials)?;
    let (ours, is_against_peers) = (&trials[0], matches!(row.against, Against::Peers(_)));
    let (mut ratios, mut sizes) = (Vec::new(), Vec::new());
    for (index, ((name, trial), &time)) in names.iter().zip(&trials).zip(&times).enumerate() {
        match row.makes {
            Makes::Archive(files) | Makes::Folder(files) => {
                ensure_same_files(&trial.output, &inputs.get(files)?)
            }
            Makes::Pictures if is_against_peers => {
                ensure_same_pictures(&trial.output, &ours.output)
            }
            Makes::Pictures | Makes::Nothing => Ok(()),
        }
        .with_context(|| format!("{name}'s output is wrong"))?;
        if index == 0 {
            continue;
        }
        ratios.push(match is_against_peers {
            true => format!("{:.1}x as fast as {name}", time.div_duration_f64(times[0])),
            false => format!("{:.2}x the time of {name}", times[0].div_duration_f64(time)),
        });
        let yardstick = match (row.against, row.makes) {
            (Against::VerifyAndCopy, _) => Some(("the input", inputs.get(row.input)?)),
            (Against::Peers(_), Makes::Archive(_) | Makes::Pictures) => {
                Some((*name, trial.output.clone()))
            }
            _ => None,
        };
        if let Some((owner, path)) = yardstick {
            let percent = 100.0 * size(&ours.output)? as f64 / size(&path)? as f64;
            sizes.push(format!("{percent:.1}% of {owner}'s"));
        }
    }
    // This comes last, since it runs the commands again over their outputs.
    let memories = trials.iter().map(Trial::peak_memory).collect::<Result<Vec<_>>>()?;
    for ((name, &time), memory) in names.iter().zip(&times).zip(&memories) {
        note(format_args!("  {name}: {}, {memory}", milliseconds(time)));
    }
    let (time, memory) = (milliseconds(times[0]), memories[0]);
    Ok(format!("{time} | {memory} | {} | {}", ratios.join("; "), sizes.join("; ")))
}

/// Who takes part in a row, and with what. We come first.
fn entrants<'a>(
    bench: &Bench,
    inputs: &Inputs<'_>,
    peers: &'a [Peer],
    row: &Row,
) -> Result<Vec<(&'a str, Trial)>> {
    let input = inputs.get(row.input)?;
    let mut commands = vec![("kbot", row.command.to_owned(), input.clone())];
    match row.against {
        Against::Own(name, command) => commands.push((name, command.into(), input)),
        Against::Verify => commands.push(("`verify`", verify_archives(&input)?, input)),
        Against::VerifyAndCopy => {
            commands.push(("`verify` and a copy", verify_archives(&input)?, input))
        }
        Against::Peers(job) => {
            for peer in peers {
                let input = match (peer.job, job) {
                    (Job::Copy, Job::Flatten) => inputs.get(Input::FlatPile)?,
                    _ if peer.job == job => input.clone(),
                    _ => continue,
                };
                commands.push((&peer.name, peer.template.clone(), input));
            }
        }
    }

    fs::create_dir(bench.path("outputs"))?;
    let output = |index: usize| bench.path("outputs").join(format!("{index}.ufo"));
    let enter = |(index, (name, command, input)): (usize, (&'a str, String, PathBuf))| {
        let trial = |needs| bench.trial(&command, &input, output(index), needs);
        let mut trial = match row.makes {
            Makes::Nothing => trial(Output::Kept),
            Makes::Archive(_) => trial(Output::Absent),
            Makes::Folder(_) => trial(Output::EmptyFolder),
            Makes::Pictures => bench.trial_of_each(&command, &input, output(index))?,
        };
        if index > 0 && matches!(row.against, Against::VerifyAndCopy) {
            trial.copied = Some(output(0));
        }
        Ok((name, trial))
    };
    commands.into_iter().enumerate().map(enter).collect()
}

/// The command that verifies `input`, or the archives in it.
fn verify_archives(input: &Path) -> Result<String> {
    if input.is_file() {
        return Ok("kbot hpi verify {input}".into());
    }
    let archives = files_in(input)?.into_iter().filter(|path| path.is_file());
    let word =
        |path: PathBuf| format!(" {{input}}/{}", path.file_name().unwrap_or_default().display());
    Ok(archives.map(word).fold("kbot hpi verify".into(), |line, word| line + &word))
}

/// The bytes in a file, or in all the files below a folder.
fn size(path: &Path) -> Result<u64> {
    match path.is_dir() {
        true => files_in(path)?.iter().map(|path| size(path)).sum(),
        false => Ok(path.metadata()?.len()),
    }
}
