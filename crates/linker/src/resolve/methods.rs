//! References to methods (JVMS 5.4.3.3, 5.4.3.4), and the linking errors of the instructions that use them.

use rjvm_classfile::{CpIndex, InvokeKind, MemberKind, MemberRef};
use rjvm_runtime::{Class, JResult, Metadata, Method, RootCell, Thread, Thrown, Traits, errors};

use super::library;
use super::types::{self, throw_wrong_entry};
use crate::outcome::Outcome;
use crate::select::{self, NoSelection};
use crate::{Member, access, constraints, lookup};

/// What a call instruction does.
#[derive(Clone, Copy)]
pub enum Invocation {
    Static(&'static Method),
    /// Special, private or final: the receiver is only checked for null.
    Direct(&'static Method),
    Virtual(&'static Method),
    /// The receiver must implement `interface`, or it is an `IncompatibleClassChangeError`. Selection follows.
    Interface {
        method: &'static Method,
        interface: &'static Class,
    },
    /// The receiver must implement `interface`, or it is an `IllegalAccessError`. There is no selection.
    SpecialInInterface {
        method: &'static Method,
        interface: &'static Class,
    },
    /// A static call, with the appendix as one more, last, argument. The invoker's class is initialized.
    Handle {
        invoker: &'static Method,
        appendix: &'static RootCell,
    },
    /// Calls the entry of the receiver's `LambdaForm`.
    InvokeBasic,
    /// Calls the method of the `MemberName` that is the last argument.
    LinkToDirect,
    /// The same, after selection by the first argument.
    LinkToSelected,
}

/// What an entry resolves to, whichever instruction uses it.
struct Resolved {
    class: &'static Class,
    method: &'static Method,
    /// For a signature-polymorphic method.
    polymorphic: Option<&'static Invocation>,
}

impl Metadata for Resolved {}

enum Misuse {
    Staticness,
    Selection(NoSelection),
}

#[inline]
fn entry(from: &'static Class, index: CpIndex) -> Option<(MemberRef<'static>, Outcome<Resolved>)> {
    let reference = from.pool.member_ref(index).filter(|reference| reference.kind != MemberKind::Field)?;
    // SAFETY: the word of a method entry is used only here.
    Some((reference, unsafe { Outcome::new(from.resolved(index)) }))
}

/// Does not initialize the method's class.
pub fn method(thread: &mut Thread, from: &'static Class, index: CpIndex, kind: InvokeKind) -> JResult<Invocation> {
    let (reference, outcome) = entry(from, index).ok_or_else(|| throw_wrong_entry(thread, from, index))?;
    let resolved = outcome.settle(thread, from, |thread| resolve(thread, from, reference))?;
    resolved.invocation(from, kind).map_err(|misuse| misuse.throw(thread, from, resolved.method, kind))
}

#[inline]
pub fn peek_method(from: &'static Class, index: CpIndex, kind: InvokeKind) -> Option<Invocation> {
    entry(from, index)?.1.peek()?.invocation(from, kind).ok()
}

fn resolve(thread: &mut Thread, from: &'static Class, reference: MemberRef<'static>) -> JResult<&'static Resolved> {
    let class = types::class(thread, from, reference.class)?;
    lookup::check_class_kind(thread, class, reference.kind)?;
    let method = lookup::require_method(thread, class, reference.name, reference.descriptor)?;
    access::check_member(thread, from, class, Member::Method(method))?;
    let arena = &from.owner().arena;
    let polymorphic = if method.has(Traits::SIGNATURE_POLYMORPHIC) {
        Some(arena.keep(link_polymorphic(thread, from, method, reference.descriptor)?))
    } else {
        constraints::impose_for_reference(thread, from, Member::Method(method))?;
        None
    };
    Ok(arena.keep(Resolved { class, method, polymorphic }))
}

fn link_polymorphic(
    thread: &mut Thread,
    from: &'static Class,
    method: &'static Method,
    descriptor: &'static [u8],
) -> JResult<Invocation> {
    Ok(match method.name() {
        b"invokeBasic" => Invocation::InvokeBasic,
        b"linkToStatic" | b"linkToSpecial" => Invocation::LinkToDirect,
        b"linkToVirtual" | b"linkToInterface" => Invocation::LinkToSelected,
        b"linkToNative" => {
            let message = "rjvm does not support foreign function calls (java.lang.foreign.Linker)";
            return Err(thread.throw(&errors::UNSUPPORTED_OPERATION_EXCEPTION, message));
        }
        _ => {
            let (invoker, appendix) = library::link_method(thread, from, method, descriptor)?;
            Invocation::Handle { invoker, appendix }
        }
    })
}

impl Resolved {
    #[inline]
    fn invocation(&self, from: &'static Class, kind: InvokeKind) -> Result<Invocation, Misuse> {
        let &Self { class, method, polymorphic } = self;
        if method.is_static() != (kind == InvokeKind::Static) {
            return Err(Misuse::Staticness);
        }
        if let Some(&invocation) = polymorphic {
            return Ok(invocation);
        }
        Ok(match kind {
            InvokeKind::Static => Invocation::Static(method),
            InvokeKind::Virtual if method.is_statically_bound() && !method.is_abstract() => Invocation::Direct(method),
            InvokeKind::Virtual => Invocation::Virtual(method),
            InvokeKind::Interface => Invocation::Interface { method, interface: class },
            InvokeKind::Special => {
                let method = select::special(from, class, method).map_err(Misuse::Selection)?;
                match from.is_interface() && !method.is_constructor() {
                    true => Invocation::SpecialInInterface { method, interface: from },
                    false => Invocation::Direct(method),
                }
            }
        })
    }
}

impl Misuse {
    #[cold]
    fn throw(self, thread: &mut Thread, from: &Class, method: &'static Method, kind: InvokeKind) -> Thrown {
        match self {
            Self::Selection(reason) => reason.throw_special(thread, from, method),
            Self::Staticness => lookup::throw_staticness(thread, method, kind),
        }
    }
}
