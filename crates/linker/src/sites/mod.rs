//! The call sites that the VM links itself, because the library's way loads hundreds of classes.
//!
//! Each linker gives `None` for a site that is unusual or wrong. The library then links it, or says what is wrong.

mod concat;
mod conversion;
mod lambda;
mod lambda_class;
mod record;
mod spinner;

pub use concat::Concat;
use rjvm_classfile::{BootstrapMethod, CpIndex, DynamicRef, MemberKind, ReferenceKind};
use rjvm_runtime::{Class, JResult, Method, Thread};
use smallvec::SmallVec;

use crate::CallSite;

/// An `invokedynamic` instruction's operands.
struct Site {
    method: &'static Method,
    class: &'static Class,
    name: &'static [u8],
    descriptor: &'static [u8],
    arguments: SmallVec<[CpIndex; 8]>,
}

type Linked = JResult<Option<CallSite>>;

pub(crate) fn link(
    thread: &mut Thread,
    from: &'static Method,
    dynamic: DynamicRef<'static>,
    bootstrap: BootstrapMethod,
) -> Linked {
    let Some(linker) = linker_for(from.class(), bootstrap.method) else { return Ok(None) };
    let DynamicRef { name, descriptor, .. } = dynamic;
    linker(
        thread,
        &Site { method: from, class: from.class(), name, descriptor, arguments: bootstrap.arguments.collect() },
    )
}

/// Names are enough to tell: only the JDK defines classes in `java.*`.
fn linker_for(class: &Class, bootstrap: CpIndex) -> Option<fn(&mut Thread, &Site) -> Linked> {
    let (ReferenceKind::InvokeStatic, member) = class.pool.method_handle(bootstrap)? else { return None };
    let member = class.pool.member_ref(member).filter(|member| member.kind == MemberKind::Method)?;
    let rest = member.descriptor.strip_prefix(b"(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;")?;
    Some(match (class.pool.class_name(member.class)?, member.name, rest) {
        (
            b"java/lang/invoke/LambdaMetafactory",
            b"metafactory",
            b"Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodHandle;\
              Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;",
        ) => lambda::link_plain,
        (
            b"java/lang/invoke/LambdaMetafactory",
            b"altMetafactory",
            b"Ljava/lang/invoke/MethodType;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;",
        ) => lambda::link_with_options,
        (
            b"java/lang/invoke/StringConcatFactory",
            b"makeConcat",
            b"Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;",
        ) => concat::link_plain,
        (
            b"java/lang/invoke/StringConcatFactory",
            b"makeConcatWithConstants",
            b"Ljava/lang/invoke/MethodType;Ljava/lang/String;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;",
        ) => concat::link_with_recipe,
        (
            b"java/lang/runtime/ObjectMethods",
            b"bootstrap",
            b"Ljava/lang/invoke/TypeDescriptor;Ljava/lang/Class;Ljava/lang/String;[Ljava/lang/invoke/MethodHandle;)\
              Ljava/lang/Object;",
        ) => record::link,
        _ => return None,
    })
}
