//! Who is calling: caller-sensitive methods, and the access-control contexts of JDK 17 and 21.

use rjvm_runtime::jdk::class::PROTECTION_DOMAIN;
use rjvm_runtime::{
    Class, ClassTraits, Frame, Handle, JResult, KnownClass, Method, Obj, Reference, Thread, Traits, errors, jdk,
    known_fields, settings,
};

use crate::table::{Rest, natives};

static CONTEXT: KnownClass = KnownClass::new("java/security/AccessControlContext");
static DOMAIN: KnownClass = KnownClass::new("java/security/ProtectionDomain");

known_fields! { "java/security/AccessControlContext";
    DOMAINS: Reference = "context";
    PRIVILEGED_CONTEXT: Reference = "privilegedContext";
    IS_PRIVILEGED: bool = "isPrivileged";
    IS_AUTHORIZED: bool = "isAuthorized";
}
known_fields! { "java/lang/Thread"; INHERITED_CONTEXT: Reference = "inheritedAccessControlContext"; }

natives! {
    "jdk/internal/reflect/Reflection" {
        "getCallerClass" => caller_class,
    }
    "java/lang/SecurityManager" {
        "getClassContext" => class_context,
    }
    "jdk/internal/misc/VM" {
        "latestUserDefinedLoader0" => latest_user_loader,
    }
    "java/security/AccessController" {
        "getProtectionDomain" => |t: &mut Thread, class: &'static Class| t.handle_or_null(domain_of(t, class)),
        "getStackAccessControlContext" => stack_context,
        "getInheritedAccessControlContext" => |t: &mut Thread| {
            t.handle_or_null(t.java_thread().and_then(|current| INHERITED_CONTEXT.get(current)))
        },
    }
}

fn extends(class: &'static Class, name: &str) -> bool {
    class.superclasses().any(|parent| parent.is_boot_class(name))
}

/// Whether the method only passes on a reflective call or a method handle's, and so is nobody's caller.
fn is_go_between(method: &Method) -> bool {
    method.has(Traits::LAMBDA_FORM)
        || method.class().is_boot_class("java/lang/reflect/Method") && method.name() == b"invoke"
        || extends(method.class(), "jdk/internal/reflect/MethodAccessorImpl")
}

fn caller_class(thread: &mut Thread) -> JResult<Option<&'static Class>> {
    let mut methods = thread.frames().skip(1).map(|frame| frame.method);
    if !settings().is_builtin_runtime
        && methods.clone().next().is_some_and(|asker| !asker.has(Traits::CALLER_SENSITIVE))
    {
        return Err(thread.throw(&errors::INTERNAL_ERROR, "CallerSensitive annotation expected at frame 1"));
    }
    methods.next();
    Ok(methods.find(|method| !is_go_between(method)).map(Method::class))
}

fn class_context(thread: &mut Thread, _: Rest) -> JResult<Handle> {
    let methods = thread.frames().map(|frame| frame.method);
    let classes: Vec<_> = methods.filter(|it| !it.is_native() && !is_go_between(it)).map(Method::class).collect();
    thread.new_array_of(jdk::CLASS.core(), classes, |thread, class| class.mirror(thread).map(Some))
}

fn latest_user_loader(thread: &mut Thread) -> Option<Handle> {
    let is_users = |&class: &&'static Class| {
        !class.loader().is_privileged()
            && !extends(class, "jdk/internal/reflect/MethodAccessorImpl")
            && !extends(class, "jdk/internal/reflect/ConstructorAccessorImpl")
    };
    let class = thread.frames().map(|frame| frame.method.class()).find(is_users)?;
    thread.handle_or_null(class.loader().object(thread))
}

fn domain_of<'t>(thread: &'t Thread, class: &Class) -> Option<Obj<'t>> {
    PROTECTION_DOMAIN.get(class.element().existing_mirror(thread)?)
}

fn is_privileged_call(Frame { method, .. }: Frame) -> bool {
    method.has(Traits::DONT_INLINE)
        && method.class().traits.contains(ClassTraits::BOOT)
        && method.name() == b"executePrivileged"
}

/// The domains of the callers up to the nearest `doPrivileged`. Null means privileged system code alone.
fn stack_context(thread: &mut Thread) -> JResult<Option<Handle>> {
    let (mut frames, mut domains, mut privileged) = (thread.frames(), Vec::<Handle>::new(), None);
    while privileged.is_none()
        && let Some(frame) = frames.next()
    {
        let mut class = Some(frame.method.class());
        if is_privileged_call(frame) {
            // Its arguments are the action, a context and the class that asked.
            privileged = Some(thread.handle_or_null(frames.argument(thread, 1)));
            class = frames.argument(thread, 2).and_then(Class::of_mirror);
        } else if frame.method.name() == rjvm_classfile::names::CLINIT
            && frame.method.class().is_boot_class("java/lang/ref/Finalizer")
        {
            // The library expects this to run at boot, with no caller to answer for. Here it runs on first use.
            privileged = Some(None);
        }
        let domain = class.and_then(|class| domain_of(thread, class));
        let is_new = |&domain: &Obj| domains.last().is_none_or(|last| last.get(thread) != domain);
        domains.extend(thread.handle_or_null(domain.filter(is_new)));
    }
    if domains.is_empty() && matches!(privileged, Some(None)) {
        return Ok(None);
    }
    let class = CONTEXT.initialized(thread)?;
    let context = thread.new_instance(class)?;
    if !domains.is_empty() {
        let class = DOMAIN.get(thread)?;
        let array = thread.new_array_of(class, domains, |_, domain| Ok(Some(domain)))?;
        DOMAINS.set_handle(thread, context, array);
    }
    PRIVILEGED_CONTEXT.set_handle(thread, context, privileged.flatten());
    IS_PRIVILEGED.set(context.get(thread), privileged.is_some());
    IS_AUTHORIZED.set(context.get(thread), true);
    Ok(Some(context))
}
