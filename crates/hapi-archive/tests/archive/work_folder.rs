//! What a folder packs to.

use hapi_archive::{ErrorKind, Existing, GamePath, PackFault, WorkFolder, WorkOptions, save_bytes};
use hapi_testkit::TestFolder;

use crate::support::{assert_fails, contents};

fn kinds(work: &WorkFolder) -> Vec<&ErrorKind> {
    work.problems().iter().map(|problem| problem.kind()).collect()
}

#[test]
fn what_stays_out_is_listed_with_its_reason() {
    let folder = TestFolder::new();
    folder.file(".git/config", "").file("a.bak", "").file("base.hpi", "").file("a", "1");
    let exclude = vec!["*.bak".parse().unwrap(), "".parse().unwrap()];
    let options =
        WorkOptions { exclude, pass_over: vec![folder.join("base.hpi")], ..WorkOptions::default() };
    let work = options.open(&folder).unwrap();
    assert_eq!(contents(work.tree()), ["a=1"]);
    let left_out = work.left_out();
    assert_eq!(
        [&left_out.hidden[..], &left_out.excluded, &left_out.passed_over],
        [".git", "a.bak", "base.hpi"].map(|path| [GamePath::new(path)])
    );
}

#[test]
fn each_name_that_no_archive_can_hold_is_one_problem() {
    let folder = TestFolder::new();
    folder.file("日本/a", "").file("日本/b", "").file(format!("{0}/{0}/a", "x".repeat(128)), "");
    let work = WorkFolder::open(&folder).unwrap();
    assert!(matches!(
        kinds(&work)[..],
        [ErrorKind::Pack(PackFault::Unencodable), ErrorKind::Pack(PackFault::PathTooLong(257))]
    ));
}

#[test]
fn saved_bytes_replace_other_bytes_only_on_request() {
    let folder = TestFolder::new();
    let path = folder.join("new/a.png");
    save_bytes(&path, b"1", Existing::Keep).unwrap();
    save_bytes(&path, b"1", Existing::Keep).unwrap();
    assert_fails!(save_bytes(&path, b"2", Existing::Keep), ErrorKind::WouldOverwrite);
    save_bytes(&path, b"3", Existing::Replace).unwrap();
    assert_eq!(folder.listing(), ["new/", "new/a.png"]);
    assert_eq!(folder.read("new/a.png"), b"3");
}

#[cfg(unix)]
mod links {
    use hapi_archive::{Filter, Folder, Limits, Writer};

    use super::*;

    #[test]
    fn a_link_into_a_dot_folder_is_refused_even_when_links_are_followed() {
        let folder = TestFolder::new();
        folder.file(".git/config", "secret").link("docs", ".git").link("c", ".git/config");
        let options = WorkOptions { follow_links: true, ..WorkOptions::default() };
        let work = options.open(&folder).unwrap();
        assert_eq!(contents(work.tree()), [""; 0]);
        assert!(matches!(
            kinds(&work)[..],
            [
                ErrorKind::Pack(PackFault::LinkToHidden(_)),
                ErrorKind::Pack(PackFault::LinkToHidden(_))
            ]
        ));
    }

    #[test]
    fn an_excluded_file_does_not_come_back_through_a_link() {
        let folder = TestFolder::new();
        folder.file("notes/private", "secret").link("docs", "notes");
        let exclude = vec!["notes/private".parse().unwrap()];
        let work = WorkOptions { exclude, ..WorkOptions::default() }.open(&folder).unwrap();
        assert!(matches!(kinds(&work)[..], [ErrorKind::Pack(PackFault::LinkToExcluded(_))]));
    }

    #[test]
    fn a_plainly_opened_folder_leaks_nothing_into_an_archive() {
        let folder = TestFolder::new();
        folder.file("secret", "").file("mod/.env", "").link("mod/readme", "../secret");
        let opened = Folder::open(folder.join("mod")).unwrap();
        assert_eq!(contents(opened.tree()), [""; 0]);
        let merged = Writer::new().merge(&[opened.tree()], &Filter::default());
        assert_fails!(merged, ErrorKind::LinkLeadsOutside(_));
    }

    #[test]
    fn a_scan_marks_what_a_link_takes_outside() {
        let folder = TestFolder::new();
        folder.file("far/d/a", "").file("game/b", "").link("game/c", "b").link("game/x", "../far");
        let scanned = Folder::scan(folder.join("game"), Limits::default(), |_| true).unwrap();
        let outside = scanned.tree().entries().filter(|entry| entry.is_outside());
        assert!(outside.map(|entry| entry.path().to_string()).eq(["x", "x/d", "x/d/a"]));
        let file = scanned.tree().file("x/d/a").unwrap();
        assert_fails!(file.ensure_inside(), ErrorKind::LinkLeadsOutside(_));
    }

    #[test]
    fn links_that_double_at_each_level_fail_the_scan() {
        let folder = TestFolder::new();
        for level in 0..24 {
            let next = format!("../d{}", level + 1);
            folder.file(format!("d{level}/file"), "");
            folder.link(format!("d{level}/a"), &next).link(format!("d{level}/b"), &next);
        }
        assert_fails!(Folder::open(&folder), ErrorKind::LinksMultiply(_));
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_file_that_a_folder_of_its_name_would_hide_is_a_problem() {
        let folder = TestFolder::new();
        let work = WorkFolder::open(folder.file("UNITS", "").file("units/a", "")).unwrap();
        assert!(matches!(kinds(&work)[..], [ErrorKind::Clash(_)]));
    }
}
