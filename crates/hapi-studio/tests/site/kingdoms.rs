//! The order that picks Kingdoms' winners.

use hapi_testkit::TestFolder;
use hapi_testkit::raw::{Item, V2};

use crate::open;

#[test]
fn every_page_that_names_a_winner_gives_the_order_the_dates_and_the_dispute() {
    let game = TestFolder::new();
    let dated = |date| V2::of([Item::stored("saber.fbi", "text").dated(date)]).bytes();
    let site = open(game.file("a.hpi", dated(86_400 * 2)).file("b.hpi", dated(86_400)));
    let order = "Winners follow the newest order";
    let picks = "overlay picks b.hpi (1970-01-02 00:00:00), newest picks a.hpi (1970-01-03";
    site.get("/").says(&[order, "differs on 1 path", "Disputed paths", "saber.fbi", picks]);
    site.get("/file?path=saber.fbi").says(&[order, picks]);
    site.get("/file?path=saber.fbi&view=layering").says(&[
        "a.hpi wins",
        "01-03",
        "b.hpi loses",
        "01-02",
    ]);
    for list in ["/files", "/files?q=saber", "/archive?name=a.hpi"] {
        site.get(list).says(&[order, "saber.fbi", "disputed", "1970-01-03"]);
    }
}
