//! Archives from other packers, against what independent readers found in them.

use hapi_archive::Archive;
use hapi_testkit::{RealMember, kbot};

use crate::Hpi;

/// Runs `check` on each real archive's path and members.
fn for_each_archive(check: impl Fn(&str, &[RealMember])) {
    let members = RealMember::all();
    assert_eq!(members.len(), 275);
    for members in members.chunk_by(|a, b| a.archive == b.archive) {
        check(members[0].archive.to_str().unwrap(), members);
    }
}

#[test]
#[ignore = "needs KBOT_REAL_DATA"]
fn every_real_member_verifies_and_extracts_with_its_known_bytes() {
    for_each_archive(|archive, members| {
        let kbot = kbot!();
        kbot.run(&["hpi", "verify", archive]).exits(0);
        let report = kbot.run(&["hpi", "extract", archive, "-t", ".", "--json"]).exits(0).json();
        assert_eq!(report["written"], members.len(), "{archive}");
        members.iter().for_each(|member| member.assert_is(&kbot.work.read(&member.path)));
    });
}

#[test]
#[ignore = "needs KBOT_REAL_DATA"]
fn every_real_archive_survives_repack_with_the_same_entries_in_the_same_order() {
    let entries = |archive: &Archive| -> Vec<_> {
        archive.tree().entries().map(|entry| (entry.path().to_string(), entry.modified())).collect()
    };
    for_each_archive(|archive, members| {
        let kbot = kbot!();
        kbot.run(&["hpi", "repack", archive, "-t", "new.ufo"]).exits(0).prints("would mount: yes");
        kbot.hpi("verify new.ufo").exits(0);

        let (old, new) = (Archive::open(archive).unwrap(), kbot.archive("new.ufo"));
        assert_eq!((new.version(), new.method()), (old.version(), old.method()), "{archive}");
        assert_eq!(entries(&new), entries(&old), "{archive}");
        members.iter().for_each(|member| member.assert_is(&new.tree().read(&member.path).unwrap()));
    });
}
