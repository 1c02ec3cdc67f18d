//! Every command that names a winner in a Kingdoms folder says by which order.

use hapi_testkit::raw::{Item, V2};

use super::*;

const DISPUTE: &str = "overlay picks b.hpi (1970-01-01 00:01:00), newest picks a.hpi (1970-01-02";

/// By name `b.hpi` wins `x.txt`, and by date `a.hpi` does.
fn contradicted() -> Kbot {
    let kbot = kbot!();
    for (name, date) in [("a", 86_400), ("b", 60)] {
        let members = [Item::stored("x.txt", name).dated(date), Item::stored(name, "")];
        kbot.work.file(format!("game/{name}.hpi"), V2::of(members).bytes());
    }
    kbot
}

#[test]
fn the_dates_decide_the_default_and_the_option_overrules_them() {
    let kbot = contradicted();
    assert_eq!(mount(&kbot, "cat x.txt -C game").stdout, "a");
    assert_eq!(mount(&kbot, "cat x.txt -C game --order overlay").stdout, "b");
}

#[test]
fn each_report_gives_the_order_its_reason_and_the_dispute() {
    let kbot = contradicted();
    for command in ["which x.txt", "conflicts", "ls", "find *", "archives", "stats", "flatten out"]
    {
        let run = mount(&kbot, &format!("{command} -C game")).exits(0);
        let said = run.stdout + &run.stderr;
        assert!(said.contains("newest order (overlay would pick an older x.txt)"), "{said}");
        assert!(said.contains(DISPUTE), "{said}");

        let json = mount(&kbot, &format!("{command} -C game --order overlay --json")).json();
        assert_eq!([&json["order"], &json["order_basis"]], ["overlay", "as chosen"], "{command}");
        assert!(json.to_string().contains(r#""date":86400"#), "{json}");
    }
}
