//! A nom parser for numbers below [`FIRST_WIDE`], which reads eight bytes at once as one word.

use nom::Parser;
use nom::combinator::verify;

use super::tokens::Matched;
use crate::format::draft::FIRST_WIDE;

const EACH_BYTE: u64 = u64::MAX / 0xff;
const TOP_BITS: u64 = EACH_BYTE * 0x80;
/// An exclusive or with this turns digits into their values.
const ZEROS: u64 = EACH_BYTE * b'0' as u64;
/// Adding this sets the top bit of each byte above 9.
const ABOVE_NINE: u64 = EACH_BYTE * (0x80 - 10);

#[inline(always)]
pub(super) fn number(text: &[u8]) -> Matched<'_, u32> {
    let Some(&[bytes @ .., ninth, tenth]) = text.first_chunk::<10>() else {
        return long_number(text);
    };
    let digits = u64::from_le_bytes(bytes) ^ ZEROS;
    // Carries only spoil the bytes after the first one that is no digit.
    let others = (digits.wrapping_add(ABOVE_NINE) | digits) & TOP_BITS;
    let length = others.trailing_zeros() as usize / 8;
    // Any length up to eight takes the same branch, since the ids of one game have several.
    if (length == 0) | text[length].is_ascii_digit() {
        return match length == 0 || tenth.is_ascii_digit() {
            true => long_number(text),
            false => Ok((&text[9..], 10 * value_of(digits) + u32::from(ninth - b'0'))),
        };
    }
    Ok((&text[length..], value_of(digits << (64 - 8 * length))))
}

/// The value of eight digits. Neighbours are joined into pairs, then fours, then one number.
#[inline(always)]
fn value_of(digits: u64) -> u32 {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32
}

#[inline(always)]
fn long_number(text: &[u8]) -> Matched<'_, u32> {
    // This returns two numbers and no slice, so that the hot caller's result stays in registers.
    #[cold]
    fn length_and_value(text: &[u8]) -> (u32, u32) {
        let start = &text[..text.len().min(10)];
        let any_number = nom::character::complete::u32::<_, ()>;
        let found = verify(any_number, |&value| value < FIRST_WIDE).parse(start);
        found.map_or((0, 0), |(rest, value)| ((start.len() - rest.len()) as u32, value))
    }
    match length_and_value(text) {
        (0, _) => Err(nom::Err::Error(())),
        (length, value) => Ok((&text[length as usize..], value)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_of_every_length_are_read_whatever_follows() {
        for length in 1..=10 {
            for rest in ["", ";", ",1", " 1234567890", "\u{e9}2345678", ":", "/99999999"] {
                let digits = &"1987654320"[..length];
                let (text, value) = (format!("{digits}{rest}"), digits.parse().unwrap());
                assert_eq!(number(text.as_bytes()), Ok((rest.as_bytes(), value)), "{text}");
            }
        }
        assert!(number(b"2147483648 1").is_err() && number(b" 1234567890").is_err());
    }
}
