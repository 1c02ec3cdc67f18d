use std::path::{Path, PathBuf};

use anyhow::Result;
use hapi_archive::{Entry, ErrorKind, GamePath, OpenOptions, Verdict};
use indexmap::IndexMap;

use crate::status::Status;
use crate::ui::{self, Format, Job, Page, Size, count, number};

/// Decode everything, check every checksum, and name each damaged member
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  kbot hpi verify totala1.hpi mymod.ufo")]
pub struct Args {
    /// The archives
    #[arg(required = true)]
    archives: Vec<PathBuf>,
    #[command(flatten)]
    format: Format,
}

#[derive(serde::Serialize)]
struct Report {
    archives: Vec<Verified>,
}

#[derive(Default, serde::Serialize)]
struct Verified {
    archive: String,
    ok: bool,
    /// Why it could not be verified at all.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    /// Whether the game of its version would mount it.
    #[serde(skip_serializing_if = "Option::is_none")]
    game_mount: Option<Verdict>,
    files: usize,
    bytes: u64,
    damaged: Vec<hapi_archive::Error>,
    /// The members with each flaw that the game overlooks.
    quirks: IndexMap<String, Vec<GamePath>>,
}

impl Args {
    pub fn run(self, options: OpenOptions) -> Result<Status> {
        let mut report = Report { archives: Vec::new() };
        for path in &self.archives {
            let verified = match verify(path, options) {
                Err(error) if matches!(error.kind(), ErrorKind::Cancelled) => {
                    return Err(error.into());
                }
                Err(error) => {
                    ui::error(format_args!("{}: {}", path.display(), error.kind()));
                    hapi_context::remedy_of(&error).iter().for_each(ui::advise);
                    Verified { error: Some(error.kind().to_string()), ..Verified::default() }
                }
                Ok(verified) => verified,
            };
            let verified = Verified { archive: path.display().to_string(), ..verified };
            ui::errors(&verified.damaged);
            if !self.format.json && verified.error.is_none() {
                ui::print(|page| print_summary(page, &verified))?;
            }
            report.archives.push(verified);
        }
        if self.format.json {
            ui::print_json(&report)?;
        }
        Ok(Status::failure_if(report.archives.iter().any(|verified| !verified.ok)))
    }
}

fn verify(path: &Path, options: OpenOptions) -> hapi_archive::Result<Verified> {
    let archive = options.open(path)?;
    let files: Vec<Entry<'_>> = archive.tree().files().collect();
    let found = hapi_archive::verify(&files, &options.limits, &Job::new("Verifying"))?;
    let mut verified = Verified {
        game_mount: Some(archive.verdict(archive.version().game())),
        ok: found.damaged.is_empty(),
        files: files.len(),
        bytes: found.bytes,
        ..Verified::default()
    };
    verified.damaged.extend(found.damaged.into_iter().map(|(_, error)| error));
    for (file, quirk) in found.quirks {
        verified.quirks.entry(quirk.to_string()).or_default().push(file.path());
    }
    Ok(verified)
}

fn print_summary(page: &mut Page, verified: &Verified) {
    let files = count(verified.files, "file");
    page.text(format_args!("{}: ", verified.archive));
    if verified.ok {
        page.styled(ui::GOOD, "ok").line(format_args!(", {files}, {}", Size(verified.bytes)));
    } else {
        page.styled(ui::BAD, format_args!("{} of {files} damaged", number(verified.damaged.len())))
            .end();
    }
    // Sound members are of no use in an archive that the game passes over.
    if let Some(verdict) = verified.game_mount.as_ref().filter(|verdict| !verdict.is_mountable()) {
        super::print_verdict(page.text("  "), verdict);
    }
    for (quirk, members) in &verified.quirks {
        page.text(format_args!("  {quirk}, which the game overlooks: {}", members[0]));
        if members.len() > 1 {
            page.text(format_args!(" and {} more", number(members.len() - 1)));
        }
        page.end();
    }
}
