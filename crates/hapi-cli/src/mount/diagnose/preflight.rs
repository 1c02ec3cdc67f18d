//! What `--with` would change, as `check` and `conflicts` both tell it.

use hapi_vfs::report::{Addition, Preflight};

use super::conflicts::print_conflicts;
use crate::mount::archives::print_skipped;
use crate::mount::detail::Detail;
use crate::ui::{self, Page, count, number};

pub fn print(page: &mut Page, preflight: &Preflight, detail: Detail) {
    preflight.additions.iter().for_each(|addition| print_addition(page, addition, detail));
    if !preflight.skipped_additions.is_empty() {
        page.heading("Would not mount");
        print_skipped(page, &preflight.skipped_additions);
    }
    for origin in &preflight.pushed_past_slot_ten {
        page.end();
        let message =
            "would be pushed past the tenth .hpi slot; as a .ufo, the addition would take no slot";
        page.styled(ui::CAUTION, format_args!("{} {message}", origin.source)).end();
    }
}

fn print_addition(page: &mut Page, addition: &Addition, detail: Detail) {
    let place = &addition.placement;
    page.end();
    page.styled(ui::STRONG, &addition.origin.source);
    page.text(format_args!(
        " would mount as archive {} of {} ({})",
        place.position, place.archives, place.group
    ));
    place.after.iter().for_each(|name| _ = page.text(format_args!(", after {name}")));
    place.before.iter().for_each(|name| _ = page.text(format_args!(", before {name}")));
    page.line(if addition.replaces { ", in place of the one installed" } else { "" });
    if let Some(installed) = &addition.stays_beside {
        page.paragraph("", ui::CAUTION, format_args!(
            "This disk tells upper from lower case, so the installed {installed} would stay and \
             mount too. Remove that one, or give this one its name."
        ));
    }
    if !addition.problems.is_empty() {
        page.styled(ui::BAD, "But the folder cannot be packed as it is:").end();
        detail.print(page, &addition.problems, |page, problem| {
            page.line(format_args!("  {problem}"));
        });
    }
    let is_whole = addition.winning_files == addition.files;
    let share =
        format!("{} of its {}", number(addition.winning_files), count(addition.files, "file"));
    page.styled(if is_whole { ui::GOOD } else { ui::CAUTION }, share)
        .line(if addition.winning_files == 1 { " wins its path" } else { " win their path" });

    print_conflicts(page, &addition.loses, detail, |page, conflict| {
        page.styled(ui::BAD, format_args!("It loses to {}", conflict.winner.source));
    });
    print_conflicts(page, &addition.overrides, detail, |page, conflict| {
        page.styled(ui::STRONG, format_args!("It overrides {}", conflict.loser.source));
    });
}
