//! Text output in which names from archives can only ever be text.

use std::fmt::{self, Display, Write as _};
use std::io::{self, Write};

use anstream::stream::{AsLockedWrite, RawStream};
use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use hapi_archive::Remedy;
use hapi_context::{Step, is_unprintable};
use hapi_defs::Action;

const FLUSH_LEN: usize = 1 << 16;
const WRAP_WIDTH: usize = 100;

/// Lines on their way to a stream. Control characters in them are escaped, and styles apply only
/// on a terminal. A write error is kept for [`finish`](Self::finish).
pub struct Page {
    stream: Box<dyn Write>,
    is_coloured: bool,
    buffer: String,
    result: io::Result<()>,
}

impl Page {
    pub fn stdout() -> Page {
        Page::new(io::stdout())
    }

    pub fn stderr() -> Page {
        Page::new(io::stderr())
    }

    fn new(stream: impl RawStream + AsLockedWrite + 'static) -> Page {
        let is_coloured = AutoStream::choice(&stream) != ColorChoice::Never;
        let stream: Box<dyn Write> =
            if is_coloured { Box::new(AutoStream::auto(stream)) } else { Box::new(stream) };
        Page { stream, is_coloured, buffer: String::new(), result: Ok(()) }
    }

    /// Adds to the current line.
    pub fn text(&mut self, text: impl Display) -> &mut Page {
        // Writing to a string cannot fail.
        _ = write!(Escaping(&mut self.buffer), "{text}");
        self
    }

    /// Adds to the current line in a style.
    pub fn styled(&mut self, style: Style, text: impl Display) -> &mut Page {
        if !self.is_coloured {
            return self.text(text);
        }
        _ = write!(self.buffer, "{style}");
        self.text(text);
        _ = write!(self.buffer, "{style:#}");
        self
    }

    /// Ends the current line.
    pub fn end(&mut self) {
        self.buffer.push('\n');
        if self.buffer.len() >= FLUSH_LEN {
            self.flush();
        }
    }

    /// Adds to the current line, and ends it.
    pub fn line(&mut self, text: impl Display) {
        self.text(text).end();
    }

    /// Starts a section, after an empty line.
    pub fn heading(&mut self, text: impl Display) {
        self.end();
        self.styled(super::STRONG, text).end();
    }

    /// Prose after `label`, wrapped so that its lines all start in the same column.
    pub fn paragraph(&mut self, label: &str, style: Style, text: impl Display) {
        let options = textwrap::Options::new(WRAP_WIDTH.saturating_sub(label.len()))
            .break_words(false)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        for (index, line) in textwrap::wrap(&escape(text), options).iter().enumerate() {
            self.styled(
                super::FAINT,
                format_args!("{:1$}", if index == 0 { label } else { "" }, label.len()),
            );
            self.styled(style, line).end();
        }
    }

    /// Advice, and what to type. That gets an unbroken line, so that it can be copied.
    pub fn remedy<A: Clone + Into<Action>>(
        &mut self,
        label: &str,
        style: Style,
        remedy: &Remedy<A>,
    ) {
        match super::advice::step(remedy) {
            None => self.paragraph(label, style, remedy),
            Some(Step { instruction, text: None }) => {
                self.paragraph(label, style, format_args!("{remedy} {instruction}"));
            }
            Some(Step { instruction, text: Some(text) }) => {
                let advice = remedy.advice.trim_end_matches('.');
                self.paragraph(label, style, format_args!("{advice}:"));
                self.text(" ".repeat(label.len() + 2));
                if !instruction.is_empty() {
                    self.text(instruction).text(" ");
                }
                self.styled(style, text).end();
            }
        }
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.flush();
        super::delivered(self.result)
    }

    pub(super) fn flush(&mut self) {
        if self.result.is_ok() {
            self.result =
                self.stream.write_all(self.buffer.as_bytes()).and_then(|()| self.stream.flush());
        }
        self.buffer.clear();
    }
}

/// `text` as a page would show it.
pub fn escape(text: impl Display) -> String {
    let mut escaped = String::new();
    _ = write!(Escaping(&mut escaped), "{text}");
    escaped
}

struct Escaping<'a>(&'a mut String);

impl fmt::Write for Escaping<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            return self.0.write_str(text);
        }
        for character in text.chars() {
            if is_unprintable(character) {
                self.0.extend(character.escape_default());
            } else {
                self.0.push(character);
            }
        }
        Ok(())
    }
}
