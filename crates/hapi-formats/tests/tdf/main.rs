//! TDF text, read as the game reads it.

use hapi_formats::tdf::{self, Document, FlawKind, Section, SyntaxErrorKind};
use hapi_testkit::seeded;
use proptest::prelude::*;

/// The tree as `key=value;` and `[name]{...}`, with fields first.
fn outline(section: Section<'_>) -> String {
    let fields = section.fields().map(|field| format!("{}={};", field.key(), field.value()));
    let sections =
        section.sections().map(|inner| format!("[{}]{{{}}}", inner.name(), outline(inner)));
    fields.chain(sections).collect()
}

fn read(text: &str) -> String {
    outline(Document::parse(text.as_bytes()).unwrap().root())
}

fn flaws(bytes: &[u8]) -> Vec<(u32, FlawKind)> {
    Document::parse_partly(bytes)
        .flaws()
        .iter()
        .map(|flaw| (flaw.line, flaw.kind.clone()))
        .collect()
}

fn error(text: &str) -> (u32, SyntaxErrorKind) {
    let error = Document::parse(text.as_bytes()).unwrap_err();
    (error.line, error.kind)
}

#[test]
fn names_keys_and_values_are_trimmed() {
    assert_eq!(
        read("\t[ A b ]\r\n{ the key = the value ;e=;[in]{}}"),
        "[A b]{the key=the value;e=;[in]{}}"
    );
}

#[test]
fn comments_are_blanked_even_inside_values() {
    assert_eq!(
        read("[a]{/*x=1;*/url=http://x\n;b=1/**/2;c=1/2;}//}"),
        "[a]{url=http:;b=1    2;c=1/2;}"
    );
    assert_eq!(read("/*/ a=1; */ b=\"2;"), "b=\"2;");
}

#[test]
fn lookups_ignore_case_and_take_the_first_section_and_the_last_key() {
    let document =
        Document::parse(b"[A]{k=1;\nK=2;[B]{k=3;}}\n[a]{k=4;} [Stra\xDFe]{\xE9=5;}").unwrap();
    let field = document.root().section("a").unwrap().field("k").unwrap();
    assert_eq!((field.int(), field.line()), (2, 2));
    assert!(document.root().section("B").is_none());
    assert_eq!(document.root().section("STRAßE").unwrap().field("é").unwrap().int(), 5);
}

#[test]
fn numbers_read_like_atoi_and_atof() {
    let cases = [
        ("12abc", 12, 12.0),
        ("-3.75", -3, -3.75),
        ("+.5", 0, 0.5),
        ("1e2", 1, 100.0),
        ("2.e", 2, 2.0),
        ("3,5", 3, 3.0),
        ("0x10", 0, 0.0),
        ("inf", 0, 0.0),
        ("-", 0, 0.0),
        ("", 0, 0.0),
        ("4294967301", 5, 4_294_967_301.0),
    ];
    for (value, int, float) in cases {
        let text = format!("n={value};");
        let document = Document::parse(text.as_bytes()).unwrap();
        let field = document.root().field("n").unwrap();
        assert_eq!((field.int(), field.float()), (int, float), "{value}");
    }
}

#[test]
fn a_missing_semicolon_swallows_the_next_field() {
    let text = "[a]{\nx=1\ny=2;\nz=3;}";
    assert_eq!(read(text), "[a]{x=1\ny=2;z=3;}");
    assert_eq!(flaws(text.as_bytes()), [(2, FlawKind::MissingSemicolon("x".into()))]);
}

#[test]
fn prose_with_a_line_end_or_an_equals_sign_is_no_flaw() {
    assert_eq!(flaws(b"[a]{x=two\r\nlines;y=a=b;z=[V] {map};w\n=1\n;}"), []);
}

#[test]
fn a_semicolon_after_a_brace_swallows_the_next_header() {
    let text = "[a]{}\n;\n[b]{x=1;}\n[c]{}";
    assert_eq!(read(text), ";\n[b]{x=1;[a]{}");
    assert_eq!(
        flaws(text.as_bytes()),
        [(2, FlawKind::SemicolonAfterBrace), (3, FlawKind::ExtraBrace)]
    );
}

#[test]
fn each_other_cause_of_swallowed_text_is_named() {
    let cases: [(&[u8], FlawKind); 10] = [
        (b"[a]{x=1;;y=2;}", FlawKind::ExtraSemicolon),
        (b"[a]{oops\ny=2;}", FlawKind::StrayText("oops".into())),
        (b"[a]{flag;y=2;}", FlawKind::StrayText("flag;".into())),
        (b"\xEF\xBB\xBF[a]{x=1;}", FlawKind::ByteOrderMark),
        (b"\xEF\xBB\xBFx=1;", FlawKind::ByteOrderMark),
        (b"\xFF\xFE[\0a\0]\0", FlawKind::Utf16),
        (b"\0[\0a\0]", FlawKind::Utf16),
        (b"[a]{}\0[b]{}", FlawKind::Nul),
        (b"[a]{} /* [b]{}\n", FlawKind::UnclosedComment),
        (b"// old Mac\r[a]{}\r", FlawKind::BareCarriageReturn),
    ];
    for (bytes, kind) in cases {
        assert_eq!(flaws(bytes), [(1, kind)], "{}", bytes.escape_ascii());
    }
}

#[test]
fn a_brace_or_a_nul_with_nothing_after_it_is_no_flaw() {
    assert_eq!(read("[a]{}}\n"), "[a]{}");
    assert_eq!(flaws(b"[a]{}}\n"), []);
    assert_eq!(flaws(b"[a]{}\0\0\r\n"), []);
}

#[test]
fn each_missing_mark_is_an_error_at_its_line() {
    assert_eq!(error("[a]{}\nword"), (2, SyntaxErrorKind::NoEquals("word".into())));
    assert_eq!(error("[a]{\nx=1\n}"), (2, SyntaxErrorKind::NoSemicolon("x".into())));
    assert_eq!(error("/*\n\n*/[a"), (3, SyntaxErrorKind::NoBracket("a".into())));
    assert_eq!(error("[a] x=1;"), (1, SyntaxErrorKind::NoOpeningBrace("a".into())));
    assert_eq!(error("\n[a]{[b]{}"), (2, SyntaxErrorKind::NoClosingBrace("a".into())));
}

#[test]
fn an_error_names_the_flaw_behind_it() {
    let cause =
        |text: &str| Document::parse(text.as_bytes()).unwrap_err().cause.map(|flaw| flaw.kind);
    assert_eq!(cause("[a]{x=1;};"), Some(FlawKind::SemicolonAfterBrace));
    assert_eq!(cause("[a]{[b]{x=1\n}\ny=2;}"), Some(FlawKind::MissingSemicolon("x".into())));
    assert_eq!(cause("[a]{x=1\ny=2;"), None);
}

#[test]
fn each_limit_admits_its_value_and_refuses_one_more() {
    let nested = |depth| "[a]{".repeat(depth) + &"}".repeat(depth);
    let limits: [(&dyn Fn(usize) -> String, _, _); 3] = [
        (&nested, tdf::MAX_DEPTH, SyntaxErrorKind::TooDeep),
        (&|count| "[]{}".repeat(count), tdf::MAX_SECTIONS, SyntaxErrorKind::TooManySections),
        (&|len| " ".repeat(len), tdf::MAX_LEN, SyntaxErrorKind::TooLong),
    ];
    for (text, limit, kind) in limits {
        assert!(Document::parse(text(limit).as_bytes()).is_ok());
        assert_eq!(error(&text(limit + 1)).1, kind);
    }
    assert_eq!(flaws("x=1;;".repeat(100).as_bytes()).len(), tdf::MAX_FLAWS);
}

/// The rules, written out plainly. It returns the outline and the text that is left.
fn plain_parse(mut text: &str, is_nested: bool) -> Option<(String, &str)> {
    let (mut fields, mut sections) = (String::new(), String::new());
    loop {
        text = text.trim_start();
        if let Some(rest) = text.strip_prefix('[') {
            let (name, rest) = rest.split_once(']')?;
            let inner;
            (inner, text) = plain_parse(rest.trim_start().strip_prefix('{')?, true)?;
            sections += &format!("[{}]{{{inner}}}", name.trim());
        } else if let Some(rest) =
            text.strip_prefix('}').or((text.is_empty() && !is_nested).then_some(""))
        {
            return Some((fields + &sections, rest));
        } else {
            let (key, rest) = text.split_once('=')?;
            let value;
            (value, text) = rest.split_once(';')?;
            fields += &format!("{}={};", key.trim(), value.trim());
        }
    }
}

fn soup(parts: &'static [&'static str]) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(parts), 0..14).prop_map(|parts| parts.concat())
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn the_parser_agrees_with_a_plain_one(
        text in soup(&["[a]{", "[b]{}", "}", "k=v;", "k=v;", "[", "]", "{", "=", ";", "x", " ", "\r\n"])
    ) {
        let ours = Document::parse(text.as_bytes()).ok().map(|document| outline(document.root()));
        prop_assert_eq!(ours, plain_parse(&text, false).map(|(outline, _)| outline));
    }

    #[test]
    fn every_line_number_is_in_the_file(
        text in soup(&["[a]{", "}", "k=1;", "[", "=", ";", "\n", "\r", "/*", "*/", "/", "\0", "\u{FEFF}", "é"])
    ) {
        let document = Document::parse_partly(text.as_bytes());
        let flaws = document.flaws().iter().map(|flaw| flaw.line);
        let sections = document.root().sections().map(|section| section.line());
        for line in flaws.chain(sections).chain(document.error().map(|error| error.line)) {
            prop_assert!((1..=text.split('\n').count() as u32).contains(&line));
        }
    }
}

#[test]
fn a_kept_document_leads_back_to_each_section_and_its_bytes() {
    let text = "[A]{} // one\r\n[ B ] { x=1; /* two */ [C]{} } [D]{";
    let document = Document::from_vec(text.into());
    let spelled = |section: Section<'_>| &text[document.section(section.id()).range()];
    let sections: Vec<&str> = document.root().sections().map(spelled).collect();
    assert_eq!(sections, ["[A]{}", "[ B ] { x=1; /* two */ [C]{} }", "[D]{"]);

    let section = document.root().section("b").unwrap();
    assert_eq!(&text[section.name_range()], "B");
    assert_eq!(&text[section.field("x").unwrap().value_range()], "1");
    assert_eq!(section.body(), b" x=1;           [C]{} }");
}
