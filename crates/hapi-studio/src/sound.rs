//! Whether a browser can play a WAV file. A player that cannot only turns grey, and says nothing.

const PCM: u16 = 1;
const FLOAT: u16 = 3;
const A_LAW: u16 = 6;
const MU_LAW: u16 = 7;
const EXTENSIBLE: u16 = 0xFFFE;

/// How much of a file [`obstacle`] needs to see.
pub const HEAD_LEN: u64 = 1 << 16;

/// Why browsers refuse the file that starts with `head`, if they do.
pub fn obstacle(head: &[u8]) -> Option<String> {
    if !head.starts_with(b"RIFF") || head.get(8..12) != Some(b"WAVE") {
        return Some("It does not start as a WAV file does.".into());
    }
    let Some(format) = chunk(head, b"fmt ").filter(|format| format.len() >= 16) else {
        return Some("It lacks the header that says how it is encoded.".into());
    };
    let word = |at: usize| {
        format.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |bytes| u16::from_le_bytes(*bytes))
    };
    let encoding = if word(0) == EXTENSIBLE { word(24) } else { word(0) };
    let (channels, rate, bits) = (word(2), u32::from(word(6)) << 16 | u32::from(word(4)), word(14));
    let is_whole_head = (head.len() as u64) < HEAD_LEN;
    match (encoding, bits) {
        (PCM, 8 | 16 | 24 | 32) | (FLOAT, 32) | (A_LAW | MU_LAW, 8) => {}
        (PCM | FLOAT, _) => return Some(format!("Browsers do not play {bits}-bit samples.")),
        _ => {
            return Some(format!(
                "It is encoded as {}, which not every browser plays.",
                name(encoding)
            ));
        }
    }
    if !(1..=8).contains(&channels) || !(3000..=384_000).contains(&rate) {
        Some(format!("Browsers do not play {channels} channels at {rate} Hz."))
    } else if chunk(head, b"data").map_or(is_whole_head, <[u8]>::is_empty) {
        Some("It holds no samples.".into())
    } else {
        None
    }
}

fn name(encoding: u16) -> String {
    match encoding {
        0x02 => "Microsoft ADPCM".into(),
        0x11 => "IMA ADPCM".into(),
        0x55 => "MP3".into(),
        _ => format!("format {encoding:#06X}"),
    }
}

/// As much of the first chunk of that name as `head` holds.
fn chunk<'a>(head: &'a [u8], name: &[u8; 4]) -> Option<&'a [u8]> {
    let mut rest = head.get(12..)?;
    loop {
        let (own_name, after) = rest.split_first_chunk::<4>()?;
        let (len, body) = after.split_first_chunk::<4>()?;
        let len = u32::from_le_bytes(*len) as usize;
        if own_name == name {
            return Some(&body[..len.min(body.len())]);
        }
        // A chunk is padded to an even length.
        rest = body.get(len.checked_next_multiple_of(2)?..)?;
    }
}
