//! The lines of a game's files that hold some text.

use hapi_defs::{MatchingFile, MatchingLine};
use hapi_vfs::Pattern;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Call, Tool, optional_word};
use crate::Result;
use crate::page::Paging;

/// Finds the lines that hold some text in the files that the game reads. A binary file that holds
/// it has no lines. `problems` names files that could not be searched.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Grep {
    /// Plain text, in any letter case, such as `weapon1=emg`.
    text: String,
    /// The files to search, as a glob such as `*.fbi`. Leave it out for all.
    pattern: Option<String>,
}

impl Tool for Grep {
    const NAME: &str = "vfs_grep";
    const PAGING: Option<Paging> = Some(Paging { unit: "lines", ..Paging::NARROW });

    fn run(self, call: &Call<'_>) -> Result<Value> {
        let pattern = optional_word::<Pattern>("pattern", self.pattern.as_deref())?;
        call.ask(|game| {
            hapi_defs::ensure_game(game.vfs())?;
            let report = hapi_defs::Grep::new(game.vfs(), &self.text, pattern.as_ref(), &())?;
            // One file can have more lines than a reply holds, so the pages are cut between lines.
            let hits = Vec::from_iter(report.files.iter().flat_map(hits_in));
            let page = call.window.page(&hits, |&(file, line)| (&file.path, &file.origin, line));
            let shown = &hits[call.window.offset.min(hits.len())..][..page.items.len()];
            let files = shown.chunk_by(|a, b| a.0.path == b.0.path).map(|hits| {
                let mut file = json!(hits[0].0.origin);
                file["path"] = json!(hits[0].0.path);
                file["lines"] =
                    hits.iter().filter_map(|hit| hit.1).map(|line| json!(line)).collect();
                file
            });
            Ok(json!({
                "searched": report.searched,
                "total": hits.len(),
                "total_files": report.files.len(),
                "files": Vec::from_iter(files),
                "problems": report.problems[..report.problems.len().min(Paging::NARROW.usual)],
                "problems_total": report.problems.len(),
                "returned": shown.len(),
                "next_offset": page.next_offset,
            }))
        })
    }
}

/// One for each line or, for a binary file, one with none.
fn hits_in(file: &MatchingFile) -> impl Iterator<Item = (&MatchingFile, Option<&MatchingLine>)> {
    (0..file.lines.len().max(1)).map(move |index| (file, file.lines.get(index)))
}
