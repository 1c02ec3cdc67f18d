//! A lint as SARIF 2.1.0, which code-scanning services read.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::lint::Lint;
use super::remark::{Level, Remark};

const SCHEMA: &str = "https://json.schemastore.org/sarif-2.1.0.json";
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

impl Lint {
    /// A SARIF log of one run.
    pub fn to_sarif(&self) -> Value {
        let mut kinds: Vec<&Remark> = self.findings.iter().collect();
        kinds.sort_by_key(|remark| remark.code);
        kinds.dedup_by_key(|remark| remark.code);
        let rule = |remark: &&Remark| json!({ "id": remark.code, "shortDescription": { "text": remark.title } });
        let notice =
            |what| json!({ "level": "note", "message": text(&format!("Not checked: {what}.")) });
        json!({
            "$schema": SCHEMA,
            "version": "2.1.0",
            "runs": [{
                "tool": { "driver": {
                    "name": "kbot",
                    "version": env!("CARGO_PKG_VERSION"),
                    "rules": kinds.iter().map(rule).collect::<Value>(),
                } },
                "invocations": [{
                    "executionSuccessful": true,
                    "toolExecutionNotifications": self.unchecked.iter().map(notice).collect::<Value>(),
                }],
                "results": self.findings.iter().map(result).collect::<Value>(),
            }],
        })
    }
}

fn result(remark: &Remark) -> Value {
    let mut location = json!({ "artifactLocation": { "uri": uri(&remark.path) } });
    if let Some(line) = remark.line {
        location["region"] = json!({ "startLine": line });
    }
    json!({
        "ruleId": remark.code,
        "level": match remark.severity {
            Level::Error => "error",
            Level::Warning => "warning",
            Level::Advice => "note",
        },
        "message": text(&format!("{}. {}", remark.message, remark.remedy)),
        "locations": [{ "physicalLocation": location }],
    })
}

/// In a SARIF message, braces mark a placeholder and brackets a link.
fn text(plain: &str) -> Value {
    json!({ "text": plain.replace('{', "{{").replace('}', "}}").replace("](", "] (") })
}

/// A relative path stays relative, so that a service can find the file in its checkout.
fn uri(path: &str) -> String {
    let escaped =
        utf8_percent_encode(&path.replace(std::path::MAIN_SEPARATOR, "/"), ESCAPED).to_string();
    if std::path::Path::new(path).is_absolute() {
        // The colon of a drive letter has to stay a colon.
        let escaped = if cfg!(windows) { escaped.replacen("%3A", ":", 1) } else { escaped };
        format!("file:///{}", escaped.strip_prefix('/').unwrap_or(&escaped))
    } else {
        escaped.trim_start_matches("./").to_owned()
    }
}
