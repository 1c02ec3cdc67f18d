//! The studio's rows: a gallery from a cold start, and many requests at once after a change.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Instant, SystemTime};

use anyhow::{Context, Result, ensure};

use super::inputs::{Input, Inputs};
use super::say;
use super::timing::{Bench, files_in};

/// As many connections as a browser opens to one site.
const CONNECTIONS: usize = 6;
const CROWD: usize = 32;

/// Takes a row's measurements on a game, and gives its cells.
type Measure = fn(&Bench, &Path) -> Result<String>;

const ROWS: [(&str, Measure); 3] = [
    ("`studio`, start to the gallery of units", |bench, game| gallery(bench, game, "units")),
    ("`studio`, start to the gallery of maps", |bench, game| gallery(bench, game, "maps")),
    ("`studio`, 32 requests after a change", crowd),
];

/// Prints further rows of the main table.
pub fn run(bench: &Bench, inputs: &Inputs<'_>) -> Result<()> {
    for (name, measure) in ROWS.iter().filter(|(name, _)| name.contains(&bench.only)) {
        let cells = measure(bench, &inputs.get(Input::Game)?).context(*name)?;
        say(format_args!("| {name} | {cells} | |"));
    }
    Ok(())
}

/// From the start of the process to the last picture of the page, which holds several screens.
fn gallery(bench: &Bench, game: &Path, kind: &str) -> Result<String> {
    let [time, memory] = medians(bench, || {
        let start = Instant::now();
        let studio = Studio::start(bench, game)?;
        let page = studio.get(&format!("/definitions?kind={kind}"), "document")?;
        let sources = page.split(" src=\"").filter(|rest| rest.starts_with("/thumbnail"));
        let sources =
            sources.filter_map(|rest| Some(rest.split_once('"')?.0.replace("&amp;", "&")));
        let pictures = Vec::from_iter(sources);
        ensure!(!pictures.is_empty(), "the gallery is empty");
        at_once(CONNECTIONS, |connection| {
            for picture in pictures.iter().skip(connection).step_by(CONNECTIONS) {
                ensure!(studio.get(picture, "image")?.contains("image/png"), "{picture} is blank");
            }
            Ok(())
        })?;
        Ok([start.elapsed().as_secs_f64() * 1e3, studio.peak_mib()])
    })?;
    Ok(format!("{time:.1} ms | {memory:.1} MiB | "))
}

/// Problems is the page that waits for the most work: a mount, the definitions and the check.
fn crowd(bench: &Bench, game: &Path) -> Result<String> {
    let archive = files_in(game)?.into_iter().find(|path| path.is_file()).context("no archive")?;
    let measure = |requests| {
        medians(bench, || {
            let studio = Studio::start(bench, game)?;
            let ask = |_| studio.get("/problems", "document").map(drop);
            ask(0)?;
            File::options().write(true).open(&archive)?.set_modified(SystemTime::now())?;
            let (start, cpu_before) = (Instant::now(), studio.cpu_time());
            at_once(requests, ask)?;
            let time = start.elapsed().as_secs_f64() * 1e3;
            Ok([time, studio.cpu_time() - cpu_before, studio.peak_mib()])
        })
    };
    let ([_, lone_cpu, lone_memory], [time, cpu, memory]) = (measure(1)?, measure(CROWD)?);
    Ok(format!(
        "{time:.1} ms | {memory:.1} MiB | {:.2}x the CPU and {:.2}x the memory of one request",
        cpu / lone_cpu,
        memory / lone_memory
    ))
}

/// The median of each figure that `trial` gives.
fn medians<const N: usize>(
    bench: &Bench,
    trial: impl Fn() -> Result<[f64; N]>,
) -> Result<[f64; N]> {
    let mut runs = (0..bench.runs).map(|_| trial()).collect::<Result<Vec<_>>>()?;
    Ok(std::array::from_fn(|figure| {
        runs.sort_by(|a, b| a[figure].total_cmp(&b[figure]));
        runs[runs.len() / 2][figure]
    }))
}

/// Runs `job` on so many threads, each with its number.
fn at_once(threads: usize, job: impl Fn(usize) -> Result<()> + Copy + Send) -> Result<()> {
    thread::scope(|scope| {
        let jobs = Vec::from_iter((0..threads).map(|number| scope.spawn(move || job(number))));
        jobs.into_iter().try_for_each(|job| job.join().expect("a request does not panic"))
    })
}

/// A running `kbot studio`, which ends when this is dropped.
struct Studio {
    process: Child,
    address: String,
}

impl Studio {
    fn start(bench: &Bench, game: &Path) -> Result<Studio> {
        let mut command = Command::new(&bench.kbot);
        command.args(["studio", "--port", "0"]).arg(game);
        let process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let (mut studio, mut url) = (Studio { process, address: String::new() }, String::new());
        BufReader::new(studio.process.stdout.as_mut().context("no pipe")?).read_line(&mut url)?;
        studio.address = url.split('/').nth(2).context("the studio did not start")?.to_owned();
        Ok(studio)
    }

    /// The whole response. `destination` is what a browser would say that it is for.
    fn get(&self, target: &str, destination: &str) -> Result<String> {
        let request = format!(
            "GET {target} HTTP/1.1\r\nHost: {}\r\nSec-Fetch-Dest: {destination}\r\n\
             Connection: close\r\n\r\n",
            self.address
        );
        let (mut connection, mut response) = (TcpStream::connect(&self.address)?, Vec::new());
        connection.write_all(request.as_bytes())?;
        connection.read_to_end(&mut response)?;
        ensure!(response.starts_with(b"HTTP/1.1 200"), "{target} failed");
        Ok(String::from_utf8_lossy(&response).into_owned())
    }

    /// The nanoseconds that its living threads have run. Only Linux tells, so elsewhere it is 0.
    fn cpu_time(&self) -> f64 {
        let threads = files_in(format!("/proc/{}/task", self.process.id()).as_ref());
        let spent = |thread: &Path| number_after("", &thread.join("schedstat"));
        threads.iter().flatten().filter_map(|thread| spent(thread)).sum()
    }

    /// The most memory that it has held, its own code included. Only Linux tells.
    fn peak_mib(&self) -> f64 {
        let status = format!("/proc/{}/status", self.process.id());
        number_after("VmHWM:", status.as_ref()).unwrap_or(f64::NAN) / 1024.0
    }
}

impl Drop for Studio {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

fn number_after(label: &str, file: &Path) -> Option<f64> {
    fs::read_to_string(file).ok()?.split_once(label)?.1.split_whitespace().next()?.parse().ok()
}
