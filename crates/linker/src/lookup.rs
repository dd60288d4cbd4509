//! Finding fields and methods by name (JVMS 5.4.3.2 to 5.4.3.4). Nothing here checks access or remembers a result.

use rjvm_classfile::{AccessFlags, FieldType, InvokeKind, MemberKind, MethodDescriptor, ReferenceKind, names};
use rjvm_runtime::{Class, ClassTraits, Field, JResult, Method, Thread, Thrown, Traits, errors, settings, text};
use smallvec::SmallVec;

use crate::Member;

/// JVMS 5.4.3.2.
pub fn field(class: &'static Class, name: &[u8], descriptor: &[u8]) -> Option<&'static Field> {
    class.superclasses().find_map(|class| {
        // `all_interfaces` is in depth-first order, and ends with those of the superclass.
        let reaches = |interface: &&&Class| class.interfaces.iter().any(|direct| direct.extends(interface));
        let mut interfaces = class.all_interfaces.iter().take_while(reaches);
        class.declared_field(name, descriptor).or_else(|| interfaces.find_map(|it| it.declared_field(name, descriptor)))
    })
}

/// JVMS 5.4.3.3 for a class, and 5.4.3.4 for an interface.
pub fn method(class: &'static Class, name: &[u8], descriptor: &[u8]) -> Option<&'static Method> {
    if name == names::INIT {
        return class.declared_method(name, descriptor);
    }
    let found = class.find_method(name, descriptor).filter(|&method| is_member_of(class, method));
    found.or_else(|| signature_polymorphic(class, name)).or_else(|| {
        let candidates = maximally_specific(class, name, descriptor);
        candidates.iter().find(|method| !method.is_abstract()).or(candidates.first()).copied()
    })
}

/// Of `Object`'s methods, an interface has only the public instance ones.
pub(crate) fn is_member_of(class: &Class, method: &Method) -> bool {
    !class.is_interface()
        || method.class() == class
        || method.flags & (AccessFlags::PUBLIC | AccessFlags::STATIC) == AccessFlags::PUBLIC
}

/// JVMS 2.9.3: such a method answers to any descriptor.
fn signature_polymorphic(class: &'static Class, name: &[u8]) -> Option<&'static Method> {
    let mut methods = class.superclasses().filter(|it| it.package() == b"java/lang/invoke").flat_map(|it| it.methods);
    methods.find(|method| method.has(Traits::SIGNATURE_POLYMORPHIC) && method.name() == name)
}

/// Whether the method can override another, or be overridden (JVMS 5.4.5), if it is no constructor.
pub(crate) fn is_virtual(method: &Method) -> bool {
    !method.flags.intersects(AccessFlags::STATIC | AccessFlags::PRIVATE)
}

/// The maximally-specific superinterface methods of JVMS 5.4.3.3.
pub(crate) fn maximally_specific(class: &Class, name: &[u8], descriptor: &[u8]) -> SmallVec<[&'static Method; 4]> {
    let declared = class.all_interfaces.iter().filter_map(|interface| interface.declared_method(name, descriptor));
    let mut most_specific = SmallVec::<[&Method; 4]>::new();
    for method in declared.filter(|method| is_virtual(method)) {
        if !most_specific.iter().any(|other| other.class().extends(method.class())) {
            most_specific.retain(|other| !method.class().extends(other.class()));
            most_specific.push(method);
        }
    }
    most_specific
}

/// As [`field`], or `NoSuchFieldError`.
pub fn require_field(
    thread: &mut Thread,
    class: &'static Class,
    name: &[u8],
    descriptor: &[u8],
) -> JResult<&'static Field> {
    field(class, name, descriptor).ok_or_else(|| {
        let (name, field_type) = (text(name), FieldType::new(descriptor));
        let message = match settings().java_version {
            ..21 if !settings().is_builtin_runtime => name.into_owned(),
            _ => format!("Class {class} does not have member field '{field_type} {name}'{}", advice(class)),
        };
        thread.throw(&errors::NO_SUCH_FIELD_ERROR, message)
    })
}

/// As [`method`], or `NoSuchMethodError`.
pub fn require_method(
    thread: &mut Thread,
    class: &'static Class,
    name: &[u8],
    descriptor: &[u8],
) -> JResult<&'static Method> {
    method(class, name, descriptor).ok_or_else(|| {
        let signature = |owner| MethodDescriptor::new(descriptor).source_signature(owner, name);
        // `java` words it differently if a superclass has such a constructor.
        let missing = match name == names::INIT && class.find_method(name, descriptor).is_some() {
            true => format!("{class}: method '{}' not found", signature(None)),
            false => format!("'{}'", signature(Some(class.name()))),
        };
        thread.throw(&errors::NO_SUCH_METHOD_ERROR, format_args!("{missing}{}", advice(class)))
    })
}

/// Fails unless the method is static just if the kind of method handle wants that (JVMS 5.4.3.5).
pub fn check_staticness(thread: &mut Thread, method: &'static Method, kind: ReferenceKind) -> JResult<()> {
    let kind = match kind {
        ReferenceKind::InvokeStatic => InvokeKind::Static,
        ReferenceKind::InvokeVirtual => InvokeKind::Virtual,
        _ => InvokeKind::Special,
    };
    if method.is_static() == (kind == InvokeKind::Static) {
        Ok(())
    } else {
        Err(throw_staticness(thread, method, kind))
    }
}

#[cold]
pub(crate) fn throw_staticness(thread: &mut Thread, method: &'static Method, kind: InvokeKind) -> Thrown {
    let expectation = match kind {
        InvokeKind::Static => "Expected static",
        InvokeKind::Virtual => "Expecting non-static",
        _ => "Expected instance not static",
    };
    thread.throw(&errors::INCOMPATIBLE_CLASS_CHANGE_ERROR, format_args!("{expectation} {}", Member::Method(method)))
}

/// Step 1 of method resolution: a method reference says whether its class is an interface.
pub fn check_class_kind(thread: &mut Thread, class: &Class, kind: MemberKind) -> JResult<()> {
    let (found, expected) = match (kind, class.is_interface()) {
        (MemberKind::Method, true) => ("interface", "class"),
        (MemberKind::InterfaceMethod, false) => ("class", "interface"),
        _ => return Ok(()),
    };
    let message = format_args!("Found {found} {class}, but {expected} was expected");
    Err(thread.throw(&errors::INCOMPATIBLE_CLASS_CHANGE_ERROR, message))
}

/// A member that is missing from the built-in runtime is most likely in a JDK.
fn advice(class: &'static Class) -> &'static str {
    let is_library = |class: &Class| class.traits.contains(ClassTraits::BOOT);
    let inherits_from_library = class.superclasses().any(|it| is_library(it) && it.superclass.is_some());
    match settings().is_builtin_runtime {
        true if is_library(class) => rjvm_loader::NEEDS_JDK,
        true if inherits_from_library => {
            " (if it is inherited, the built-in runtime lacks it: install a JDK and set JAVA_HOME)"
        }
        _ => "",
    }
}
