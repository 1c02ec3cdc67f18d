//! Long lists, a bounded part at a time.

use serde::Serialize;
use serde_json::{Value, json};

/// How a tool pages its reply: the `limit` unless one is given, and the most that may be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Paging {
    pub(crate) unit: &'static str,
    pub(crate) usual: usize,
    pub(crate) most: usize,
}

/// A page ends early once its items have this much JSON.
const MAX_BYTES: usize = 1 << 17;

impl Paging {
    /// For lists of names, which come whole if they can.
    pub(crate) const WIDE: Paging = Paging { unit: "results", usual: 1000, most: 1000 };
    /// For lists of which the first few usually answer the question.
    pub(crate) const NARROW: Paging = Paging { usual: 50, ..Paging::WIDE };
    /// For the contents of a file.
    pub(crate) const BYTES: Paging = Paging { unit: "bytes", usual: 1 << 14, most: 1 << 16 };

    pub(crate) fn window(self, offset: Option<usize>, limit: Option<usize>) -> Window {
        let limit = limit.filter(|&limit| limit > 0).unwrap_or(self.usual).min(self.most);
        Window { offset: offset.unwrap_or(0), limit, max_bytes: MAX_BYTES }
    }
}

/// The part of a list that a call asks for.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Window {
    pub(crate) offset: usize,
    pub(crate) limit: usize,
    max_bytes: usize,
}

pub(crate) struct Page {
    pub(crate) items: Vec<Value>,
    pub(crate) next_offset: Option<usize>,
}

impl Window {
    /// For one of `lists` that go into the same reply.
    pub(crate) fn shared_by(self, lists: usize) -> Window {
        Window { max_bytes: self.max_bytes / lists.max(1), ..self }
    }

    /// `report`, with its `lists` paged side by side and their whole lengths under `totals`.
    pub(crate) fn page_lists(self, report: impl Serialize, lists: &[&str]) -> Value {
        let (mut reply, window) = (json!(report), self.shared_by(lists.len()));
        let whole = lists.iter().filter_map(|&key| reply[key].as_array());
        // All end where the first one does, or the next page would repeat the rest of the others.
        let end = whole.filter_map(|list| window.page(list, |item| item).next_offset).min();
        for &key in lists {
            let Some(list) = reply.get_mut(key).and_then(Value::as_array_mut) else { continue };
            let total = list.len();
            list.truncate(end.unwrap_or(total));
            list.drain(..self.offset.min(list.len()));
            reply["totals"][key] = total.into();
        }
        reply["next_offset"] = end.into();
        reply
    }

    /// The page of `list`. Only the items on it are passed to `describe`.
    pub(crate) fn page<'a, T, U: Serialize>(
        self,
        list: &'a [T],
        describe: impl Fn(&'a T) -> U,
    ) -> Page {
        let offset = self.offset.min(list.len());
        let (mut items, mut bytes) = (Vec::new(), 0);
        for item in list[offset..].iter().take(self.limit) {
            let mut item = json!(describe(item));
            abridge(&mut item);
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

/// Cuts each list in `value` to the length of the longest page, and puts its whole length beside it
/// as `KEY_total`. Without this, one finding with thousands of places would fit in no reply.
pub(crate) fn abridge(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(abridge),
        Value::Object(fields) => {
            let mut totals = Vec::new();
            for (key, field) in fields.iter_mut() {
                if let Some(list) = field.as_array_mut().filter(|it| it.len() > Paging::WIDE.most) {
                    totals.push((format!("{key}_total"), list.len().into()));
                    list.truncate(Paging::WIDE.most);
                }
                abridge(field);
            }
            fields.extend(totals);
        }
        _ => {}
    }
}
