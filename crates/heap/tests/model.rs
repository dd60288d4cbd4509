//! A seeded random mutator, whose object graph must match a plain model after every collection.

use std::collections::HashMap;
use std::sync::atomic::Ordering::Relaxed;

use rjvm_heap::address_space::{self, METADATA};
use rjvm_heap::{
    ARRAY_DATA, AllocationBuffer, Collection, Heap, HeapOptions, Layout, Obj, ReferenceKind, ReferenceOffsets, Roots,
    Shape, Slot,
};

const ROOTS: usize = 64;
const FIELDS: [u32; 3] = [8, 12, 16];
const OFFSETS: ReferenceOffsets = ReferenceOffsets { referent: 8, next: 12, discovered: 16 };

struct Stack(Vec<Slot>);

impl Roots for Stack {
    fn threads(&mut self, visit: &mut dyn FnMut(&Slot)) {
        self.0.iter().for_each(visit);
    }
    fn globals(&mut self, _: &mut dyn FnMut(&Slot)) {}
    fn dependents(&mut self, _: &dyn Fn(&Slot) -> bool, _: &mut dyn FnMut(&Slot)) {}
    fn sweep(&mut self, _: &dyn Fn(&Slot) -> bool, _: &mut dyn FnMut(&Slot)) {}
}

/// An object's mark word is its number in the model, from 1; 0 is null.
struct World {
    heap: Heap,
    buffer: AllocationBuffer,
    stack: Stack,
    model_roots: [u32; ROOTS],
    model: HashMap<u32, Vec<u32>>,
    weak: HashMap<u32, u32>,
}

fn number(object: Option<Obj>) -> u32 {
    object.map_or(0, |object| object.mark().load(Relaxed))
}

fn offset(object: Obj, index: usize) -> usize {
    if object.length().is_some() { ARRAY_DATA + 4 * index } else { FIELDS[index] as usize }
}

impl World {
    fn root(&self, index: usize) -> Option<Obj<'static>> {
        // SAFETY: the result is not kept across a collection.
        unsafe { Obj::from_bits(self.stack.0[index].load(Relaxed)) }
    }

    fn set_root(&mut self, index: usize, object: Option<Obj>) {
        self.stack.0[index].store(Obj::bits_of(object), Relaxed);
        self.model_roots[index] = number(object);
    }

    fn collect(&mut self, wanted: Collection) -> Collection {
        self.buffer.retire();
        // SAFETY: there is one thread, and the stack is its only root.
        let done = unsafe { self.heap.collect(wanted, &mut self.stack) };
        Heap::pending_references().set(None);
        self.compare(done != Collection::Young);
        done
    }

    fn allocate(&mut self, layout: &Layout, slots: usize) -> Obj<'static> {
        let size = if layout.is_array() { layout.array_size(slots) } else { layout.size as usize };
        let address = self.heap.allocate(&self.buffer, size).unwrap_or_else(|wanted| {
            let done = self.collect(wanted);
            self.heap.allocate_after(done, &self.buffer, size).expect("the heap is large enough")
        });
        // SAFETY: the memory is fresh and of that size.
        let object = unsafe {
            if layout.is_array() {
                Obj::format_array(address, layout, slots as u32)
            } else {
                Obj::format(address, layout)
            }
        };
        object.mark().store(self.model.len() as u32 + 1, Relaxed);
        self.model.insert(number(Some(object)), vec![0; slots]);
        object
    }

    fn compare(&self, is_full: bool) {
        let mut reached = HashMap::new();
        let mut pending: Vec<_> = (0..ROOTS).map(|index| (self.root(index), self.model_roots[index])).collect();
        while let Some((object, expected)) = pending.pop() {
            assert_eq!(number(object), expected);
            let Some(object) = object else { continue };
            match reached.insert(expected, object) {
                Some(earlier) => assert_eq!(earlier, object, "an object was copied twice"),
                None => pending.extend(
                    self.model[&expected]
                        .iter()
                        .enumerate()
                        .map(|(index, &target)| (object.get_reference(offset(object, index)), target)),
                ),
            }
        }
        for (reference, referent) in reached.iter().filter_map(|(number, &it)| Some((it, self.weak.get(number)?))) {
            let found = reference.get_reference(OFFSETS.referent);
            match reached.get(referent) {
                Some(&alive) => assert_eq!(found, Some(alive)),
                None if is_full => assert_eq!(found, None),
                None => assert!([0, *referent].contains(&number(found))),
            }
        }
    }
}

#[test]
fn collections_keep_exactly_what_is_reachable() {
    address_space::reserve(METADATA.start..METADATA.start + 4096).unwrap();
    let layouts = [
        Layout::instance(Shape::Instance, 20, &FIELDS, |_| &[]),
        Layout::array(Shape::ReferenceArray, 4),
        Layout::instance(Shape::Reference(ReferenceKind::Weak), 20, &FIELDS[1..], |_| &[]),
    ];
    let place = METADATA.start as *mut [Layout; 3];
    // SAFETY: the page was just reserved.
    let [node, array, weak] = unsafe {
        place.write(layouts);
        &*place
    };
    OFFSETS.install();
    let mut world = World {
        heap: Heap::new(HeapOptions { initial_size: 0, max_size: 16 << 20, check: true }).unwrap(),
        buffer: AllocationBuffer::default(),
        stack: Stack((0..ROOTS).map(|_| Slot::new(0)).collect()),
        model_roots: [0; ROOTS],
        model: HashMap::new(),
        weak: HashMap::new(),
    };
    let mut seed = 0x2545_f491_4f6c_dd1d_u64;
    let mut below = |limit: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize % limit
    };
    for _ in 0..200_000 {
        let (one, other) = (below(ROOTS), below(ROOTS));
        let slot =
            world.root(one).zip(world.model.get(&world.model_roots[one]).map(Vec::len).filter(|&count| count > 0));
        match (below(10_000), slot) {
            (0..3, _) => _ = world.collect(Collection::Full),
            (3..20, _) => _ = world.collect(Collection::Young),
            (20..300, _) => {
                let reference = world.allocate(weak, 0);
                reference.set_reference(OFFSETS.referent, world.root(other));
                world.weak.insert(number(Some(reference)), world.model_roots[other]);
                world.set_root(one, Some(reference));
            }
            (300..7000, Some((object, count))) => {
                let index = below(count);
                object.set_reference(offset(object, index), world.root(other));
                world.model.get_mut(&world.model_roots[one]).unwrap()[index] = world.model_roots[other];
            }
            (7000..8000, Some((object, count))) => {
                world.set_root(other, object.get_reference(offset(object, below(count))))
            }
            (kind, _) => {
                // The longest arrays go straight to the old space.
                let (layout, slots) = match kind {
                    9998 => (array, 140_000),
                    9000.. => (array, below(400)),
                    _ => (node, FIELDS.len()),
                };
                let object = world.allocate(layout, slots);
                world.set_root(one, Some(object));
            }
        }
    }
    let statistics = world.heap.statistics();
    assert!(statistics.young_count > 100 && statistics.full_count > 20);
}
