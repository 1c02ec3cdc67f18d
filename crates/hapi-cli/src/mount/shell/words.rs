//! How a line splits into words.
//!
//! A backslash is a path separator here, so nothing is escaped: quotes alone hold a word together.

/// A word of a line, without its quotes.
#[derive(Debug, PartialEq, Eq)]
pub struct Word {
    /// Where it starts in the line, quotes included.
    pub start: usize,
    pub text: String,
}

/// The words of `line`. A quote that is left open, as completion leaves it, ends with the line.
pub fn split(line: &str) -> Vec<Word> {
    let mut words = Vec::new();
    let mut characters = line.char_indices().peekable();
    while let Some(&(start, first)) = characters.peek() {
        if first.is_whitespace() {
            characters.next();
            continue;
        }
        let (mut text, mut open_quote) = (String::new(), None);
        while let Some((index, character)) = characters.next() {
            match (open_quote, character) {
                (None, _) if character.is_whitespace() => break,
                (None, '"') => open_quote = Some('"'),
                // Anywhere else it is an apostrophe, as in many a map's name.
                (None, '\'') if index == start => open_quote = Some('\''),
                (Some(quote), _) if character == quote => {
                    match characters.next_if(|&(_, next)| next == quote) {
                        Some(_) => text.push(quote),
                        None => open_quote = None,
                    }
                }
                _ => text.push(character),
            }
        }
        words.push(Word { start, text });
    }
    words
}

/// The words of `line` up to the one being typed, which is empty after a space.
pub fn split_unfinished(line: &str) -> (Vec<Word>, Word) {
    let mut words = split(&format!("{line}_"));
    let mut last = words.pop().expect("the underscore is in a word");
    last.text.pop();
    (words, last)
}

pub fn needs_quotes(text: &str) -> bool {
    text.starts_with('\'') || text.contains(|c: char| c.is_whitespace() || c == '"')
}

/// `text` after a quote that is still open.
pub fn open_quoted(text: &str) -> String {
    format!("\"{}", text.replace('"', "\"\""))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(line: &str) -> Vec<String> {
        split(line).into_iter().map(|word| word.text).collect()
    }

    #[test]
    fn backslashes_are_never_escapes() {
        assert_eq!(texts(r"cat units\new.fbi"), ["cat", r"units\new.fbi"]);
        assert_eq!(texts(r#"diff "C:\My TA\" \\pc\ta"#), ["diff", r"C:\My TA\", r"\\pc\ta"]);
    }

    #[test]
    fn quotes_hold_a_word_together() {
        assert_eq!(
            texts(r#" a "b c"	'd e' f/"g h".ota "" "#),
            ["a", "b c", "d e", "f/g h.ota", ""]
        );
        assert_eq!(texts(r#"cat "left open"#), ["cat", "left open"]);
    }

    #[test]
    fn an_apostrophe_inside_a_word_is_text() {
        assert_eq!(texts("which Devil's.ota --json"), ["which", "Devil's.ota", "--json"]);
    }

    #[test]
    fn any_name_survives_quoting() {
        for name in ["a b", "'tis", "say \"hi\"", "\"", "é\\ '"] {
            assert!(needs_quotes(name));
            assert_eq!(texts(&format!("{}\" next", open_quoted(name))), [name, "next"]);
        }
    }

    #[test]
    fn the_unfinished_word_starts_at_its_quote() {
        assert_eq!(split_unfinished("cat ").1, Word { start: 4, text: String::new() });
        assert_eq!(split_unfinished("cat \"a ").1, Word { start: 4, text: "a ".into() });
    }
}
