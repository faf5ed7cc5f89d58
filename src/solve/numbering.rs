//! Giving each distinct key a number, from 0 in the order met. Millions take a few bytes each.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

#[derive(Default)]
pub struct Numbering<T> {
    /// Every key, end to end.
    parts: Vec<T>,
    ends: Vec<usize>,
    /// Each number, with enough of its key's hash that the table can grow without a look at the keys.
    table: HashTable<(u32, u32)>,
}

impl<T: Copy + Eq + Hash> Numbering<T> {
    pub const fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn key(&self, number: u32) -> &[T] {
        let start = (number as usize).checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.parts[start..self.ends[number as usize]]
    }

    /// The key's number, and whether it is new.
    #[inline]
    pub fn number(&mut self, key: &[T]) -> (u32, bool) {
        let hash = match self.find(key) {
            Ok(number) => return (number, false),
            Err(hash) => hash,
        };
        let number = self.len() as u32;
        self.parts.extend_from_slice(key);
        self.ends.push(self.parts.len());
        self.table.insert_unique(spread(hash), (number, hash), |&(_, hash)| spread(hash));
        (number, true)
    }

    pub fn has(&self, key: &[T]) -> bool {
        self.find(key).is_ok()
    }

    /// The key's number, or else its hash.
    #[inline]
    fn find(&self, key: &[T]) -> Result<u32, u32> {
        let hash = FxBuildHasher.hash_one(key) as u32;
        let is_it = |&(number, own): &(u32, u32)| own == hash && self.key(number) == key;
        self.table.find(spread(hash), is_it).map(|&(number, _)| number).ok_or(hash)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.parts[..]) + size_of_val(&self.ends[..]) + self.table.allocation_size()
    }
}

/// The table reads both ends of a hash.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
