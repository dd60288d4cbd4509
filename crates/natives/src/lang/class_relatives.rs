//! `Class`: the inner, outer, nested and permitted classes that its attributes name (JVMS 4.7.6, 4.7.7, 4.7.28-31).

use rjvm_classfile::{CpIndex, InnerClass};
use rjvm_loader::access::nest_host;
use rjvm_runtime::{Class, Handle, JResult, Thread, errors, jdk};

use crate::reflect::members::{class_array, optional_string};
use crate::table::natives;

type This = &'static Class;

natives! {
    "java/lang/Class" {
        "getDeclaringClass0" => declaring_class,
        "getDeclaredClasses0" => declared_classes,
        "getEnclosingMethod0" => enclosing_method,
        "getSimpleBinaryName0" => |t: &mut Thread, this: This| {
            optional_string(t, own_entry(this).and_then(|entry| this.pool.utf8(entry.simple_name?)))
        },
        "getNestHost0" => nest_host,
        "getNestMembers0" => nest_members,
        "getPermittedSubclasses0" => permitted_subclasses,
    }
    "jdk/internal/reflect/Reflection" {
        "areNestMates" => |t: &mut Thread, a: This, b: This| JResult::Ok(nest_host(t, a)? == nest_host(t, b)?),
    }
}

fn load(thread: &mut Thread, class: This, index: CpIndex) -> JResult<This> {
    rjvm_loader::load_referenced_class(thread, class.loader(), class.pool.class_name(index).unwrap_or_default())
}

/// Compares the names in class files, which a hidden class does not go by.
fn names(holder: &Class, index: CpIndex, class: &Class) -> bool {
    holder.pool.class_name(index) == class.pool.class_name(class.this_class)
}

fn own_entry(class: &Class) -> Option<InnerClass> {
    class.attributes().inner_classes().find(|entry| names(class, entry.inner, class))
}

/// The outer class must name this very class as its member, and not a namesake of another loader.
fn declaring_class(thread: &mut Thread, class: This) -> JResult<Option<This>> {
    let Some(index) = own_entry(class).and_then(|entry| entry.outer) else { return Ok(None) };
    let outer = load(thread, class, index)?;
    let agrees = |it: &InnerClass| names(outer, it.inner, class) && it.outer.is_some_and(|it| names(outer, it, outer));
    match outer.attributes().inner_classes().find(agrees) {
        Some(entry) if load(thread, outer, entry.inner)? == class => Ok(Some(outer)),
        _ => {
            let message = format!("{outer} and {class} disagree on InnerClasses attribute");
            Err(thread.throw(&errors::INCOMPATIBLE_CLASS_CHANGE_ERROR, message))
        }
    }
}

fn declared_classes(thread: &mut Thread, class: This) -> JResult<Handle> {
    let is_member = |entry: &InnerClass| entry.outer.is_some_and(|outer| names(class, outer, class));
    let members = class.attributes().inner_classes().filter(is_member).map(|entry| load(thread, class, entry.inner));
    let members = members.collect::<JResult<_>>()?;
    class_array(thread, members)
}

/// The class, and the method's name and descriptor.
fn enclosing_method(thread: &mut Thread, class: This) -> JResult<Option<Handle>> {
    let Some(enclosing) = class.attributes().enclosing_method() else { return Ok(None) };
    let (name, descriptor) = enclosing.method.and_then(|index| class.pool.name_and_type(index)).unzip();
    let mirror = load(thread, class, enclosing.class)?.mirror(thread)?;
    let parts = [Some(mirror), optional_string(thread, name)?, optional_string(thread, descriptor)?];
    thread.new_array_of(jdk::OBJECT.core(), parts, |_, part| Ok(part)).map(Some)
}

/// Leaves out the classes that cannot be loaded.
fn loadable(thread: &mut Thread, class: This, indices: impl Iterator<Item = CpIndex>) -> JResult<Vec<This>> {
    let mut classes = Vec::new();
    for index in indices {
        match load(thread, class, index) {
            Ok(loaded) => classes.push(loaded),
            Err(thrown) if thread.is_throwing(&errors::VIRTUAL_MACHINE_ERROR) => return Err(thrown),
            Err(thrown) => thread.release(thread.catch(thrown)),
        }
    }
    Ok(classes)
}

fn nest_members(thread: &mut Thread, class: This) -> JResult<Handle> {
    let host = nest_host(thread, class)?;
    let mut members = vec![host];
    for member in loadable(thread, host, host.attributes().nest_members())? {
        if nest_host(thread, member)? == host {
            members.push(member);
        }
    }
    class_array(thread, members)
}

fn permitted_subclasses(thread: &mut Thread, class: This) -> JResult<Option<Handle>> {
    let Some(permitted) = class.attributes().permitted_subclasses() else { return Ok(None) };
    let permitted = loadable(thread, class, permitted)?;
    class_array(thread, permitted).map(Some)
}
