//! Who the advice is for. There is one user, so it is set once for all that a command prints.

use std::sync::{Mutex, PoisonError};

use hapi_archive::Remedy;
use hapi_context::{Advisor, Step};
use hapi_defs::Action;

static ADVISOR: Mutex<Option<Advisor>> = Mutex::new(None);

/// Makes the commands that are advised from now on fit the game in hand.
pub fn set_advisor(advisor: Advisor) {
    *ADVISOR.lock().unwrap_or_else(PoisonError::into_inner) = Some(advisor);
}

pub(super) fn step<A: Clone + Into<Action>>(remedy: &Remedy<A>) -> Option<Step> {
    ADVISOR.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert_default().step(remedy)
}
