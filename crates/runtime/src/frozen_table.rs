//! A hash table that is made once and is plain data, so that the start-up cache can hold it.

use crate::arena::Arena;

/// Open addressing, at most two thirds full. An entry is the high half of a hash and a value; a value of 0 is empty.
#[derive(Clone, Copy)]
pub struct FrozenTable(&'static [[u32; 2]]);

impl FrozenTable {
    /// No value is 0.
    pub fn new(arena: &Arena, entries: impl ExactSizeIterator<Item = (u64, u32)>) -> Self {
        let table = arena.keep_each((entries.len() * 3 / 2 + 1).next_power_of_two(), |_| [0; 2]);
        let mask = table.len() - 1;
        for (hash, value) in entries {
            let free = (hash as u32 as usize..).map(|probe| probe & mask).find(|&place| table[place][1] == 0);
            table[free.expect("the table has room")] = [(hash >> 32) as u32, value];
        }
        Self(table)
    }

    /// The values that were entered with this hash, and rarely others.
    #[inline]
    pub fn candidates(self, hash: u64) -> impl Iterator<Item = u32> {
        let entries = (hash as u32 as usize..).map(move |probe| self.0[probe & (self.0.len() - 1)]);
        entries
            .take_while(|entry| entry[1] != 0)
            .filter(move |entry| entry[0] == (hash >> 32) as u32)
            .map(|entry| entry[1])
    }
}
