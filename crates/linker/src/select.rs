//! Method selection (JVMS 5.4.6), and its kin for `invokespecial`.

use rjvm_classfile::AccessFlags;
use rjvm_runtime::{Class, JResult, Method, Thread, Thrown, errors};
use smallvec::SmallVec;

use crate::lookup::{self, is_virtual};

/// Why a call has no method to run.
pub(crate) enum NoSelection {
    /// With the abstract method that was selected, if any.
    Abstract(Option<&'static Method>),
    ConflictingDefaults(&'static Method, &'static Method),
    NotPublic(&'static Method),
}

type Selection = Result<&'static Method, NoSelection>;

/// The method that instances of `receiver` run for a virtual or interface call of `resolved`.
pub fn select_method(
    thread: &mut Thread,
    receiver: &'static Class,
    resolved: &'static Method,
) -> JResult<&'static Method> {
    select(receiver, resolved).map_err(|reason| reason.throw(thread, receiver, resolved))
}

/// As [`select_method`], with `None` where that would throw.
pub fn peek_selected(receiver: &'static Class, resolved: &'static Method) -> Option<&'static Method> {
    select(receiver, resolved).ok()
}

/// The method that `invokespecial` runs in `from`, for a reference to `class` that resolved to `resolved`.
pub fn select_special(
    thread: &mut Thread,
    from: &'static Class,
    class: &'static Class,
    resolved: &'static Method,
) -> JResult<&'static Method> {
    special(from, class, resolved).map_err(|reason| reason.throw_special(thread, from, resolved))
}

fn select(receiver: &'static Class, resolved: &'static Method) -> Selection {
    if resolved.is_private() {
        return Ok(resolved);
    }
    match overrider(receiver, resolved) {
        Some(method) if resolved.class().is_interface() && !method.flags.contains(AccessFlags::PUBLIC) => {
            Err(NoSelection::NotPublic(method))
        }
        Some(method) => concrete(method),
        None => default_method(receiver, resolved),
    }
}

pub(crate) fn special(from: &'static Class, class: &'static Class, resolved: &'static Method) -> Selection {
    let is_super_call = class != from && !class.is_interface() && from.extends(class) && !resolved.is_constructor();
    let start = from.superclass.filter(|_| is_super_call).unwrap_or(class);
    if start == resolved.class() {
        return concrete(resolved);
    }
    let mut namesakes = start.superclasses().filter_map(|class| class.namesake_of(resolved));
    let found = namesakes.find(|method| !method.is_static() && lookup::is_member_of(start, method));
    found.map_or_else(|| default_method(start, resolved), concrete)
}

fn concrete(method: &'static Method) -> Selection {
    if method.is_abstract() { Err(NoSelection::Abstract(Some(method))) } else { Ok(method) }
}

/// Whether a subclass in any package may override the method.
pub(crate) fn is_open(method: &Method) -> bool {
    method.flags.intersects(AccessFlags::PUBLIC | AccessFlags::PROTECTED)
}

/// The lowest method of `receiver` and its superclasses that can override `resolved` (JVMS 5.4.5).
fn overrider(receiver: &'static Class, resolved: &'static Method) -> Option<&'static Method> {
    let mut namesakes = receiver.superclasses().filter_map(|it| it.namesake_of(resolved)).filter(|it| is_virtual(it));
    if is_open(resolved) {
        return namesakes.next();
    }
    // A package-private method is also overridden by whatever overrides one of its overriders.
    let below: SmallVec<[_; 4]> = namesakes.take_while(|&method| method != resolved).collect();
    let (mut lowest, mut is_opened) = (resolved, false);
    for method in below.into_iter().rev() {
        if is_opened || method.class().is_same_package(resolved.class()) {
            (lowest, is_opened) = (method, is_opened || is_open(method));
        }
    }
    Some(lowest)
}

fn default_method(class: &Class, resolved: &Method) -> Selection {
    let candidates = lookup::maximally_specific(class, resolved.name(), resolved.descriptor());
    let mut defaults = candidates.into_iter().filter(|method| !method.is_abstract());
    match (defaults.next(), defaults.next()) {
        (Some(only), None) => Ok(only),
        (Some(first), Some(second)) => Err(NoSelection::ConflictingDefaults(first, second)),
        (None, _) => Err(NoSelection::Abstract(None)),
    }
}

impl NoSelection {
    /// `invokespecial` does not select by the receiver, so the message names the method alone.
    #[cold]
    pub(crate) fn throw_special(self, thread: &mut Thread, from: &Class, resolved: &Method) -> Thrown {
        let Self::Abstract(selected) = self else { return self.throw(thread, from, resolved) };
        let signature = selected.unwrap_or(resolved).source_signature();
        thread.throw(&errors::ABSTRACT_METHOD_ERROR, format_args!("'{signature}'"))
    }

    #[cold]
    fn throw(self, thread: &mut Thread, receiver: &Class, resolved: &Method) -> Thrown {
        match self {
            Self::Abstract(selected) => {
                let class = resolved.class();
                let kind = rjvm_loader::access::kind_of(class);
                let modifier = if resolved.is_abstract() { "abstract " } else { "" };
                let signature = resolved.signature().source_signature(None, resolved.name());
                let mut message = format!(
                    "Receiver class {receiver} does not define or inherit an implementation of the resolved method \
                     '{modifier}{signature}' of {kind} {class}."
                );
                if let Some(selected) = selected.filter(|&selected| selected != resolved) {
                    message += &format!(" Selected method is 'abstract {}'.", selected.source_signature());
                }
                thread.throw(&errors::ABSTRACT_METHOD_ERROR, message)
            }
            Self::ConflictingDefaults(first, second) => thread.throw(
                &errors::INCOMPATIBLE_CLASS_CHANGE_ERROR,
                format_args!("Conflicting default methods: {first} {second}"),
            ),
            Self::NotPublic(method) => {
                thread.throw(&errors::ILLEGAL_ACCESS_ERROR, format_args!("'{}'", method.source_signature()))
            }
        }
    }
}
