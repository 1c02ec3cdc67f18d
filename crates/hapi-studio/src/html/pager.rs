//! One page of a long list.

use std::ops::Range;

use maud::{Markup, html};

use super::number;
use crate::routes::PageNumber;

#[derive(Clone, Copy)]
pub struct Pager {
    total: usize,
    page_len: usize,
    /// From 1.
    page: usize,
}

impl Pager {
    /// The usual length of a page.
    pub const ROWS: usize = 100;
    /// The length of a page of pictures, which fills rows of two to six.
    pub const PICTURES: usize = 60;

    /// A page past the end is the last, since a list can shrink under a bookmark.
    pub fn new(total: usize, page_len: usize, page: PageNumber) -> Pager {
        let pager = Pager { total, page_len, page: 1 };
        Pager { page: page.unwrap_or(1).clamp(1, pager.last()), ..pager }
    }

    pub fn range(self) -> Range<usize> {
        (self.page - 1) * self.page_len..self.total.min(self.page * self.page_len)
    }

    pub fn of<T>(self, items: &[T]) -> &[T] {
        &items[self.range()]
    }

    /// Links to the ends and the neighbours, unless everything fits on one page.
    pub fn links(self, href: impl Fn(PageNumber) -> String) -> Markup {
        let (page, last, range) = (self.page, self.last(), self.range());
        let href = |page| (1..=last).contains(&page).then(|| href((page > 1).then_some(page)));
        let mut stops = vec![1, (page - 1).max(1), page, (page + 1).min(last), last];
        stops.dedup();
        html! {
            @if last > 1 {
                nav.pager aria-label="Pages" {
                    p { (number(range.start + 1)) "–" (number(range.end)) " of " (number(self.total)) }
                    a rel="prev" href=[href(page - 1)] { "Previous" }
                    @for (index, &stop) in stops.iter().enumerate() {
                        @if index > 0 && stops[index - 1] + 1 < stop { span { "…" } }
                        a href=[href(stop)] aria-current=[(stop == page).then_some("page")] {
                            (number(stop))
                        }
                    }
                    a rel="next" href=[href(page + 1)] { "Next" }
                }
            }
        }
    }

    fn last(self) -> usize {
        self.total.div_ceil(self.page_len).max(1)
    }
}
