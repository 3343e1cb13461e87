//! A record as a short text for a chat or a URL: `replay=`, a version, a length, and the data.
//!
//! It works on a record's lines, and so knows no game. It uses only letters and digits, since chat
//! programs take `_`, `-` and `*` for formatting. The length tells a link that is cut short from a
//! damaged one, and where the sentence around it goes on.

use std::collections::HashMap;
use std::fmt::Write;

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use crate::sim::{Digest, Grouped, Tick};

const KEY: &str = "replay=";
const VERSION: u8 = b'1';
/// The largest record that a link holds. It is more than a day of Tetris.
const MAX_RECORD_BYTES: usize = 16 << 20;
/// The longest text that is searched for a link.
const MAX_TEXT_BYTES: usize = 2 * MAX_RECORD_BYTES;

const DIGITS: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
/// A block is eight bytes.
const BLOCK_DIGITS: usize = 11;
/// For the number of blocks.
const LENGTH_DIGITS: usize = 4;

/// The symbol of a line without a tick.
const UNTIMED: u32 = 0;
/// The symbol of a line whose command is new. Higher symbols count the commands so far.
const NEW_COMMAND: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum LinkError {
    #[error("the link is cut short, by at least {} characters", Grouped(*missing as u64))]
    CutShort { missing: usize },
    #[error("the link is damaged: some of its characters have been changed")]
    Damaged,
    #[error("the link is from a newer Block Party")]
    Newer,
    #[error("a link holds a record of at most {} MiB", MAX_RECORD_BYTES >> 20)]
    TooLarge,
}

/// The record's length, its checksum, and its columns, each deflated. Postcard makes it bytes.
type Packed = (u32, u32, [Vec<u8>; 3]);

/// A record's lines, split so that like values lie together, which halves the link.
#[derive(Default)]
struct Columns {
    /// Each line without a tick, and each command where it first appears.
    texts: String,
    /// A varint for each line.
    symbols: Vec<u8>,
    /// A varint for each line with a tick: the ticks since the one before.
    waits: Vec<u8>,
}

impl Columns {
    fn of(record: &str) -> Self {
        let (mut columns, mut known, mut now) = (Self::default(), HashMap::new(), 0);
        for line in record.split_terminator('\n') {
            let (symbol, text) = match split_tick(line).filter(|&(tick, _)| tick >= now) {
                Some((tick, command)) => {
                    push_varint(&mut columns.waits, tick - std::mem::replace(&mut now, tick));
                    let (symbol, next) = (known.get(command).copied(), known.len() as u32);
                    known.entry(command).or_insert(NEW_COMMAND + 1 + next);
                    (symbol.unwrap_or(NEW_COMMAND), command)
                }
                None => (UNTIMED, line),
            };
            push_varint(&mut columns.symbols, symbol);
            if symbol <= NEW_COMMAND {
                columns.texts.extend([text, "\n"]);
            }
        }
        columns
    }

    /// `None` if they make no record of at most `limit` bytes.
    fn join(&self, limit: usize) -> Option<String> {
        let (mut texts, mut symbols, mut waits) =
            (self.texts.split('\n'), &self.symbols[..], &self.waits[..]);
        let (mut record, mut known, mut now) = (String::new(), Vec::new(), 0);
        while !symbols.is_empty() {
            let symbol = take_varint(&mut symbols)?;
            let text = match symbol.checked_sub(NEW_COMMAND + 1) {
                Some(index) => *known.get(index as usize)?,
                None => texts.next()?,
            };
            known.extend((symbol == NEW_COMMAND).then_some(text));
            if symbol != UNTIMED {
                now = Tick::checked_add(now, take_varint(&mut waits)?)?;
                write!(record, "{now} ").ok()?;
            }
            record.extend([text, "\n"]);
            if record.len() > limit {
                return None;
            }
        }
        Some(record)
    }
}

/// Only a tick that would be written the same again is split off.
fn split_tick(line: &str) -> Option<(Tick, &str)> {
    let (word, command) = line.split_once(' ')?;
    Some((word.parse().ok()?, command)).filter(|_| word == "0" || !word.starts_with(['0', '+']))
}

fn push_varint(column: &mut Vec<u8>, number: u32) {
    column.extend(&*postcard::to_slice(&number, &mut [0; 5]).expect("five bytes hold any u32"));
}

fn take_varint(column: &mut &[u8]) -> Option<u32> {
    let (number, rest) = postcard::take_from_bytes(column).ok()?;
    *column = rest;
    Some(number)
}

fn checksum(record: &str) -> u32 {
    let digest = Digest::of(|digest| digest.bytes(record.as_bytes()));
    (digest ^ (digest >> 32)) as u32
}

/// The lowest digit first.
fn push_digits(link: &mut String, mut number: u64, count: usize) {
    for _ in 0..count {
        link.push(DIGITS[(number % DIGITS.len() as u64) as usize].into());
        number /= DIGITS.len() as u64;
    }
}

fn read_digits(digits: &[u8]) -> Option<u64> {
    digits.iter().rev().try_fold(0, |number: u64, digit| {
        let value = DIGITS.iter().position(|it| it == digit)?;
        number.checked_mul(DIGITS.len() as u64)?.checked_add(value as u64)
    })
}

/// The link of a record whose every line ends with `\n`.
pub fn link_of(record: &str) -> Result<String, LinkError> {
    if record.len() > MAX_RECORD_BYTES {
        return Err(LinkError::TooLarge);
    }
    let Columns { texts, symbols, waits } = Columns::of(record);
    let columns = [texts.as_bytes(), &symbols, &waits].map(|column| compress_to_vec(column, 9));
    let packed: Packed = (record.len() as u32, checksum(record), columns);
    let mut bytes = postcard::to_allocvec(&packed).expect("a vector takes any bytes");
    bytes.resize(bytes.len().next_multiple_of(8), 0);
    let mut link = format!("{KEY}{}", char::from(VERSION));
    push_digits(&mut link, bytes.len() as u64 / 8, LENGTH_DIGITS);
    for &block in bytes.as_chunks().0 {
        push_digits(&mut link, u64::from_le_bytes(block), BLOCK_DIGITS);
    }
    Ok(link)
}

/// The record of the link in a text, or `None` if there is no link in it.
pub fn record_in_link(text: &str) -> Option<Result<String, LinkError>> {
    if text.len() > MAX_TEXT_BYTES {
        return text.contains(KEY).then_some(Err(LinkError::TooLarge));
    }
    let mut text = percent_decoded(text);
    text.retain(|letter| !is_wrapping(letter));
    // The last, since the address before the `#` may have such a key too.
    let mut candidates = text.rmatch_indices(KEY).map(|(at, _)| &text.as_bytes()[at + KEY.len()..]);
    candidates.find(|data| !data.first().is_some_and(u8::is_ascii_alphabetic)).map(decode)
}

/// What chat and mail programs add to wrap or quote a long word.
fn is_wrapping(letter: char) -> bool {
    letter.is_whitespace() || "->\\\u{ad}\u{200b}\u{200c}\u{200d}\u{2060}\u{feff}".contains(letter)
}

fn decode(data: &[u8]) -> Result<String, LinkError> {
    let digits = &data[..data.iter().take_while(|it| it.is_ascii_alphanumeric()).count()];
    let first = |count: usize| {
        digits.get(..count).ok_or_else(|| LinkError::CutShort { missing: count - digits.len() })
    };
    if digits.first().is_some_and(|&version| version != VERSION) {
        return Err(if digits[0] > VERSION { LinkError::Newer } else { LinkError::Damaged });
    }
    let head = 1 + LENGTH_DIGITS;
    let blocks = read_digits(&first(head)?[1..]).ok_or(LinkError::Damaged)? as usize;
    let mut bytes = Vec::new();
    for block in first(head + blocks * BLOCK_DIGITS)?[head..].chunks(BLOCK_DIGITS) {
        bytes.extend(read_digits(block).ok_or(LinkError::Damaged)?.to_le_bytes());
    }
    let (length, sum, columns): Packed =
        postcard::from_bytes(&bytes).map_err(|_| LinkError::Damaged)?;
    if length as usize > MAX_RECORD_BYTES {
        return Err(LinkError::TooLarge);
    }
    let record = unpack(columns, length as usize).filter(|record| checksum(record) == sum);
    record.ok_or(LinkError::Damaged)
}

fn unpack(columns: [Vec<u8>; 3], length: usize) -> Option<String> {
    // No column is longer than the record that it was made of.
    let [texts, symbols, waits] = columns.map(|it| decompress_to_vec_with_limit(&it, length).ok());
    Columns { texts: String::from_utf8(texts?).ok()?, symbols: symbols?, waits: waits? }
        .join(length)
}

/// Undoes percent-encoding, even where a mail filter has applied it again to a whole URL.
pub(crate) fn percent_decoded(text: &str) -> String {
    let mut bytes: Vec<u8> = Vec::with_capacity(text.len());
    for byte in text.bytes() {
        bytes.push(byte);
        while let [.., b'%', high, low] = bytes[..]
            && let [Some(high), Some(low)] = [high, low].map(|it| char::from(it).to_digit(16))
        {
            bytes.truncate(bytes.len() - 3);
            bytes.push((16 * high + low) as u8);
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
