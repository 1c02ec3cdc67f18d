//! The tools. Each is the struct of its arguments, whose comments are what a client is shown.

mod contexts;
mod files;
mod games;
mod hpi;
mod loaders;

use hapi_context::Snapshot;
use hapi_vfs::Pattern;
use rmcp::model::ToolAnnotations;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::game::Mount;
use crate::{Error, Result, Server};

pub(crate) const ALL: &[Registered] = &[
    Registered::of::<games::GameData>(),
    Registered::of::<files::Find>(),
    Registered::of::<files::List>(),
    Registered::of::<files::Stat>(),
    Registered::of::<files::Read>(),
    Registered::of::<loaders::Defs>(),
    Registered::of::<loaders::Check>(),
    Registered::of::<hpi::Info>(),
    Registered::of::<hpi::List>(),
    Registered::of::<hpi::ExtractFile>(),
    Registered::of::<contexts::List>(),
    Registered::of::<contexts::Current>(),
];

/// The most withheld links that a reply names.
const MAX_WITHHELD: usize = 20;

trait Tool: DeserializeOwned + JsonSchema + 'static {
    const NAME: &str;
    const IS_READ_ONLY: bool = true;

    fn run(self, server: &Server) -> Result<Value>;
}

/// A [`Tool`] of any type.
pub(crate) struct Registered {
    name: &'static str,
    pub(crate) describe: fn() -> rmcp::model::Tool,
    pub(crate) call: fn(&Server, Value) -> Result<Value>,
}

impl Registered {
    const fn of<T: Tool>() -> Registered {
        Registered { name: T::NAME, describe: describe::<T>, call: call::<T> }
    }
}

pub(crate) fn named(name: &str) -> Option<&'static Registered> {
    ALL.iter().find(|tool| tool.name == name)
}

fn describe<T: Tool>() -> rmcp::model::Tool {
    let mut schema = schemars::schema_for!(T).ensure_object().clone();
    schema.remove("title");
    // Some clients refuse an object without it.
    schema.entry("properties").or_insert_with(|| json!({}));
    let comment = schema.remove("description").unwrap_or_default();
    let description = comment.as_str().unwrap_or_default().replace('\n', " ");
    let hints = ToolAnnotations::new().read_only(T::IS_READ_ONLY).open_world(false);
    rmcp::model::Tool::new(T::NAME, description, schema).with_annotations(hints)
}

fn call<T: Tool>(server: &Server, arguments: Value) -> Result<Value> {
    T::deserialize(arguments).map_err(|error| Error::Arguments(error.to_string()))?.run(server)
}

/// Clients often send an empty string for an argument that they mean to leave out.
fn optional_glob(glob: Option<&str>) -> Result<Option<Pattern>> {
    glob.filter(|glob| !glob.is_empty())
        .map(|glob| glob.parse().map_err(Error::in_argument(glob)))
        .transpose()
}

/// The name of a game folder, from `vfs_game_data`. Leave it out for the default one.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[schemars(inline)]
struct GameName(Option<String>);

impl GameName {
    fn get(&self) -> Option<&str> {
        self.0.as_deref().filter(|name| !name.is_empty())
    }

    /// What `answer` makes of the game, with a word on what the game would see and we may not.
    fn ask(
        &self,
        server: &Server,
        answer: impl FnOnce(&Snapshot) -> Result<Value>,
    ) -> Result<Value> {
        let mount = server.mount(self.get())?;
        answer(&mount.snapshot).map(|reply| note_withheld(&mount, reply))
    }
}

fn note_withheld(mount: &Mount, mut reply: Value) -> Value {
    if !mount.withheld.is_empty() {
        let links = mount.withheld.iter().take(MAX_WITHHELD).map(|link| link.to_string_lossy());
        reply["withheld"] = json!({
            "count": mount.withheld.len(),
            "links": Vec::from_iter(links),
            "reason": "The game follows these links, but they lead outside the registered folders, \
                       so this reply leaves them out. Register their targets with --mount.",
        });
    }
    reply
}
