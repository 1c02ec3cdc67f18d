//! Reports as JSON. A new report is a new row of [`REPORTS`].

use std::ffi::c_char;
use std::mem::MaybeUninit;

use hapi_context::Snapshot;
use hapi_defs::{Grep, Manifest, Name};
use hapi_vfs::report::{Found, Listing, Which};

use crate::boundary::{deliver, required, text, texts};
use crate::error::Failure;
use crate::options::pick;
use crate::{HapiBytes, HapiError, HapiVfs};

/// Makes one report, from exactly as many arguments as its row names.
type Make = fn(&Snapshot, &[&str]) -> Result<String, Failure>;

/// Each report's name, its arguments, and how it is made.
const REPORTS: &[(&str, &[&str], Make)] = &[
    ("archives", &[], |game, _| json(game.archives())),
    ("stats", &[], |game, _| json(game.stats())),
    ("conflicts", &[], |game, _| json(game.conflicts(&())?)),
    ("check", &[], |game, _| json(game.check(&())?)),
    ("definitions", &[], |game, _| json(game.require_definitions(&())?)),
    ("which", &["PATH"], |game, args| json(Which::new(game.vfs(), args[0])?)),
    ("ls", &["PATH"], |game, args| json(Listing::new(game.vfs(), args[0])?)),
    ("find", &["GLOB"], |game, args| json(Found::new(game.vfs(), &parse(args[0])?))),
    ("needs", &["KIND", "NAME"], |game, args| {
        let loaded = game.require_definitions(&())?;
        json(loaded.needs(loaded.require(parse(args[0])?, args[1])?, &())?)
    }),
    ("used-by", &["KIND", "NAME"], |game, args| {
        let loaded = game.require_definitions(&())?;
        json(if Name(args[0]) == Name("file") {
            loaded.used_by_file(&args[1].into(), &())?
        } else {
            loaded.used_by(parse(args[0])?, args[1], &())?
        })
    }),
    ("grep", &["TEXT", "GLOB"], |game, args| {
        hapi_defs::ensure_game(game.vfs())?;
        json(Grep::new(game.vfs(), args[0], Some(&parse(args[1])?), &())?)
    }),
    ("manifest", &[], |game, _| Ok(Manifest::of(game.vfs(), false, &())?.to_json())),
    ("fix", &[], |game, _| json(game.fix(&())?)),
];

fn json(report: impl serde::Serialize) -> Result<String, Failure> {
    Ok(serde_json::to_string(&report)?)
}

fn parse<T: std::str::FromStr<Err: std::fmt::Display>>(argument: &str) -> Result<T, Failure> {
    argument.parse().map_err(|cause| Failure::Argument(format!("`{argument}`: {cause}")))
}

/// Makes the report called `name`, as JSON with a NUL after its last byte.
///
/// `archives`, `stats`, `conflicts`, `check` and `definitions` take no `arguments`, and are worked
/// out once for each mount. `which` and `ls` take a path, and `find` a glob. `needs` and `used-by`
/// take `unit`, `weapon`, `feature` or `map`, and then a name; `used-by` also takes `file` and a path.
/// `grep` takes some text and a glob, which is `*` for every file. `manifest` is the text of a
/// manifest file, and `fix` the plan of a fix; they take no `arguments`, and write nothing.
/// The error for any other name lists them all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hapi_report(
    vfs: Option<&HapiVfs>,
    name: *const c_char,
    arguments: *const *const c_char,
    out: Option<&mut MaybeUninit<HapiBytes>>,
) -> Option<Box<HapiError>> {
    deliver(out, || {
        // SAFETY: The caller vouches for the strings.
        let (name, arguments) = unsafe { (text(name, "name")?, texts(arguments, "arguments")?) };
        let refuse = |cause| Failure::Argument(format!("report `{name}`: {cause}"));
        let &(_, wanted, make) =
            pick(name, REPORTS.iter().map(|row| (row.0, row))).map_err(refuse)?;
        if arguments.len() != wanted.len() {
            return Err(refuse(format!("expected the arguments [{}]", wanted.join(", "))));
        }
        make(&required(vfs, "vfs")?.snapshot, &arguments).map(HapiBytes::text)
    })
}
