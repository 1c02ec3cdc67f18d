use std::io;
use std::path::Path;

use hapi_archive::{ExtractReport, Pattern};

use super::{Format, Size, count, number};
use crate::status::Status;

/// Tells how an extract or a flatten went.
pub fn report_extraction(
    report: &ExtractReport,
    target: &Path,
    is_verified: bool,
    format: Format,
) -> io::Result<Status> {
    super::errors(&report.failures);
    for path in &report.not_portable {
        super::warning(format_args!("{path}: written, but this name cannot exist on Windows"));
    }
    if report.shadowed > 0 {
        let files = count(report.shadowed, "member");
        super::note(format_args!(
            "passed over {files} that a later one of the same name hides from the game"
        ));
    }
    format.print(report, |page| {
        let verb = if is_verified { "Wrote and verified" } else { "Wrote" };
        let (files, size) = (count(report.written, "file"), Size(report.bytes_written));
        page.text(format_args!("{verb} {files} ({size}) in {}", target.display()));
        if report.unchanged > 0 {
            page.text(format_args!("; {} already there", number(report.unchanged)));
        }
        if !report.failures.is_empty() {
            page.text("; ")
                .styled(super::BAD, format_args!("{} failed", number(report.failures.len())));
        }
        page.end();
    })?;
    Ok(Status::failure_if(!report.failures.is_empty()))
}

/// The message for a glob that selects no file.
pub fn no_match(pattern: &Pattern) -> String {
    let glob = pattern.as_str();
    let hint = if glob.contains(['*', '.']) {
        String::new()
    } else {
        format!("; for part of a name use \"*{glob}*\", and for a whole folder \"{glob}/**\"")
    };
    format!("no file matches \"{glob}\"{hint}")
}
