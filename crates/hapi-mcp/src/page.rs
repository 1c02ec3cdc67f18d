//! Long lists, a bounded part at a time.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const MAX_ITEMS: usize = 1000;
/// A page ends early once its items have this much JSON.
const MAX_BYTES: usize = 1 << 17;

/// The part of a list that a call asks for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    offset: Offset,
    limit: usize,
    max_bytes: usize,
}

/// How many results to pass over: the `next_offset` of the reply before.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[schemars(inline)]
pub(crate) struct Offset(Option<usize>);

/// The most results to return, up to 1000.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[schemars(inline)]
pub(crate) struct Limit(Option<usize>);

pub(crate) struct Page {
    pub(crate) items: Vec<Value>,
    pub(crate) next_offset: Option<usize>,
}

impl Window {
    /// For lists of names, which come whole if they can.
    pub(crate) fn wide(offset: Offset, limit: Limit) -> Window {
        Window::new(offset, limit, MAX_ITEMS)
    }

    /// For lists of which the first few usually answer the question.
    pub(crate) fn narrow(offset: Offset, limit: Limit) -> Window {
        Window::new(offset, limit, 50)
    }

    fn new(offset: Offset, Limit(limit): Limit, default: usize) -> Window {
        let limit = limit.filter(|&limit| limit > 0).unwrap_or(default).min(MAX_ITEMS);
        Window { offset, limit, max_bytes: MAX_BYTES }
    }

    /// For one of `lists` that go into the same reply.
    pub(crate) fn shared_by(self, lists: usize) -> Window {
        Window { max_bytes: self.max_bytes / lists.max(1), ..self }
    }

    /// The page of `list`. Only the items on it are passed to `describe`.
    pub(crate) fn page<'a, T, U: Serialize>(
        self,
        list: &'a [T],
        describe: impl Fn(&'a T) -> U,
    ) -> Page {
        let offset = self.offset.0.unwrap_or(0).min(list.len());
        let (mut items, mut bytes) = (Vec::new(), 0);
        for item in list[offset..].iter().take(self.limit) {
            let item = json!(describe(item));
            bytes += item.to_string().len();
            items.push(item);
            if bytes >= self.max_bytes {
                break;
            }
        }
        Page { next_offset: Some(offset + items.len()).filter(|&end| end < list.len()), items }
    }
}

impl Page {
    /// `reply`, with the items under `key` and the keys that every paged reply has.
    pub(crate) fn into_reply(self, key: &str, mut reply: Value) -> Value {
        reply["returned"] = self.items.len().into();
        reply["next_offset"] = self.next_offset.into();
        reply[key] = self.items.into();
        reply
    }
}
