//! The smallest pieces of the format, as nom parsers.

use nom::branch::alt;
use nom::bytes::complete::{is_a, tag, tag_no_case, take};
use nom::character::complete::{alpha1, digit1};
use nom::combinator::{eof, not, opt, recognize, value, verify};
use nom::multi::{many0_count, many1_count};
use nom::sequence::terminated;
use nom::{IResult, Parser};

/// Errors carry nothing: the caller knows better what it was looking for.
pub(super) type Matched<'t, T> = IResult<&'t [u8], T, ()>;

/// What can stand between two tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Filler {
    Blank,
    LineEnd,
    LineComment,
    BlockComment,
}

pub(super) fn filler(text: &[u8]) -> Matched<'_, Filler> {
    alt((
        value(Filler::LineEnd, line_end),
        value(Filler::Blank, blank),
        value(Filler::LineComment, alt((tag("#"), tag("%"), tag("//")))),
        value(Filler::BlockComment, tag("/*")),
    ))
    .parse(text)
}

/// CR LF counts as two line ends here, which is harmless because blank lines mean nothing.
pub(super) fn line_end(text: &[u8]) -> Matched<'_, &[u8]> {
    alt((tag("\n"), tag("\r"), tag("\u{85}"), tag("\u{2028}"), tag("\u{2029}"))).parse(text)
}

/// White space within a line. Files that were joined have byte-order marks in the middle.
pub(super) fn blank(text: &[u8]) -> Matched<'_, &[u8]> {
    const LATIN_1_NO_BREAK_SPACE: &[u8] = b"\xa0";
    let is_wide_blank = |bytes: &[u8]| {
        let character = str::from_utf8(bytes).ok().and_then(|text| text.chars().next());
        matches!(
            character,
            Some('\u{1680}' | '\u{2000}'..='\u{200b}' | '\u{202f}' | '\u{205f}' | '\u{3000}')
        )
    };
    alt((
        is_a(" \t\x0b\x0c"),
        tag("\u{a0}"),
        tag(LATIN_1_NO_BREAK_SPACE),
        tag("\u{feff}"),
        verify(take(3usize), is_wide_blank),
    ))
    .parse(text)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Keyword {
    Parity,
    ParitySolution,
    Start,
}

/// A keyword in any case. A number may follow at once, but no letter.
pub(super) fn keyword(text: &[u8]) -> Matched<'_, Keyword> {
    let keyword = alt((
        value(Keyword::ParitySolution, tag_no_case("paritysol")),
        value(Keyword::Parity, tag_no_case("parity")),
        value(Keyword::Start, tag_no_case("start")),
    ));
    terminated(keyword, not(alpha1)).parse(text)
}

/// A keyword that starts a header or a start line, unlike the first words of the titles
/// "Parity game 3" and "Start 2 of 5".
pub(super) fn keyword_line(text: &[u8]) -> Matched<'_, Keyword> {
    let end = alt((tag(";"), recognize(filler), eof));
    let number = recognize((integer, many0_count(blank), end));
    terminated(keyword, (many0_count(blank), alt((number, undecided)))).parse(text)
}

/// Two numbers. Every record starts that way, and hardly any title does.
pub(super) fn record_start(text: &[u8]) -> Matched<'_, &[u8]> {
    let second = recognize((many1_count(blank), integer));
    let damaged = recognize((many0_count(blank), alt((tag(","), tag(";"), undecided))));
    recognize((integer, alt((second, damaged)))).parse(text)
}

fn integer(text: &[u8]) -> Matched<'_, &[u8]> {
    recognize((opt(tag("-")), digit1)).parse(text)
}

/// The start of a comment or the end of the window. Either could hide a number.
fn undecided(text: &[u8]) -> Matched<'_, &[u8]> {
    alt((tag("/*"), eof)).parse(text)
}

/// A semicolon, and the one line end or space that programs write after it.
#[inline(always)]
pub(super) fn record_end(text: &[u8]) -> Matched<'_, ()> {
    match text {
        [b';', b'\n', rest @ ..] => Ok((rest, ())),
        [b';', b'\r', b'\n', rest @ ..] | [b';', b' ', rest @ ..] | [b';', rest @ ..] => {
            Ok((rest, ()))
        }
        _ => Err(nom::Err::Error(())),
    }
}
