//! The calls by which `java.lang.invoke` links what the VM does not.

use rjvm_classfile::{CpIndex, ReferenceKind};
use rjvm_runtime::events::InitCause;
use rjvm_runtime::jdk::{self, invoke};
use rjvm_runtime::{Class, JResult, KnownMethod, Metadata, Method, RootCell, Thread, Value, errors, settings, strings};

use super::types::Signature;

const NATIVES: &str = "java/lang/invoke/MethodHandleNatives";

static FIND_METHOD_TYPE: KnownMethod = KnownMethod::new(
    NATIVES,
    "findMethodHandleType",
    "(Ljava/lang/Class;[Ljava/lang/Class;)Ljava/lang/invoke/MethodType;",
);
static LINK_METHOD_HANDLE: KnownMethod = KnownMethod::new(
    NATIVES,
    "linkMethodHandleConstant",
    "(Ljava/lang/Class;ILjava/lang/Class;Ljava/lang/String;Ljava/lang/Object;)Ljava/lang/invoke/MethodHandle;",
);
static LINK_METHOD: KnownMethod = KnownMethod::new(
    NATIVES,
    "linkMethod",
    "(Ljava/lang/Class;ILjava/lang/Class;Ljava/lang/String;Ljava/lang/Object;[Ljava/lang/Object;)\
     Ljava/lang/invoke/MemberName;",
);

/// A method in its two forms: JDK 17's takes the constant-pool index as its second argument, and later ones do not.
macro_rules! with_and_without_index {
    ($name:literal, $rest:literal) => {
        [
            KnownMethod::new(NATIVES, $name, concat!("(Ljava/lang/Object;I", $rest)),
            KnownMethod::new(NATIVES, $name, concat!("(Ljava/lang/Object;", $rest)),
        ]
    };
}

static LINK_CALL_SITE: [KnownMethod; 2] = with_and_without_index!(
    "linkCallSite",
    "Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;[Ljava/lang/Object;)\
     Ljava/lang/invoke/MemberName;"
);
static LINK_DYNAMIC_CONSTANT: [KnownMethod; 2] = with_and_without_index!(
    "linkDynamicConstant",
    "Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;"
);

/// A static method, and the object that it takes after the call's own arguments.
type Invoker = (&'static Method, &'static RootCell);

/// A call site's or dynamic constant's specifier, resolved.
pub(super) struct Bootstrap {
    pub index: CpIndex,
    pub method: Value,
    pub name: Value,
    pub result_type: Value,
    pub arguments: Value,
}

/// Throws on the built-in runtime, which has no `java.lang.invoke`.
pub(super) fn require(thread: &mut Thread, what: impl FnOnce() -> String) -> JResult<()> {
    if !settings().is_builtin_runtime {
        return Ok(());
    }
    let message = format!("{} needs a JDK: the built-in runtime has no java.lang.invoke", what());
    Err(thread.throw(&errors::BOOTSTRAP_METHOD_ERROR, message))
}

pub(super) fn method_type(thread: &mut Thread, from: &'static Class, descriptor: &'static [u8]) -> JResult<Value> {
    require(thread, || "a method type or handle".into())?;
    let Signature { params, result, .. } = Signature::resolve(thread, from, descriptor)?;
    let params = thread.new_array_of(jdk::CLASS.core(), params, |thread, param| param.mirror(thread).map(Some))?;
    let arguments = [result.mirror(thread)?.into(), params.into()];
    FIND_METHOD_TYPE.call(thread, &arguments)
}

pub(super) fn link_method_handle(
    thread: &mut Thread,
    from: &'static Class,
    kind: ReferenceKind,
    class: &'static Class,
    name: &[u8],
    member_type: Value,
) -> JResult<Value> {
    require(thread, || "a method handle".into())?;
    let (caller, class, name) = (from.mirror(thread)?, class.mirror(thread)?, strings::intern_mutf8(thread, name)?);
    LINK_METHOD_HANDLE.call(thread, &[caller.into(), (kind as i32).into(), class.into(), name.into(), member_type])
}

/// Links a call of a signature-polymorphic method.
pub(super) fn link_method(
    thread: &mut Thread,
    from: &'static Class,
    method: &'static Method,
    descriptor: &'static [u8],
) -> JResult<Invoker> {
    let method_type = method_type(thread, from, descriptor)?;
    let (caller, class) = (from.mirror(thread)?.into(), method.class().mirror(thread)?.into());
    let (kind, name) = (ReferenceKind::InvokeVirtual as i32, strings::intern_mutf8(thread, method.name())?);
    link_invoker(thread, from, |thread, appendix| {
        LINK_METHOD.call(thread, &[caller, kind.into(), class, name.into(), method_type, appendix])
    })
}

pub(super) fn link_call_site(thread: &mut Thread, from: &'static Class, bootstrap: &Bootstrap) -> JResult<Invoker> {
    link_invoker(thread, from, |thread, appendix| bootstrap.run(thread, from, &LINK_CALL_SITE, Some(appendix)))
}

/// A primitive result is boxed.
pub(super) fn link_dynamic_constant(
    thread: &mut Thread,
    from: &'static Class,
    bootstrap: &Bootstrap,
) -> JResult<Value> {
    bootstrap.run(thread, from, &LINK_DYNAMIC_CONSTANT, None)
}

impl Bootstrap {
    fn run(
        &self,
        thread: &mut Thread,
        from: &'static Class,
        [with_index, without_index]: &[KnownMethod; 2],
        appendix: Option<Value>,
    ) -> JResult<Value> {
        let index = with_index.find(thread)?.map(|_| Value::from(self.index.0));
        let mut arguments = vec![from.mirror(thread)?.into()];
        arguments.extend(
            index.into_iter().chain([self.method, self.name, self.result_type, self.arguments]).chain(appendix),
        );
        if index.is_some() { with_index } else { without_index }.call(thread, &arguments)
    }
}

/// `link` gives the invoker's `MemberName`, and leaves the appendix in the array that it is passed.
fn link_invoker(
    thread: &mut Thread,
    from: &'static Class,
    link: impl FnOnce(&mut Thread, Value) -> JResult<Value>,
) -> JResult<Invoker> {
    let holder = thread.new_array(jdk::OBJECT.core().array_class(), 1)?;
    let member = link(thread, holder.into())?.handle();
    let target = member.map(|member| invoke::VM_TARGET.get(member.get(thread))).filter(|&id| id != 0);
    let appendix = holder.get(thread).as_reference_array().and_then(|holder| holder.at(0));
    let (Some(target), Some(appendix)) = (target, appendix) else {
        return Err(thread.throw(&errors::INTERNAL_ERROR, "java.lang.invoke gave no invoker or no appendix"));
    };
    // SAFETY: an invoker's `MemberName` holds a method's id, and the mirror of that method's class.
    let invoker = unsafe { Method::from_id(target) };
    let appendix = from.owner().anchor(appendix);
    from.owner().depend_on(thread, invoker.class().owner());
    crate::initialize(thread, invoker.class(), InitCause::MethodHandle).map(|()| (invoker, appendix))
}
