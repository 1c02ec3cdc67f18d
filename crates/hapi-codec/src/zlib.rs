//! zlib as the game uses it: the output counts, the status does not.

use flate2::{Decompress, DecompressError, FlushDecompress, Status};

use crate::buffer::grow;
use crate::decoded::Step;
use crate::{Decoded, Error, ZlibQuirk};

/// The most output that is allocated before the stream has proved any.
const FIRST_ALLOCATION: usize = 1 << 20;
/// Room past the declared length. It reveals an overlong stream, and lets the inflater's fast
/// loop, which needs room for a whole match, run to the end.
const SLACK: usize = 320;
/// How much a streamed chunk yields at a time.
const BLOCK_LEN: usize = 1 << 18;

#[derive(Default)]
pub(crate) struct Inflater(Option<Decompress>);

impl Inflater {
    /// Inflates up to `declared` bytes to the start of `out`. A broken stream just ends early.
    pub(crate) fn inflate(
        &mut self,
        payload: &[u8],
        declared: usize,
        out: &mut Vec<u8>,
    ) -> Result<Decoded, Error> {
        let stream = self.0.get_or_insert_with(|| Decompress::new(true));
        stream.reset(true);
        let mut room = declared.min(FIRST_ALLOCATION);
        let (status, len) = loop {
            let buffer = grow(out, room.saturating_add(SLACK))?;
            let (read, written) = (stream.total_in() as usize, stream.total_out() as usize);
            let status = stream.decompress(
                &payload[read..],
                &mut buffer[written..],
                FlushDecompress::Finish,
            );
            let len = stream.total_out() as usize;
            if len < buffer.len() || len > declared || status.is_err() {
                break (status, len);
            }
            room = declared.min(room.saturating_mul(2));
        };
        let quirk = quirk(&status, len > declared, stream.total_in() < payload.len() as u64);
        Ok(Decoded { range: 0..len.min(declared), quirk })
    }
}

/// Inflates a stream that arrives in pieces.
pub(crate) struct Pieces(Decompress);

impl Pieces {
    pub(crate) fn new() -> Pieces {
        Pieces(Decompress::new(true))
    }

    /// Inflates some of the `remaining` declared bytes to the start of `out`.
    pub(crate) fn inflate(
        &mut self,
        input: &[u8],
        is_last: bool,
        remaining: usize,
        out: &mut Vec<u8>,
    ) -> Result<Step, Error> {
        let (stream, buffer) = (&mut self.0, grow(out, BLOCK_LEN)?);
        let (read, written) = (stream.total_in(), stream.total_out());
        let status = stream.decompress(input, buffer, FlushDecompress::None);
        let (used, len) =
            ((stream.total_in() - read) as usize, (stream.total_out() - written) as usize);
        let has_more = !is_last || used < input.len();
        let can_go_on =
            matches!(status, Ok(Status::Ok | Status::BufError)) && (has_more || len == BLOCK_LEN);
        Ok(Step {
            used,
            range: 0..len.min(remaining),
            is_end: len > remaining || !can_go_on,
            quirk: quirk(&status, len > remaining, has_more),
        })
    }
}

/// The flaw of a stream that has ended with `status`.
fn quirk(
    status: &Result<Status, DecompressError>,
    is_overlong: bool,
    has_unread_bytes: bool,
) -> Option<ZlibQuirk> {
    match status {
        _ if is_overlong => Some(ZlibQuirk::LongerThanDeclared),
        Ok(Status::StreamEnd) => has_unread_bytes.then_some(ZlibQuirk::TrailingBytes),
        Ok(Status::Ok | Status::BufError) => Some(ZlibQuirk::MissingAdler),
        Err(_) => Some(ZlibQuirk::WrongAdler),
    }
}
