//! Running commands, and measuring their time and memory.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fmt, fs};

use anyhow::{Context, Result, ensure};

use super::remove;

/// Quick commands are repeated for this long, since one run of them is mostly noise.
const SHORTEST_TRIAL: Duration = Duration::from_secs(2);

pub struct Bench {
    pub kbot: PathBuf,
    pub work: PathBuf,
    pub runs: usize,
    pub only: String,
}

/// What a command needs at its `{output}` before each run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Output {
    /// Whatever the last run left.
    Kept,
    EmptyFolder,
    Absent,
}

/// Commands that are timed as one, ready to be run again and again.
pub struct Trial {
    commands: Vec<Vec<String>>,
    /// A file that is then copied to `output`, as part of the work.
    pub copied: Option<PathBuf>,
    pub output: PathBuf,
    needs: Output,
    /// Stands in for the user's home folder, whose contexts must not change what is timed.
    home: PathBuf,
}

/// The most that a process holds beyond mapped files, in KiB, on a system that tells.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Memory(Option<u32>);

impl fmt::Display for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(kib) => write!(f, "{:.1} MiB", f64::from(kib) / 1024.0),
            None => f.write_str("-"),
        }
    }
}

impl Bench {
    pub fn path(&self, name: &str) -> PathBuf {
        self.work.join(name)
    }

    pub fn trial(&self, template: &str, input: &Path, output: PathBuf, needs: Output) -> Trial {
        let commands = vec![self.fill(template, input, &output)];
        Trial { commands, copied: None, output, needs, home: self.work.clone() }
    }

    /// Runs `template` on each file of the folder `input`, to make a PNG in the folder `output`.
    pub fn trial_of_each(&self, template: &str, input: &Path, output: PathBuf) -> Result<Trial> {
        let command = |file: PathBuf| {
            let name = file.file_name().unwrap_or_default();
            self.fill(template, &file, &output.join(name).with_extension("png"))
        };
        let commands = files_in(input)?.into_iter().map(command).collect();
        Ok(Trial { commands, ..self.trial(template, input, output, Output::EmptyFolder) })
    }

    /// The words of `template` with their blanks filled in. `kbot` stands for the binary under test.
    fn fill(&self, template: &str, input: &Path, output: &Path) -> Vec<String> {
        let fill = |word: &str| match word {
            "kbot" => self.kbot.display().to_string(),
            _ => word
                .replace("{input}", &input.to_string_lossy())
                .replace("{name}", &input.file_name().unwrap_or_default().to_string_lossy())
                .replace("{output}", &output.to_string_lossy())
                .replace("{work}", &self.work.to_string_lossy()),
        };
        template.split_whitespace().map(fill).collect()
    }

    /// The median time of each. They take turns, so that a slow spell of the machine hits them all.
    pub fn medians(&self, trials: &[Trial]) -> Result<Vec<Duration>> {
        trials.iter().try_for_each(|warm_up| warm_up.run().map(drop))?;
        let mut times = vec![Vec::new(); trials.len()];
        let start = Instant::now();
        while times[0].len() < self.runs || start.elapsed() < SHORTEST_TRIAL {
            for (trial, times) in trials.iter().zip(&mut times) {
                times.push(trial.run()?);
            }
        }
        times.iter_mut().for_each(|times| times.sort());
        Ok(times.iter().map(|times| times[times.len() / 2]).collect())
    }
}

impl Trial {
    pub fn run(&self) -> Result<Duration> {
        let commands = self.prepare()?;
        let start = Instant::now();
        for mut command in commands {
            let output =
                command.stderr(Stdio::piped()).output().with_context(|| format!("{command:?}"))?;
            // `check` exits 1 when it has findings, and says nothing on stderr.
            let is_sound = output.status.success()
                || output.status.code() == Some(1) && output.stderr.is_empty();
            let complaint = String::from_utf8_lossy(&output.stderr);
            ensure!(is_sound, "{command:?}: {}\n{complaint}", output.status);
        }
        if let Some(file) = &self.copied {
            fs::copy(file, &self.output)?;
        }
        Ok(start.elapsed())
    }

    /// Fails unless every command exits with 0, which for `check` means that it found no error.
    pub fn ensure_success(&self) -> Result<()> {
        self.prepare()?.into_iter().try_for_each(|mut command| {
            ensure!(command.status()?.success(), "{command:?} failed");
            Ok(())
        })
    }

    /// Only Linux tells a process's memory, and only for the moment, so this polls during a run of
    /// its own.
    pub fn peak_memory(&self) -> Result<Memory> {
        let mut peak_kib = None;
        for mut command in self.prepare()? {
            let mut child = command.stderr(Stdio::null()).spawn()?;
            let status_path = format!("/proc/{}/status", child.id());
            while child.try_wait()?.is_none() {
                let status = fs::read_to_string(&status_path).unwrap_or_default();
                let field = status
                    .lines()
                    .find_map(|line| line.strip_prefix("RssAnon:")?.strip_suffix("kB"));
                peak_kib = peak_kib.max(field.and_then(|kib| kib.trim().parse::<u32>().ok()));
                std::thread::sleep(Duration::from_micros(100));
            }
        }
        Ok(Memory(peak_kib))
    }

    fn prepare(&self) -> Result<Vec<Command>> {
        if self.needs != Output::Kept {
            remove(&self.output)?;
        }
        if self.needs == Output::EmptyFolder {
            fs::create_dir(&self.output)?;
        }
        let command = |words: &Vec<String>| {
            let (program, args) = words.split_first().context("the command is empty")?;
            let mut command = Command::new(program);
            command.args(args).stdin(Stdio::null()).stdout(Stdio::null());
            command
                .env("HOME", &self.home)
                .env("USERPROFILE", &self.home)
                .env_remove("KBOT_CONTEXT");
            Ok(command)
        };
        self.commands.iter().map(command).collect()
    }
}

/// The paths of what a folder holds, in order.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

pub fn milliseconds(time: Duration) -> String {
    format!("{:.1} ms", time.as_secs_f64() * 1e3)
}
