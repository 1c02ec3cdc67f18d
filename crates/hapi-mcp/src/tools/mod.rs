//! The tools. Each is the struct of its arguments, whose comments are what a client is shown.

mod addons;
mod call;
mod comparison;
mod contexts;
mod files;
mod games;
mod grep;
mod host;
mod hpi;
mod loaders;
mod maps;
mod pictures;
mod references;
mod sprites;

use std::fmt::Display;
use std::str::FromStr;

use hapi_archive::Remedy;
use hapi_context::Advisor;
use hapi_defs::Action;
use rmcp::model::ToolAnnotations;
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use self::call::Call;
use crate::page::Paging;
use crate::{Error, Reply, Result, Server};

pub(crate) const ALL: &[Registered] = &[
    Registered::of::<games::GameData>(),
    Registered::of::<files::Find>(),
    Registered::of::<files::List>(),
    Registered::of::<files::Stat>(),
    Registered::of::<files::Read>(),
    Registered::of::<grep::Grep>(),
    Registered::of::<loaders::Defs>(),
    Registered::of::<loaders::Check>(),
    Registered::of::<references::Needs>(),
    Registered::of::<references::UsedBy>(),
    Registered::of::<comparison::Diff>(),
    Registered::of::<comparison::Manifest>(),
    Registered::of::<addons::Lift>(),
    Registered::of::<addons::Fix>(),
    Registered::of::<hpi::Info>(),
    Registered::of::<hpi::List>(),
    Registered::of::<hpi::ExtractFile>(),
    Registered::of::<sprites::List>(),
    Registered::of::<sprites::Export>(),
    Registered::of::<maps::Describe>(),
    Registered::of::<maps::Preview>(),
    Registered::of::<maps::Lint>(),
    Registered::of::<contexts::List>(),
    Registered::of::<contexts::Current>(),
];

trait Tool: DeserializeOwned + JsonSchema + 'static {
    const NAME: &str;
    const IS_READ_ONLY: bool = true;
    /// Whether it takes `game_data`.
    const IS_ABOUT_A_GAME: bool = true;
    /// Set if it takes `offset` and `limit`.
    const PAGING: Option<Paging> = None;

    fn run(self, call: &Call<'_>) -> Result<Value>;
}

/// A [`Tool`] of any type.
pub(crate) struct Registered {
    name: &'static str,
    pub(crate) describe: fn() -> rmcp::model::Tool,
    call: fn(&Server, Value) -> Result<Reply>,
}

impl Registered {
    const fn of<T: Tool>() -> Registered {
        Registered { name: T::NAME, describe: describe::<T>, call: call::<T> }
    }
}

impl Server {
    /// Runs one tool as a client would, and returns its JSON text.
    pub fn call(&self, tool: &str, arguments: Value) -> Result<String> {
        Ok(self.reply(tool, arguments)?.json)
    }

    /// Like [`call`](Self::call), with any picture that the tool drew.
    pub fn reply(&self, tool: &str, arguments: Value) -> Result<Reply> {
        let tool = ALL
            .iter()
            .find(|own| own.name == tool)
            .ok_or_else(|| Error::UnknownTool(tool.to_owned()))?;
        (tool.call)(self, arguments)
    }
}

fn describe<T: Tool>() -> rmcp::model::Tool {
    let mut schema = schemars::schema_for!(T).ensure_object().clone();
    schema.remove("title");
    // Some clients refuse an object without it.
    let properties = schema.entry("properties").or_insert_with(|| json!({}));
    if T::IS_ABOUT_A_GAME {
        Call::schema(T::PAGING).into_iter().for_each(|(name, shared)| properties[name] = shared);
    }
    let comment = schema.remove("description").unwrap_or_default();
    let description = comment.as_str().unwrap_or_default().replace('\n', " ");
    let hints = ToolAnnotations::new().read_only(T::IS_READ_ONLY).open_world(false);
    rmcp::model::Tool::new(T::NAME, description, schema).with_annotations(hints)
}

fn call<T: Tool>(server: &Server, arguments: Value) -> Result<Reply> {
    let wrong = |error: serde_json::Error| Error::Arguments(error.to_string());
    let mut arguments = serde_json::from_value(arguments).map_err(wrong)?;
    let call = Call::new(server, T::PAGING, &mut arguments)?;
    let json = T::deserialize(Value::Object(arguments)).map_err(wrong)?.run(&call)?;
    Reply::new(json, call.picture.take())
}

/// Clients often send an empty string for an argument that they mean to leave out.
fn given<T: AsRef<str>>(argument: Option<T>) -> Option<T> {
    argument.filter(|text| !text.as_ref().is_empty())
}

fn optional_word<T: FromStr<Err: Display>>(
    argument: &str,
    word: Option<&str>,
) -> Result<Option<T>> {
    given(word).map(|word| word.parse().map_err(Error::in_argument(argument))).transpose()
}

/// `report` as JSON, with the `step` that carries out its remedy.
fn advised<A: Clone + Into<Action>>(
    advisor: &Advisor,
    report: impl Serialize,
    remedy: &Remedy<A>,
) -> Value {
    let mut report = json!(report);
    if let Some(step) = advisor.step(remedy) {
        report["step"] = json!(step);
    }
    report
}

/// `reply`, with the keys of `more` too if that is an object.
fn merged(mut reply: Value, more: Value) -> Value {
    if let Value::Object(more) = more {
        more.into_iter().for_each(|(key, value)| reply[key] = value);
    }
    reply
}
