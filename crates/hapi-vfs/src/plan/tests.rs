use hapi_archive::Foreign;

use super::*;
use crate::{Basis, Profile};

fn annihilation() -> Rules {
    Rules {
        game: Game::TotalAnnihilation,
        game_basis: Basis::Chosen,
        profile: Profile::default(),
        profile_basis: Basis::Chosen,
        order: Order::Overlay,
        order_basis: Basis::Chosen,
        language: Default::default(),
        first_scan: false,
    }
}

fn kingdoms(order: Order) -> Rules {
    Rules { game: Game::Kingdoms, order, ..annihilation() }
}

/// The mount order, and the skipped names with their codes, as words. In `listing`, `1:a.hpi` is on
/// disc 1, and a name that holds `zip` is no archive.
fn planned(listing: &str, rules: &Rules) -> (String, String) {
    let names: Vec<&str> = listing.split(' ').collect();
    let paths: Vec<GamePath> =
        names.iter().map(|name| name.rsplit(':').next().unwrap().into()).collect();
    let facts = names.iter().zip(&paths).map(|(name, path)| Facts {
        path,
        disc: name.split_once(':').map(|(disc, _)| disc.parse().unwrap()),
        fault: name
            .contains("zip")
            .then_some(SkipReason::Refused(Refusal::NotAnArchive(Foreign::Packed("zip")))),
    });
    let Plan { mounted, skipped } = plan(&facts.collect::<Vec<_>>(), rules);
    let mounted: Vec<_> = mounted.iter().map(|&(index, _)| names[index]).collect();
    let skipped: Vec<_> =
        skipped.iter().map(|(index, why)| format!("{}={}", names[*index], why.code())).collect();
    (mounted.join(" "), skipped.join(" "))
}

/// Checks the plan for `mounted` and `skipped` together, listed in two different orders.
#[track_caller]
fn assert_plan(rules: &Rules, mounted: &str, skipped: &str) {
    let words = mounted.split_whitespace().chain(skipped.split_whitespace());
    let mut names: Vec<&str> = words.map(|word| word.split('=').next().unwrap()).collect();
    names.sort_unstable();
    for _ in 0..2 {
        assert_eq!(planned(&names.join(" "), rules), (mounted.into(), skipped.into()));
        names.reverse();
    }
}

const TEN: &str = "h0.hpi h1.hpi h2.hpi h3.hpi h4.hpi h5.hpi h6.hpi h7.hpi h8.hpi h9.hpi";

#[test]
fn groups_come_before_names() {
    assert_plan(&annihilation(), "rev31.gp3 y.ccx z.ccx m.ufo a.hpi", "");
}

#[test]
fn names_and_extensions_match_in_any_case() {
    assert_plan(&annihilation(), "REV31.Gp3 z.CCX a.UFO B.ufo c.Ufo a.HPI", "");
}

#[test]
fn names_sort_as_upper_case_bytes() {
    assert_plan(&annihilation(), "10.ufo 9.ufo A-B.ufo a.ufo ab.ufo A_B.ufo [a].ufo _a.ufo", "");
}

#[test]
fn discs_come_in_the_order_given_between_the_tenth_hpi_and_the_rest() {
    let order = format!("{TEN} 0:y.hpi 0:z.hpi 1:a.hpi x.hpi y.hpi");
    assert_plan(&annihilation(), &order, "");
}

#[test]
fn a_disc_takes_no_slot() {
    assert_plan(&annihilation(), "z.hpi 0:a.hpi", "");
}

#[test]
fn the_first_scan_stops_at_ten_but_keeps_discs() {
    let rules = Rules { first_scan: true, ..annihilation() };
    assert_plan(&rules, &format!("z.ufo {TEN} 0:a.hpi"), "x.hpi=mount-limit");
}

#[test]
fn an_archive_that_does_not_mount_takes_no_slot() {
    let rules = Rules { first_scan: true, ..annihilation() };
    assert_plan(&rules, TEN, "a-zip.hpi=not-an-archive b/b.hpi=subdirectory");
}

#[test]
fn only_the_profiles_gp3_mounts() {
    assert_plan(&annihilation(), "rev31.gp3", "rev30.gp3=revision TAESC.gp3=revision");
    let rules = Rules { profile: Profile::named("escalation").unwrap(), ..annihilation() };
    assert_plan(&rules, "taesc.gp3 a.ccx", "rev31.gp3=revision");
}

#[test]
fn nothing_mounts_from_a_subfolder() {
    assert_plan(&annihilation(), "", "old/a.ufo=subdirectory old/rev31.gp3=subdirectory");
}

#[test]
fn a_map_pack_is_not_sent_to_the_top_level_where_it_would_not_mount_either() {
    assert_plan(&annihilation(), "", "a.kmp=extension maps/a.kmp=extension");
    assert_plan(&kingdoms(Order::Overlay), "Maps/a.kmp", "a.kmp=extension old/a.kmp=extension");
}

#[test]
fn a_zip_is_called_a_zip_rather_than_a_wrong_extension() {
    assert_plan(&annihilation(), "", "a.pak=extension a.zip=not-an-archive");
}

#[test]
fn in_the_overlay_order_later_extensions_and_lower_cased_names_win() {
    let order = "a.ufo b.gp3 a.gp3 c.ccx IPData.hpi data.hpi AB.hpi a_b.hpi maps/z.kmp";
    assert_plan(&kingdoms(Order::Overlay), order, "old/a.hpi=subdirectory");
}

#[test]
fn the_newest_order_takes_hpi_then_ufo_by_upper_cased_name() {
    let order = "ab.hpi A_B.hpi z.hpi a.ufo maps/a.kmp";
    assert_plan(&kingdoms(Order::Newest), order, "a.ccx=extension a.gp3=extension");
}

#[test]
fn kingdoms_has_no_slot_limit() {
    let rules = Rules { first_scan: true, ..kingdoms(Order::Newest) };
    assert_plan(&rules, &format!("{TEN} x.hpi"), "");
}

#[test]
fn a_kingdoms_disc_comes_after_the_game_folder() {
    assert_plan(&kingdoms(Order::Overlay), "a.hpi 0:b.hpi 0:a.hpi 1:z.hpi", "");
    assert_plan(&kingdoms(Order::Newest), "z.hpi z.ufo 0:a.hpi", "");
}
