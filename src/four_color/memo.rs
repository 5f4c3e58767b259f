//! The counts that the backtracker remembers. Keys and counts lie end to end in two arrays, since
//! to allocate and free millions of them would take as long as the search.

use super::{big::Big, set::Set};
use crate::bits::QuickMap;
use std::mem::{size_of, size_of_val};
use std::ops::Range;

/// Where a key and its count lie.
type Entry = (Range<u32>, Range<u32>);

/// A hash table is at least 7/16 full, and while it grows the old one is there too.
const ENTRY_BYTES: usize = 4 * size_of::<(u64, Entry)>();

pub struct Memo<const W: usize> {
    /// By the key's digest. Of two keys with one digest, only the later is found.
    entries: QuickMap<u64, Entry>,
    keys: Vec<Set<W>>,
    digits: Vec<u32>,
    bytes_left: usize,
}

impl<const W: usize> Memo<W> {
    /// It forgets whatever comes after so many bytes.
    pub fn new(bytes: usize) -> Self {
        let bytes_left = bytes.min(u32::MAX as usize);
        Memo { entries: QuickMap::default(), keys: Vec::new(), digits: Vec::new(), bytes_left }
    }

    pub fn get(&self, regions: Set<W>, bans: &[Set<W>]) -> Option<Big> {
        let (key, count) = self.entries.get(&digest(regions, bans))?;
        let is_same = slice(&self.keys, key).split_first() == Some((&regions, bans));
        is_same.then(|| Big::of_digits(slice(&self.digits, count).to_vec()))
    }

    pub fn insert(&mut self, regions: Set<W>, bans: &[Set<W>], count: &Big) {
        let bytes =
            ENTRY_BYTES + size_of_val(&regions) + size_of_val(bans) + size_of_val(count.digits());
        if let Some(left) = self.bytes_left.checked_sub(bytes) {
            self.bytes_left = left;
            let (key, start) = (self.keys.len() as u32, self.digits.len() as u32);
            self.keys.push(regions);
            self.keys.extend(bans);
            self.digits.extend(count.digits());
            let entry = (key..self.keys.len() as u32, start..self.digits.len() as u32);
            self.entries.insert(digest(regions, bans), entry);
        }
    }
}

fn digest<const W: usize>(regions: Set<W>, bans: &[Set<W>]) -> u64 {
    bans.iter().fold(regions.digest(0), |digest, bans| bans.digest(digest))
}

fn slice<'a, T>(all: &'a [T], range: &Range<u32>) -> &'a [T] {
    &all[range.start as usize..range.end as usize]
}
