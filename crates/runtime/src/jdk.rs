//! The VM's contract with the class library: the core classes and fields that it uses, the fields that it adds, and
//! how these differ between JDK 17, 21 and 25.

use rjvm_heap::Obj;

use crate::{KnownClass, KnownField, Reference};

pub static OBJECT: KnownClass = KnownClass::new("java/lang/Object");
pub static CLASS: KnownClass = KnownClass::new("java/lang/Class");
pub static STRING: KnownClass = KnownClass::new("java/lang/String");
pub static CLONEABLE: KnownClass = KnownClass::new("java/lang/Cloneable");
pub static SERIALIZABLE: KnownClass = KnownClass::new("java/io/Serializable");
pub static THROWABLE: KnownClass = KnownClass::new("java/lang/Throwable");

/// Fields that the VM adds where the class does not declare them: class, name and descriptor. Reflection skips them.
pub(crate) const INJECTED_FIELDS: &[(&str, &str, &str)] = &[
    ("java/lang/Class", "protectionDomain", "Ljava/security/ProtectionDomain;"),
    ("java/lang/Class", "signers", "[Ljava/lang/Object;"),
    ("java/lang/ClassLoader", "vmLoader", "J"),
    ("java/lang/Module", "vmModule", "J"),
    ("java/lang/invoke/MemberName", "vmtarget", "I"),
    ("java/lang/invoke/ResolvedMethodName", "vmtarget", "I"),
];

/// Methods whose arguments the VM reads from the stack, and which so need frames of their own: class and name.
pub(crate) const METHODS_READ_ON_STACK: &[(&str, &str)] = &[
    ("java/security/AccessController", "executePrivileged"),
    ("java/lang/Thread", "runWith"),
    ("java/lang/ScopedValue$Carrier", "runWith"),
];

/// Declares a module of the known fields of one class.
#[macro_export]
macro_rules! known_fields {
    ($class:literal; $($(#[$doc:meta])* $visibility:vis $name:ident: $type:ty = $field:literal;)*) => {
        $($(#[$doc])* $visibility static $name: $crate::KnownField<$type> = $crate::KnownField::new($class, $field);)*
    };
}

pub mod class {
    use super::Reference;
    known_fields! { "java/lang/Class";
        pub CLASS_LOADER: Reference = "classLoader";
        /// Absent from the built-in runtime.
        pub MODULE: Reference = "module";
        pub COMPONENT_TYPE: Reference = "componentType";
        pub NAME: Reference = "name";
        pub CLASS_DATA: Reference = "classData";
        pub PROTECTION_DOMAIN: Reference = "protectionDomain";
        pub SIGNERS: Reference = "signers";
        /// From 25 on.
        pub MODIFIERS: u16 = "modifiers";
        /// From 25 on.
        pub IS_PRIMITIVE: bool = "primitive";
    }
}

pub mod string {
    use super::Reference;
    known_fields! { "java/lang/String";
        pub VALUE: Reference = "value";
        pub CODER: u8 = "coder";
        pub HASH: i32 = "hash";
    }
}

pub mod throwable {
    use super::Reference;
    known_fields! { "java/lang/Throwable";
        pub BACKTRACE: Reference = "backtrace";
        pub DEPTH: i32 = "depth";
        pub MESSAGE: Reference = "detailMessage";
        /// The throwable itself while there is no cause.
        pub CAUSE: Reference = "cause";
        pub STACK_TRACE: Reference = "stackTrace";
    }
}

pub mod class_loader {
    use super::Reference;
    known_fields! { "java/lang/ClassLoader";
        pub VM_LOADER: i64 = "vmLoader";
        pub PARENT: Reference = "parent";
        pub NAME: Reference = "name";
        pub NAME_AND_ID: Reference = "nameAndId";
        pub PARALLEL_LOCK_MAP: Reference = "parallelLockMap";
        pub UNNAMED_MODULE: Reference = "unnamedModule";
    }
}

pub mod invoke {
    use super::Reference;
    known_fields! { "java/lang/invoke/MethodHandle"; pub FORM: Reference = "form"; }
    known_fields! { "java/lang/invoke/LambdaForm"; pub VM_ENTRY: Reference = "vmentry"; }
    known_fields! { "java/lang/invoke/MemberName";
        /// The id of the resolved method or field.
        pub VM_TARGET: u32 = "vmtarget";
    }
}

pub mod thread {
    use super::{KnownField, Obj, Reference};
    known_fields! { "java/lang/Thread";
        pub VM_THREAD: i64 = "eetop";
        pub NAME: Reference = "name";
        pub ID: i64 = "tid";
        pub INTERRUPTED: bool = "interrupted";
        pub PARK_BLOCKER: Reference = "parkBlocker";
        HOLDER: Reference = "holder";
    }

    /// The object with the fields below: the thread itself on 17, later its `FieldHolder`. A virtual thread has none.
    pub fn holder(thread: Obj) -> Option<Obj> {
        if HOLDER.exists(thread) { HOLDER.get(thread) } else { Some(thread) }
    }

    const fn held<T>(name: &'static str) -> KnownField<T> {
        KnownField::new("java/lang/Thread", name).or_in("java/lang/Thread$FieldHolder")
    }
    pub static STATUS: KnownField<i32> = held("threadStatus");
    pub static PRIORITY: KnownField<i32> = held("priority");
    pub static DAEMON: KnownField<bool> = held("daemon");
    pub static STACK_SIZE: KnownField<i64> = held("stackSize");
    pub static GROUP: KnownField<Reference> = held("group");
}
