//! From stack bytecode to the register form.
//!
//! The translator walks a method's blocks with a model of the frame. Loads of locals and constants only change the
//! model, so an instruction names its operands where they already are. The same model gives the reference maps.

mod arithmetic;
mod assemble;
mod body;
mod branches;
mod constants;
mod flow;
mod inlining;
mod invoke;
mod library;
mod linked;
mod list;
mod objects;
mod peephole;
mod profile;
mod stack;
mod subroutines;

use rjvm_runtime::arena::{Arena, Link};
use rjvm_runtime::code::{Code, CodeTables};
use rjvm_runtime::{JResult, Metadata, Method, Thread, errors};

pub use linked::{Linked, NO_HINT, field_use};

use crate::execute::unit::{RawUnit, Unit};
use flow::{Doubts, Scope};
use list::Listing;
use stack::Entry;

/// After so many translations of a method, the next leaves nothing out, and so is the last.
const MAX_GENERATION: u32 = 8;

/// The method needs more than 65,000 slots, its subroutines expand to more than a million instructions, or they or its
/// stack maps have a shape that no compiler makes.
#[derive(Debug)]
struct TooLarge;

/// What an optimizing translation may use.
#[derive(Clone, Copy)]
struct Optimizer<'t> {
    /// It is borrowed throughout, so constant objects stay in place.
    thread: &'t Thread,
    may_trap: bool,
}

struct Translator<'t> {
    root: &'static Method,
    optimizer: Option<Optimizer<'t>>,
    /// The method whose bytecode is being read: the root, or one inlined into it.
    scope: Scope<'t>,
    /// The scopes around it, outermost first.
    callers: Vec<Scope<'t>>,
    /// The model of the frame, an entry for each slot from the first argument's on.
    frame: Vec<Entry<'t>>,
    listing: Listing,
    doubts: Doubts,
    candidates: inlining::Candidates,
}

/// The method's newest code, translated now if need be.
#[inline]
pub fn code_of(thread: &mut Thread, method: &'static Method) -> JResult<&'static Code> {
    method.code().get().map_or_else(|| translate_first(thread, method), Ok)
}

fn translate_first(thread: &mut Thread, method: &'static Method) -> JResult<&'static Code> {
    if method.is_abstract() {
        return Err(thread.throw(&errors::ABSTRACT_METHOD_ERROR, format_args!("'{}'", method.source_signature())));
    }
    // Unverified bytecode must never run, whichever way it is reached.
    rjvm_linker::link(thread, method.class())?;
    let arena = &method.class().owner().arena;
    let code = match method.cached_code.get() {
        Some(tables) => install(arena, tables, tables.template, None),
        None => match flow::translate(method, None) {
            Ok(listing) => {
                let (tables, units) = assemble::assemble(method, &listing, arena, false);
                install(arena, arena.keep(tables), &units, None)
            }
            Err(TooLarge) => {
                let message =
                    format!("{} has too large or too irregular a frame or subroutines", method.source_signature());
                return Err(thread.throw(&errors::INTERNAL_ERROR, message));
            }
        },
    };
    Ok(method.code().set_once(code))
}

/// Translates a method into the start-up cache. The result depends on nothing but the class file and this executable.
pub fn translate_for_cache(method: &'static Method, arena: &Arena) {
    if !method.is_abstract()
        && let Ok(listing) = flow::translate(method, None)
    {
        let (tables, units) = assemble::assemble(method, &listing, arena, false);
        method.cached_code.set(Some(arena.keep(CodeTables { template: arena.keep_slice(&units), ..tables })));
    }
}

/// Translates again the method whose newest code is `old`.
pub fn optimize(thread: &Thread, old: &'static Code) -> Option<&'static Code> {
    let method = old.tables.method;
    if old.generation > MAX_GENERATION {
        return None;
    }
    let mut listing =
        flow::translate(method, Some(Optimizer { thread, may_trap: old.generation < MAX_GENERATION })).ok()?;
    peephole::improve(&mut listing);
    let arena = &method.class().owner().arena;
    let (tables, units) = assemble::assemble(method, &listing, arena, true);
    log::debug!("optimized {method}: generation {}, {} units", old.generation + 1, units.len());
    Some(install(arena, arena.keep(tables), &units, Some(old)))
}

/// Room for `count` units.
fn allocate_units(arena: &Arena, count: usize) -> *mut RawUnit {
    arena.allocate(std::alloc::Layout::array::<Unit>(count).expect("a method's code is small")).cast()
}

/// Copies instructions that belong to no method into the arena, and gives their address.
pub fn keep_units(arena: &Arena, units: &[RawUnit]) -> u32 {
    let start = allocate_units(arena, units.len());
    // SAFETY: the room is fresh and large enough.
    unsafe { start.copy_from_nonoverlapping(units.as_ptr(), units.len()) };
    start as usize as u32
}

fn install(arena: &Arena, tables: &'static CodeTables, units: &[RawUnit], old: Option<&'static Code>) -> &'static Code {
    const { assert!(size_of::<Code>() == size_of::<Unit>()) };
    let header = Code { tables, baseline: Link::new(), generation: old.map_or(0, |old| old.generation + 1) };
    header.baseline.set(old.map(|old| old.baseline.get().unwrap_or(old)));
    let start = allocate_units(arena, 1 + units.len());
    // SAFETY: the room is fresh, and large enough for the header and the units.
    let code = unsafe {
        start.cast::<Code>().write(header);
        start.add(1).copy_from_nonoverlapping(units.as_ptr(), units.len());
        Code::from_id(start as usize as u32)
    };
    #[cfg(feature = "count-sequences")]
    crate::execute::census::installed(code);
    code
}
