//! `invokedynamic` (JVMS 5.4.3.6). Each instruction is a call site of its own, even if it shares its entry.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{AcqRel, Acquire};

use rjvm_classfile::{Constant, CpIndex, DynamicRef};
use rjvm_runtime::{Class, JResult, Metadata, Method, RootCell, Thread};

use super::types::throw_wrong_entry;
use super::{constants, library};
use crate::outcome::Outcome;
use crate::sites::{self, Concat};

#[derive(Clone, Copy)]
pub enum CallSite {
    /// A static call, with the appendix as one more, last, argument. The invoker's class is initialized.
    Handle {
        invoker: &'static Method,
        appendix: &'static RootCell,
    },
    /// A call with exactly the site's arguments. The method's class is initialized.
    Static(&'static Method),
    Constant(&'static RootCell),
    Concat(&'static Concat),
}

impl Metadata for CallSite {}

/// An entry's word starts a list of the instructions that use it.
struct Instruction {
    method: &'static Method,
    bci: u16,
    outcome: AtomicU32,
    next: u32,
}

impl Metadata for Instruction {}

fn entry(from: &Class, index: CpIndex) -> Option<(DynamicRef<'static>, &'static AtomicU32)> {
    let Constant::InvokeDynamic(dynamic) = from.pool.get(index)? else { return None };
    Some((dynamic, from.resolved(index)))
}

fn find(mut id: u32, method: &Method, bci: u16) -> Option<Outcome<CallSite>> {
    while id != 0 {
        // SAFETY: the list holds only instructions in the class's arena.
        let instruction = unsafe { Instruction::from_id(id) };
        if instruction.method == method && instruction.bci == bci {
            // SAFETY: the word is used only here.
            return Some(unsafe { Outcome::new(&instruction.outcome) });
        }
        id = instruction.next;
    }
    None
}

fn find_or_add(list: &AtomicU32, method: &'static Method, bci: u16) -> Outcome<CallSite> {
    loop {
        let next = list.load(Acquire);
        if let Some(outcome) = find(next, method, bci) {
            return outcome;
        }
        let added = method.class().owner().arena.keep(Instruction { method, bci, outcome: AtomicU32::new(0), next });
        let _ = list.compare_exchange(next, added.id(), AcqRel, Acquire);
    }
}

pub fn call_site(thread: &mut Thread, from: &'static Method, bci: u16, index: CpIndex) -> JResult<CallSite> {
    let class = from.class();
    let (dynamic, list) = entry(class, index).ok_or_else(|| throw_wrong_entry(thread, class, index))?;
    let attempt = |thread: &mut Thread| Ok(class.owner().arena.keep(link(thread, from, index, dynamic)?));
    find_or_add(list, from, bci).settle(thread, class, attempt).copied()
}

pub fn peek_call_site(from: &'static Method, bci: u16, index: CpIndex) -> Option<CallSite> {
    find(entry(from.class(), index)?.1.load(Acquire), from, bci)?.peek().copied()
}

fn link(thread: &mut Thread, from: &'static Method, index: CpIndex, dynamic: DynamicRef<'static>) -> JResult<CallSite> {
    let class = from.class();
    if let Some(bootstrap) = constants::bootstrap_method(class, dynamic)
        && let Some(site) = sites::link(thread, from, dynamic, bootstrap)?
    {
        return Ok(site);
    }
    let method_type = |thread: &mut Thread| library::method_type(thread, class, dynamic.descriptor);
    let bootstrap = constants::resolve_bootstrap(thread, class, index, dynamic, method_type)?;
    let (invoker, appendix) = library::link_call_site(thread, class, &bootstrap)?;
    Ok(CallSite::Handle { invoker, appendix })
}
