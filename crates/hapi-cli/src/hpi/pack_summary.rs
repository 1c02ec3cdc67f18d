//! What `pack` and `repack` print when they are done.

use std::fmt::Display;

use hapi_archive::{Overridden, PackReport};

use crate::ui::{Page, Size, count, number, percent};

/// How many lost files are named without `--verbose`.
const MOST_NAMED: usize = 20;

pub fn print_summary(page: &mut Page, archive: &str, report: &PackReport, verbose: bool) {
    let PackReport { written, left_out, dropped, .. } = report;
    let (before, after) = (written.uncompressed_size, written.file_size);
    let (files, ratio) = (count(written.files, "file"), percent(after, before));
    page.line(format_args!(
        "Packed {files} into {archive}: {} to {} ({ratio})",
        Size(before),
        Size(after)
    ));
    if written.copied_files > 0 {
        page.line(format_args!("  {} checked and copied unchanged", number(written.copied_files)));
    }
    if written.stored_files + written.shared_files > 0 {
        let (stored, shared) = (number(written.stored_files), number(written.shared_files));
        page.line(format_args!(
            "  {stored} stored as they are, {shared} sharing an identical file's data"
        ));
    }
    for (paths, why) in [
        (&left_out.hidden, "dot-files; --hidden includes them"),
        (&left_out.excluded, "excluded"),
        (&left_out.target, "the target itself"),
        (&left_out.passed_over, "inputs of their own"),
    ] {
        if !paths.is_empty() {
            page.line(format_args!("  {} left out ({why})", number(paths.len())));
            paths.iter().filter(|_| verbose).for_each(|path| page.line(format_args!("    {path}")));
        }
    }
    let overridden = written.overridden.iter().map(|Overridden { path, kept, dropped, .. }| {
        format!("{path}: from {kept}, not from {dropped}")
    });
    print_losses(page, "dropped for an earlier input's different copy", overridden, verbose);
    print_losses(page, &format!("dropped from the old {archive}"), dropped.iter(), verbose);
    super::print_verdict(page, &written.game_mount);
}

fn print_losses(
    page: &mut Page,
    why: &str,
    losses: impl ExactSizeIterator<Item = impl Display>,
    verbose: bool,
) {
    let total = losses.len();
    let named = if verbose { total } else { total.min(MOST_NAMED) };
    if total > 0 {
        page.line(format_args!("  {} {why}:", count(total, "file")));
    }
    losses.take(named).for_each(|loss| page.line(format_args!("    {loss}")));
    if named < total {
        page.line(format_args!("    and {} more; --verbose names them", number(total - named)));
    }
}
