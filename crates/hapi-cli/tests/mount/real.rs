//! Archives that other tools packed.

use std::collections::BTreeMap;
use std::fs;

use hapi_testkit::real_data;

use super::*;

fn mount_real(kbot: &Kbot, folder: &str, args: &[&str]) -> Value {
    let folder = real_data().join("archives").join(folder);
    Run::of(kbot.command(&["mount", "-C"]).arg(folder).args(args).arg("--json")).exits(0).json()
}

#[test]
#[ignore = "needs KBOT_REAL_DATA"]
fn both_folders_mount_whole_and_flatten_to_their_winning_members() {
    let members = fs::read_to_string(real_data().join("archives/members.tsv")).unwrap();
    let members: Vec<Vec<&str>> = members.lines().map(|row| row.split('\t').collect()).collect();
    for (folder, game, archives) in [("ta", "totala", 5), ("kingdoms", "takingdoms", 13)] {
        let kbot = kbot!();
        let report = mount_real(&kbot, folder, &["archives", "--order", "overlay"]);
        let order = column(&report["mount_order"], "name");
        assert_eq!((report["game"].as_str(), order.len()), (Some(game), archives));

        let mut sizes = BTreeMap::new();
        for archive in order.iter().rev().map(|name| format!("{folder}/{name}")) {
            let own = members.iter().filter(|row| row[0] == archive);
            sizes.extend(own.map(|row| (row[1].to_ascii_lowercase(), row[2])));
        }
        let flattened =
            mount_real(&kbot, folder, &["flatten", "out", "--verify", "--order", "overlay"]);
        assert_eq!(flattened["written"], sizes.len());
        for (path, size) in sizes {
            assert_eq!(kbot.work.read(format!("out/{path}")).len().to_string(), size, "{path}");
        }
    }
}

#[test]
#[ignore = "needs KBOT_REAL_DATA"]
fn the_two_kingdoms_orders_pick_different_copies_of_lifsaber() {
    let kbot = kbot!();
    let by_default = mount_real(&kbot, "kingdoms", &["which", "units/lifsaber.fbi"]);
    assert_eq!(by_default["active_source"], "Melees Stuck Fix.hpi");
    for (order, source, size) in
        [("overlay", "Misspellings Fix.hpi", 1257), ("newest", "Melees Stuck Fix.hpi", 1254)]
    {
        let run =
            |args: &[&str]| mount_real(&kbot, "kingdoms", &[args, &["--order", order]].concat());
        let which = run(&["which", "units/lifsaber.fbi"]);
        assert_eq!(
            (which["active_source"].as_str(), which["size"].as_u64()),
            (Some(source), Some(size))
        );
        assert_eq!(run(&["archives"])["order_disagreements"], 2);
    }
}
