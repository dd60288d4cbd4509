//! Roots that belong to no thread and no class loader.

use parking_lot::Mutex;
use rjvm_heap::{Obj, RootCell, Slot};

use crate::{Handle, Thread};

const BLOCK: usize = 256;

/// Cells are reused but never freed, as the collector's list of remembered cells requires.
struct Table {
    blocks: Vec<&'static [RootCell; BLOCK]>,
    free: Vec<&'static RootCell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    Strong,
    /// Emptied by the full collection that finds the object otherwise unreachable.
    Weak,
}

static TABLES: [Mutex<Table>; 2] = [const { Mutex::new(Table { blocks: Vec::new(), free: Vec::new() }) }; 2];

/// A root that lasts until it is dropped, on any thread that is running.
pub struct Global {
    cell: &'static RootCell,
    strength: Strength,
}

impl Global {
    pub fn new(object: Obj, strength: Strength) -> Self {
        let mut table = TABLES[strength as usize].lock();
        if table.free.is_empty() {
            let block = Box::leak(Box::new([const { RootCell::new() }; BLOCK]));
            table.blocks.push(block);
            table.free.extend(block.iter().rev());
        }
        let cell = table.free.pop().expect("a block was just added");
        cell.set(Some(object));
        Self { cell, strength }
    }

    pub fn get<'t>(&self, thread: &'t Thread) -> Option<Obj<'t>> {
        thread.load(self.cell.slot())
    }

    pub fn handle(&self, thread: &Thread) -> Option<Handle> {
        thread.handle_or_null(self.get(thread))
    }

    pub fn is_cleared(&self) -> bool {
        self.cell.is_empty()
    }

    /// Gives up the cell without freeing it, as for a JNI global reference.
    pub fn into_cell(self) -> &'static RootCell {
        std::mem::ManuallyDrop::new(self).cell
    }

    /// # Safety
    /// `cell` came from `into_cell` of a root of this strength, and is taken back only once.
    pub unsafe fn from_cell(cell: &'static RootCell, strength: Strength) -> Self {
        Self { cell, strength }
    }

    /// The kind of global root that `slot` is, if any.
    pub fn strength_of(slot: *const Slot) -> Option<Strength> {
        let is_in = |block: &&[RootCell; BLOCK]| block.as_ptr_range().contains(&slot.cast());
        [Strength::Strong, Strength::Weak]
            .into_iter()
            .find(|&kind| TABLES[kind as usize].lock().blocks.iter().any(is_in))
    }
}

impl Drop for Global {
    fn drop(&mut self) {
        self.cell.set(None);
        TABLES[self.strength as usize].lock().free.push(self.cell);
    }
}

/// Visits each cell of one strength that holds an object.
pub fn for_each(strength: Strength, visit: impl FnMut(&'static RootCell)) {
    let table = TABLES[strength as usize].lock();
    table.blocks.iter().flat_map(|&block| block).filter(|cell| !cell.is_empty()).for_each(visit);
}
