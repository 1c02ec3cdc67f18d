//! Running commands, and measuring their time and memory.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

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

/// A command, ready to be run again and again.
pub struct Trial {
    words: Vec<String>,
    pub output: PathBuf,
    needs: Output,
}

impl Bench {
    pub fn path(&self, name: &str) -> PathBuf {
        self.work.join(name)
    }

    /// `template` with its blanks filled in. The word `kbot` stands for the binary under test.
    pub fn trial(&self, template: &str, input: &Path, output: PathBuf, needs: Output) -> Trial {
        let fill = |word: &str| match word {
            "kbot" => self.kbot.display().to_string(),
            _ => word
                .replace("{input}", &input.to_string_lossy())
                .replace("{output}", &output.to_string_lossy()),
        };
        Trial { words: template.split_whitespace().map(fill).collect(), output, needs }
    }

    /// The median time of each. They take turns, so that a slow spell of the machine hits them all.
    pub fn medians(&self, trials: &[&Trial]) -> Result<Vec<Duration>> {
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
        let mut command = self.prepare()?;
        let start = Instant::now();
        let output =
            command.stderr(Stdio::piped()).output().with_context(|| self.words.join(" "))?;
        let elapsed = start.elapsed();
        // `check` exits 1 when it has findings, and says nothing on stderr.
        let is_sound =
            output.status.success() || output.status.code() == Some(1) && output.stderr.is_empty();
        ensure!(
            is_sound,
            "{}: {}\n{}",
            self.words.join(" "),
            output.status,
            String::from_utf8_lossy(&output.stderr)
        );
        Ok(elapsed)
    }

    /// The most memory that it holds beyond mapped files, in MiB. Only Linux tells that, and only
    /// for the moment, so this polls during a run of its own.
    pub fn peak_memory(&self) -> Result<String> {
        let mut child = self.prepare()?.stderr(Stdio::null()).spawn()?;
        let status_path = format!("/proc/{}/status", child.id());
        let mut peak_kib = None;
        while child.try_wait()?.is_none() {
            let status = fs::read_to_string(&status_path).unwrap_or_default();
            let field =
                status.lines().find_map(|line| line.strip_prefix("RssAnon:")?.strip_suffix("kB"));
            peak_kib = peak_kib.max(field.and_then(|kib| kib.trim().parse::<u32>().ok()));
            std::thread::sleep(Duration::from_micros(100));
        }
        Ok(peak_kib.map_or("-".into(), |kib| format!("{:.1} MiB", f64::from(kib) / 1024.0)))
    }

    fn prepare(&self) -> Result<Command> {
        if self.needs != Output::Kept {
            remove(&self.output)?;
        }
        if self.needs == Output::EmptyFolder {
            fs::create_dir(&self.output)?;
        }
        let (program, args) = self.words.split_first().context("the command is empty")?;
        let mut command = Command::new(program);
        command.args(args).stdin(Stdio::null()).stdout(Stdio::null());
        Ok(command)
    }
}

pub fn milliseconds(time: Duration) -> String {
    format!("{:.1} ms", time.as_secs_f64() * 1e3)
}
