//! The text format of `.tdf`, `.fbi` and `.ota` files, read exactly as the game reads it.
//!
//! ```
//! use hapi_formats::tdf::Document;
//!
//! let document = Document::parse(b"[UNITINFO] { Name=Peewee; MaxDamage=250; }")?;
//! let unit = document.root().section("unitinfo").unwrap();
//! assert_eq!(unit.field("NAME").unwrap().value(), "Peewee");
//! assert_eq!(unit.field("maxdamage").unwrap().int(), 250);
//! # Ok::<(), hapi_formats::tdf::SyntaxError>(())
//! ```
//!
//! The game's parser accepts much that its author did not mean, such as a field with no semicolon,
//! which swallows the next. So does this one, and lists each case in [`Document::flaws`].

mod comments;
mod document;
mod fault;
mod field;
mod number;
mod parse;
mod section;

pub use self::document::Document;
pub use self::fault::{
    Flaw, FlawKind, MAX_DEPTH, MAX_FLAWS, MAX_LEN, MAX_SECTIONS, SyntaxError, SyntaxErrorKind,
};
pub use self::field::Field;
pub use self::section::{Section, SectionId};
