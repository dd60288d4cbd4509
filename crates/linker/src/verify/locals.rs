//! The types of a frame's local variables, as immutable trees that share their nodes.
//!
//! A method may have 65,535 locals and nearly as many frames, so nothing may cost locals times frames. Here a copy is
//! one word, a store makes at most four nodes, and comparing or merging skips what is shared or was seen before.
//! Up to 16 locals are a single node.

use rustc_hash::{FxHashMap, FxHashSet};

use super::types::Type;

const BITS: u32 = 4;
const WIDTH: usize = 1 << BITS;

/// The number of a node in a [`Forest`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Locals(u32);

impl Locals {
    /// All `top`. The node of zeros means that at every height.
    pub const EMPTY: Locals = Locals(0);
}

#[derive(Clone, Copy, Default)]
struct Node {
    /// Types in a leaf, and numbers of nodes above.
    items: [u32; WIDTH],
    holds_uninitialized: bool,
}

#[derive(Default)]
pub(super) struct Forest {
    nodes: Vec<Node>,
    /// Of a root; a leaf's is 0.
    height: u32,
    known_to_fit: FxHashSet<(u32, u32)>,
    merged: FxHashMap<(u32, u32), u32>,
    /// Words read or written since the last reset.
    pub steps: usize,
}

/// How many locals an item of a node at `height` covers.
fn span(height: u32) -> usize {
    1 << (BITS * height)
}

impl Forest {
    pub fn reset(&mut self, max_locals: usize) {
        self.nodes.clear();
        self.nodes.push(Node::default());
        self.height = max_locals.saturating_sub(1).checked_ilog2().unwrap_or(0) / BITS;
        (self.known_to_fit, self.merged, self.steps) = Default::default();
    }

    fn visit(&mut self, node: u32) -> [u32; WIDTH] {
        self.steps += WIDTH;
        self.nodes[node as usize].items
    }

    /// A node with these items, which is `old` if that has them.
    fn update(&mut self, old: u32, height: u32, items: [u32; WIDTH]) -> u32 {
        if self.nodes[old as usize].items == items {
            return old;
        }
        let holds_uninitialized = match height {
            0 => items.iter().fold(false, |any, &item| any | Type(item).is_uninitialized()),
            _ => items.iter().any(|&child| self.nodes[child as usize].holds_uninitialized),
        };
        self.nodes.push(Node { items, holds_uninitialized });
        self.nodes.len() as u32 - 1
    }

    #[inline]
    pub fn get(&self, locals: Locals, slot: usize) -> Type {
        let descend = |node: u32, height: u32| self.nodes[node as usize].items[(slot >> (BITS * height)) % WIDTH];
        Type(descend((1..self.height + 1).rev().fold(locals.0, descend), 0))
    }

    /// Overwrites the locals from `start` on. They must lie within `max_locals`.
    pub fn write(&mut self, locals: Locals, start: usize, types: &[Type]) -> Locals {
        Locals(self.write_below(locals.0, self.height, start, types))
    }

    fn write_below(&mut self, node: u32, height: u32, mut start: usize, mut types: &[Type]) -> u32 {
        let mut items = self.visit(node);
        if height == 0 {
            items[start..].iter_mut().zip(types).for_each(|(item, ty)| *item = ty.0);
        } else {
            while !types.is_empty() {
                let (child, within) = (&mut items[start / span(height)], start % span(height));
                let (part, rest) = types.split_at(types.len().min(span(height) - within));
                *child = self.write_below(*child, height - 1, within, part);
                (start, types) = (start + part.len(), rest);
            }
        }
        self.update(node, height, items)
    }

    /// Applies `replace` to each uninitialized type.
    pub fn map_uninitialized(&mut self, locals: Locals, replace: &impl Fn(Type) -> Type) -> Locals {
        Locals(self.map_below(locals.0, self.height, replace))
    }

    fn map_below(&mut self, node: u32, height: u32, replace: &impl Fn(Type) -> Type) -> u32 {
        if !self.nodes[node as usize].holds_uninitialized {
            return node;
        }
        let items = self.visit(node).map(|item| match height {
            0 if Type(item).is_uninitialized() => replace(Type(item)).0,
            0 => item,
            _ => self.map_below(item, height - 1, replace),
        });
        self.update(node, height, items)
    }

    /// Calls `check` with the slot and both types wherever they differ and `to` is not `top`. Parts that passed
    /// once are not checked again.
    pub fn check_fit<E>(
        &mut self,
        from: Locals,
        to: Locals,
        check: &mut impl FnMut(usize, Type, Type) -> Result<(), E>,
    ) -> Result<(), E> {
        self.fit_below((from.0, to.0), self.height, 0, check)
    }

    fn fit_below<E>(
        &mut self,
        pair @ (from, to): (u32, u32),
        height: u32,
        first_slot: usize,
        check: &mut impl FnMut(usize, Type, Type) -> Result<(), E>,
    ) -> Result<(), E> {
        if from == to || to == 0 || (height > 0 && self.known_to_fit.contains(&pair)) {
            return Ok(());
        }
        let pairs = self.nodes[from as usize].items.into_iter().zip(self.visit(to));
        for (index, (from, to)) in pairs.enumerate().filter(|&(_, (from, to))| from != to && to != 0) {
            match height {
                0 => check(first_slot + index, Type(from), Type(to))?,
                _ => self.fit_below((from, to), height - 1, first_slot + index * span(height), check)?,
            }
        }
        if height > 0 {
            self.known_to_fit.insert(pair);
        }
        Ok(())
    }

    /// Merges slot by slot. The answer is `old` itself if no slot changes.
    pub fn merge<E>(
        &mut self,
        old: Locals,
        new: Locals,
        merge: &mut impl FnMut(Type, Type) -> Result<Type, E>,
    ) -> Result<Locals, E> {
        self.merge_below((old.0, new.0), self.height, merge).map(Locals)
    }

    fn merge_below<E>(
        &mut self,
        pair @ (old, new): (u32, u32),
        height: u32,
        merge: &mut impl FnMut(Type, Type) -> Result<Type, E>,
    ) -> Result<u32, E> {
        if old == new || old == 0 {
            return Ok(old);
        }
        if let Some(&known) = self.merged.get(&pair) {
            return Ok(known);
        }
        let (mut items, arriving) = (self.visit(old), self.nodes[new as usize].items);
        for (item, other) in items.iter_mut().zip(arriving).filter(|(item, other)| **item != *other) {
            *item = match height {
                0 => merge(Type(*item), Type(other))?.0,
                _ => self.merge_below((*item, other), height - 1, merge)?,
            };
        }
        // Sharing with what arrived lets later merges skip it.
        let merged = if items == arriving && items != self.nodes[old as usize].items {
            new
        } else {
            self.update(old, height, items)
        };
        if height > 0 {
            self.merged.insert(pair, merged);
        }
        Ok(merged)
    }

    /// The slots in which the two differ, in ascending order.
    pub fn differences(&mut self, first: Locals, second: Locals) -> Vec<usize> {
        let mut slots = Vec::new();
        self.differences_below((first.0, second.0), self.height, 0, &mut slots);
        slots
    }

    fn differences_below(&mut self, nodes: (u32, u32), height: u32, first_slot: usize, slots: &mut Vec<usize>) {
        let pairs = self.nodes[nodes.0 as usize].items.into_iter().zip(self.visit(nodes.1));
        for (index, pair) in pairs.enumerate().filter(|(_, (first, second))| first != second) {
            match height {
                0 => slots.push(first_slot + index),
                _ => self.differences_below(pair, height - 1, first_slot + index * span(height), slots),
            }
        }
    }
}
