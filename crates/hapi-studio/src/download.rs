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
use crate::routes::{Download, Sound};
use crate::site::{Site, Snapshot};

const BLOCK_LEN: u64 = 1 << 16;
const BLOCKS_IN_FLIGHT: usize = 4;

pub fn attachment(site: &Site, route: &Download, _: &HeaderMap) -> Result<Response> {
    let snapshot = &site.snapshot()?;
    let file = snapshot.copy(&route.path, &route.source)?;
    let stream = stream(snapshot, &route.path, &route.source, 0..file.size())?;
    Ok((save_as(file.name()), stream).into_response())
}

/// Players ask for ranges, and cannot seek without them.
pub fn sound(site: &Site, route: &Sound, headers: &HeaderMap) -> Result<Response> {
    let snapshot = &site.snapshot()?;
    let size = snapshot.copy(&route.path, &route.source)?.size();
    let range = requested_range(headers, size);
    let stream = stream(snapshot, &route.path, &route.source, range.clone().unwrap_or(0..size))?;
    let status = if range.is_some() { StatusCode::PARTIAL_CONTENT } else { StatusCode::OK };
    let part = range.map(|Range { start, end }| {
        [(header::CONTENT_RANGE, format!("bytes {start}-{}/{size}", end - 1))]
    });
    let kind = [(header::CONTENT_TYPE, "audio/wav"), (header::ACCEPT_RANGES, "bytes")];
    Ok((status, kind, part, stream).into_response())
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

fn stream(snapshot: &Arc<Snapshot>, path: &str, key: &str, range: Range<u64>) -> Result<Response> {
    // Once the head is sent, damage could only break the connection. Found now, it gets a page.
    io::copy(&mut open(snapshot.copy(path, key)?, &range)?, &mut io::sink())?;

    let length = [(header::CONTENT_LENGTH, range.end - range.start)];
    let (snapshot, path, key) = (Arc::clone(snapshot), path.to_owned(), key.to_owned());
    let (sender, mut receiver) = mpsc::channel(BLOCKS_IN_FLIGHT);
    tokio::task::spawn_blocking(move || {
        let file = snapshot.copy(&path, &key).expect("a snapshot keeps its names");
        if let Err(error) = send(file, &range, &sender) {
            _ = sender.blocking_send(Err(error));
        }
    });
    let blocks = futures_util::stream::poll_fn(move |context| receiver.poll_recv(context));
    Ok((length, Body::from_stream(blocks)).into_response())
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
