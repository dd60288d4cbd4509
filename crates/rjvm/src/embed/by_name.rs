//! Calls by name. Each thread remembers which method a name and its argument types came to.

use std::cell::RefCell;
use std::hash::BuildHasher;
use std::rc::Rc;

use rjvm_classfile::mutf8;
use rjvm_runtime::{Class, JResult, Metadata, Thread};
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::Method;
use super::convert::Typed;
use super::error::Fault;
use crate::Vm;

struct Choice {
    class: Option<Box<str>>,
    name: Box<str>,
    /// For each argument, its class's id or else its basic type.
    types: SmallVec<[u32; 4]>,
    method: Method,
}

thread_local! {
    /// By the hash of all but the method. Only classes that are never unloaded are here.
    static CHOICES: RefCell<FxHashMap<u64, Rc<Choice>>> = RefCell::default();
}

pub fn class_named(thread: &mut Thread, name: &str) -> JResult<&'static Class> {
    let loader = Vm::system_loader(thread)?;
    let class = rjvm_loader::load_class(thread, loader, &mutf8::from_str(&name.replace('.', "/")))?;
    class.keep_alive(thread);
    Ok(class)
}

/// Without a `class`, the first argument is the receiver.
pub fn call(thread: &mut Thread, class: Option<&str>, name: &str, arguments: &[Typed]) -> Result<Typed, Fault> {
    let class_of = |thread: &Thread, argument: &Typed| argument.1.handle().map(|object| object.class(thread));
    let mut types = SmallVec::new();
    arguments.iter().for_each(|it| types.push(class_of(thread, it).map_or(it.0 as u32, Class::id)));
    let hash = FxBuildHasher.hash_one((class, name, &types));
    let known = CHOICES.with_borrow(|choices| choices.get(&hash).cloned());
    if let Some(choice) = known.filter(|it| (it.class.as_deref(), &*it.name, &it.types) == (class, name, &types)) {
        return choice.method.call(thread, arguments);
    }

    let classes = Vec::from_iter(arguments.iter().filter_map(|argument| class_of(thread, argument)));
    let owner = class.map_or_else(|| Ok(classes[0]), |class| class_named(thread, class))?;
    let method = Method::choose(thread, owner, name, class.is_none(), arguments)?;
    if classes.iter().chain([&owner]).all(|class| class.owner().is_permanent()) {
        let choice = Choice { class: class.map(Into::into), name: name.into(), types, method: method.clone() };
        CHOICES.with_borrow_mut(|choices| choices.insert(hash, Rc::new(choice)));
    }
    method.call(thread, arguments)
}
