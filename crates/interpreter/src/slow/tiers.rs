//! Moving a method, and its running frames, between translations.
//!
//! All of a method's translations keep its locals in the same slots. So at the start of a block, a frame changes from
//! one to another just by jumping.

use rjvm_runtime::code::{Code, Site, UNIT};
use rjvm_runtime::frame::{HEADER_SLOT, Header};
use rjvm_runtime::{Class, JResult, Metadata, Thread};

use crate::execute::access::count_down;
use crate::execute::instructions::Op;
use crate::execute::machine::{At, Resume};
use crate::execute::unit::Unit;
use crate::translate;

fn newest(code: &'static Code) -> &'static Code {
    code.tables.method.code().get().unwrap_or(code)
}

/// Replaces `old`, unless another thread has. Gives the method's newest code.
fn supersede(thread: &Thread, old: &'static Code) -> &'static Code {
    if std::ptr::eq(newest(old), old)
        && let Some(new) = translate::optimize(thread, old)
    {
        old.tables.method.code().set(Some(new));
    }
    if !std::ptr::eq(newest(old), old) {
        // SAFETY: code starts with an instruction.
        unsafe { Unit::at(old.start()) }.set_handler(Op::Forward.handler(0));
    }
    newest(old)
}

fn switch_to(at: At, code: &Code, unit: u32) -> JResult<Resume> {
    at.set_header(Header { code: code.id(), ..at.header() });
    Ok(Resume::At(code.start() + unit * UNIT as u32))
}

fn stay(at: At) -> JResult<Resume> {
    at.ip.set_words(0, u32::MAX);
    Ok(Resume::After(1))
}

pub fn optimize_method(thread: &mut Thread, at: At) -> JResult<Resume> {
    if std::ptr::eq(supersede(thread, at.code()), at.code()) { stay(at) } else { forward(thread, at) }
}

/// Enters the newest code instead, and mends the cache that led here.
pub fn forward(thread: &mut Thread, at: At) -> JResult<Resume> {
    let (old, new) = (at.code(), newest(at.code()));
    let method = old.tables.method;
    // SAFETY: a frame's caller stands at a call.
    unsafe { Unit::at(at.header().caller_ip) }.replace_e(old.start(), new.start());
    if !method.is_static()
        && let Some(receiver) = at.object(thread, HEADER_SLOT - method.argument_count() as u16)
    {
        Class::of(receiver).state.dispatch.redirect(old.start(), new.start());
    }
    switch_to(at, new, 0)
}

fn entry_at(code: &Code, position: u32) -> Option<&'static Site> {
    let entries = code.tables.entries;
    entries.binary_search_by_key(&position, |entry| entry.position).ok().map(|index| &entries[index])
}

fn transfer(at: At, code: &'static Code, entry: &'static Site) -> JResult<Resume> {
    // Where only the new code sees a reference, the local is dead, and the collector has not kept it up to date.
    let known = at.code().tables.references(at.code().site_at(at.ip.address()));
    let first = HEADER_SLOT - code.tables.method.argument_count() as u16;
    for (index, &wanted) in code.tables.references(entry).iter().enumerate() {
        let stale = wanted & !known.get(index).unwrap_or(&0);
        (0..32).filter(|bit| stale >> bit & 1 != 0).for_each(|bit| at.set(first + 32 * index as u16 + bit, 0));
    }
    switch_to(at, code, entry.unit)
}

pub fn optimize_loop(thread: &mut Thread, at: At) -> JResult<Resume> {
    let position = at.code().site_at(at.ip.address()).position;
    let entry_in = |code: &'static Code| code.baseline.get().and(entry_at(code, position)).map(|entry| (code, entry));
    let current = newest(at.code());
    match entry_in(current).or_else(|| entry_in(supersede(thread, current))) {
        Some((code, entry)) => transfer(at, code, entry),
        None => stay(at),
    }
}

pub fn return_to_baseline(thread: &mut Thread, at: At) -> JResult<Resume> {
    let code = at.code();
    if count_down(at) {
        supersede(thread, code);
    }
    let baseline = code.baseline.get().expect("only optimized code has traps");
    let entry = entry_at(baseline, code.site_at(at.ip.address()).position);
    transfer(at, baseline, entry.expect("a trap stands only where the baseline has an entry"))
}
