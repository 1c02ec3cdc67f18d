//! A member's bytes, streamed, under a type that no browser shows as a page.

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::Arc;

use axum::body::Body;
use axum::http::{HeaderMap, HeaderName, StatusCode, header};
use axum::response::{IntoResponse, Response};
use hapi_archive::Entry;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use tokio::sync::mpsc;

use crate::failure::Result;
use crate::routes::{Download, ExportDownload, Scope, Sound};
use crate::site::Site;
use crate::snapshot::Snapshot;

const BLOCK_LEN: u64 = 1 << 16;
const BLOCKS_IN_FLIGHT: usize = 4;

pub fn attachment(site: &Site, scope: Scope, route: &Download, _: &HeaderMap) -> Result<Response> {
    let member = Member::new(site, scope, &route.path, &route.source)?;
    let (headers, size) = member.entry().map(|file| (save_as(file.name()), file.size()))?;
    Ok((headers, member.stream(site, 0..size)?).into_response())
}

/// Players ask for ranges, and cannot seek without them.
pub fn sound(site: &Site, scope: Scope, route: &Sound, headers: &HeaderMap) -> Result<Response> {
    let member = Member::new(site, scope, &route.path, &route.source)?;
    let size = member.entry()?.size();
    let range = requested_range(headers, size);
    let stream = member.stream(site, range.clone().unwrap_or(0..size))?;
    let status = if range.is_some() { StatusCode::PARTIAL_CONTENT } else { StatusCode::OK };
    let part = range.map(|Range { start, end }| {
        [(header::CONTENT_RANGE, format!("bytes {start}-{}/{size}", end - 1))]
    });
    let kind = [(header::CONTENT_TYPE, "audio/wav"), (header::ACCEPT_RANGES, "bytes")];
    Ok((status, kind, part, stream).into_response())
}

pub fn export(site: &Site, _: Scope, _: &ExportDownload, _: &HeaderMap) -> Result<Response> {
    let snapshot = site.snapshot(Scope::WithMod)?;
    let source = site.workspace_in(&snapshot)?;
    Ok((save_as(source.name()), snapshot.packed(source)?.bytes.clone()).into_response())
}

/// The headers that make a browser save a response under `name`.
pub fn save_as(name: &str) -> [(HeaderName, String); 2] {
    let name = utf8_percent_encode(name, const { &NON_ALPHANUMERIC.remove(b'.') });
    [
        (header::CONTENT_TYPE, "application/octet-stream".into()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename*=UTF-8''{name}")),
    ]
}

/// The one range asked for. HTTP lets a server answer any other request with the whole.
fn requested_range(headers: &HeaderMap, size: u64) -> Option<Range<u64>> {
    let text = headers.get(header::RANGE).filter(|_| size > 0)?.to_str().ok()?;
    match http_range_header::parse_range_header(text).ok()?.validate(size).ok()?.as_slice() {
        [range] => Some(*range.start()..range.end() + 1),
        _ => None,
    }
}

/// A copy of a file, which keeps its snapshot alive while it is sent.
struct Member {
    snapshot: Arc<Snapshot>,
    path: String,
    key: String,
}

impl Member {
    fn new(site: &Site, scope: Scope, path: &str, key: &str) -> Result<Member> {
        Ok(Member { snapshot: site.snapshot(scope)?, path: path.to_owned(), key: key.to_owned() })
    }

    fn entry(&self) -> Result<Entry<'_>> {
        self.snapshot.copy(&self.path, &self.key)
    }

    fn stream(self, site: &Site, range: Range<u64>) -> Result<Response> {
        let len = range.end - range.start;
        if len <= BLOCK_LEN * BLOCKS_IN_FLIGHT as u64 {
            return Ok(Body::from(read(self.entry()?, range)?).into_response());
        }
        let place = site.start_download()?;
        // Once the head is sent, damage could only break the connection. Found now, it gets a page.
        io::copy(&mut open(self.entry()?, &range)?, &mut io::sink())?;

        let (sender, mut receiver) = mpsc::channel(BLOCKS_IN_FLIGHT);
        tokio::task::spawn_blocking(move || {
            let file = self.entry().expect("a snapshot keeps its names");
            if let Err(error) = send(file, &range, &sender) {
                _ = sender.blocking_send(Err(error));
            }
            drop(place);
        });
        let blocks = futures_util::stream::poll_fn(move |context| receiver.poll_recv(context));
        Ok(([(header::CONTENT_LENGTH, len)], Body::from_stream(blocks)).into_response())
    }
}

/// Sends blocks until the range ends or the browser leaves.
fn send(
    file: Entry<'_>,
    range: &Range<u64>,
    sender: &mpsc::Sender<io::Result<Vec<u8>>>,
) -> io::Result<()> {
    let mut reader = open(file, range)?;
    loop {
        let mut block = Vec::with_capacity(BLOCK_LEN as usize);
        reader.by_ref().take(BLOCK_LEN).read_to_end(&mut block)?;
        if block.is_empty() || sender.blocking_send(Ok(block)).is_err() {
            return Ok(());
        }
    }
}

/// As much of `range` as the file has. Only the chunks that hold it are decoded.
pub fn read(file: Entry<'_>, range: Range<u64>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(file, &range)?.read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn open<'a>(file: Entry<'a>, range: &Range<u64>) -> io::Result<impl Read + use<'a>> {
    let mut reader = file.open()?;
    reader.seek(SeekFrom::Start(range.start))?;
    Ok(reader.take(range.end - range.start))
}
