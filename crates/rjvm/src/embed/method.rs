//! Finding the method that a call means, and calling it.

use std::fmt;

use rjvm_classfile::{AccessFlags, BasicType, mutf8, names};
use rjvm_runtime::events::InitCause;
use rjvm_runtime::{self as runtime, Class, JResult, Thread, Value, boxing, errors};
use smallvec::SmallVec;

use super::convert::Typed;
use super::error::Fault;
use crate::report::is_jdk_class;

/// A method or constructor that has been looked up once, for [`Java::invoke`](crate::Java::invoke) to call quickly.
#[derive(Clone)]
pub struct Method {
    target: &'static runtime::Method,
    /// The receiver's class comes first, unless the method is static or a constructor.
    parameters: SmallVec<[&'static Class; 4]>,
    is_constructor: bool,
}

/// Whether `pattern` is the method's name, alone or followed by its descriptor.
pub fn is_named(method: &runtime::Method, pattern: &[u8]) -> bool {
    pattern.strip_prefix(method.name()).is_some_and(|rest| rest.is_empty() || rest == method.descriptor())
}

/// The class's own methods come before inherited ones. The library's private methods are no part of its API.
fn named(class: &'static Class, pattern: &str) -> Vec<&'static runtime::Method> {
    let pattern = mutf8::from_str(pattern);
    let owners = class.superclasses().chain(class.all_interfaces.iter().copied());
    let is_inherited =
        |it: &runtime::Method| !(it.is_private() || it.is_constructor() || it.is_static() && it.class().is_interface());
    let methods =
        owners.flat_map(|owner| owner.methods).filter(|it| is_named(it, &pattern) && it.name() != names::CLINIT);
    methods.filter(|it| it.class() == class && !(it.is_private() && is_jdk_class(class)) || is_inherited(it)).collect()
}

fn misuse(problem: String, candidates: &[&runtime::Method]) -> Fault {
    let lines =
        candidates.iter().map(|it| format!("\n  {}{}", runtime::text(it.name()), runtime::text(it.descriptor())));
    Fault::Misuse(lines.fold(problem, |text, line| text + &line))
}

fn describe(thread: &Thread, arguments: &[Typed]) -> String {
    Vec::from_iter(arguments.iter().map(|argument| argument.describe(thread))).join(", ")
}

impl Method {
    fn new(thread: &mut Thread, target: &'static runtime::Method) -> JResult<Method> {
        let (class, is_constructor) = (target.class(), target.is_constructor());
        let mut parameters = SmallVec::from_iter((!target.is_static() && !is_constructor).then_some(class));
        for parameter in target.signature().params() {
            parameters.push(rjvm_loader::load_type(thread, class.loader(), parameter)?);
        }
        Ok(Method { target, parameters, is_constructor })
    }

    /// The one method of this name, whatever it overrides.
    pub(super) fn unique(thread: &mut Thread, class: &'static Class, name: &str) -> Result<Method, Fault> {
        let mut found = named(class, name);
        found.sort_by_key(|method| method.flags.contains(AccessFlags::SYNTHETIC));
        match found.first() {
            Some(first) if found.iter().all(|it| it.signature().params().eq(first.signature().params())) => {
                Ok(Method::new(thread, first)?)
            }
            Some(_) => Err(misuse(format!("{class}.{name} is overloaded, so name one of:"), &found)),
            None => Err(Fault::Misuse(format!("{class} has no method {name}"))),
        }
    }

    /// The most specific method that takes the arguments, without boxing if any does (JLS 15.12.2).
    pub(super) fn choose(
        thread: &mut Thread,
        class: &'static Class,
        name: &str,
        has_receiver: bool,
        arguments: &[Typed],
    ) -> Result<Method, Fault> {
        let mut found = named(class, name);
        found.retain(|method| (method.is_static() || method.is_constructor()) != has_receiver);
        let mut fitting = Vec::new();
        for &target in
            found.iter().filter(|it| it.argument_count() == arguments.len() + usize::from(it.is_constructor()))
        {
            let method = Method::new(thread, target)?;
            if method.convert(thread, arguments, &mut SmallVec::new())? {
                fitting.push(method);
            }
        }
        let boxes = |method: &Method| {
            let mut pairs = method.parameters.iter().zip(arguments);
            pairs.any(|(parameter, argument)| parameter.is_primitive() == (argument.0 == BasicType::Reference))
        };
        if !fitting.iter().all(boxes) {
            fitting.retain(|method| !boxes(method));
        }
        let receivers = usize::from(has_receiver);
        if let Some(best) = fitting.iter().find(|it| fitting.iter().all(|other| it.is_as_specific_as(other, receivers)))
        {
            return Ok(best.clone());
        }
        let call = format!("{class}.{name}({})", describe(thread, &arguments[receivers..]));
        Err(match (found.is_empty(), fitting.is_empty()) {
            (true, _) if has_receiver => Fault::Misuse(format!("{class} has no instance method {name}")),
            (true, _) => Fault::Misuse(format!("{class} has no static method {name}")),
            (_, true) => misuse(format!("the call {call} fits none of:"), &found),
            _ => misuse(
                format!("the call {call} is ambiguous, so name one of:"),
                &Vec::from_iter(fitting.iter().map(|it| it.target)),
            ),
        })
    }

    fn is_as_specific_as(&self, other: &Method, receivers: usize) -> bool {
        self.parameters.iter().zip(&other.parameters).skip(receivers).all(|(own, other)| match own.is_primitive() {
            true => other.is_primitive() && boxing::widens(own.basic_type, other.basic_type),
            false => !other.is_primitive() && own.is_subtype_of(other),
        })
    }

    /// Gives false if the arguments do not fit.
    #[inline]
    fn convert(&self, thread: &mut Thread, arguments: &[Typed], values: &mut SmallVec<[Value; 4]>) -> JResult<bool> {
        for (argument, parameter) in arguments.iter().zip(&self.parameters) {
            let Some(value) = argument.convert(thread, parameter)? else { return Ok(false) };
            values.push(value);
        }
        Ok(arguments.len() == self.parameters.len())
    }

    pub(super) fn call(&self, thread: &mut Thread, arguments: &[Typed]) -> Result<Typed, Fault> {
        let (target, class, mut values) = (self.target, self.target.class(), SmallVec::new());
        if !self.convert(thread, arguments, &mut values)? {
            return Err(Fault::Misuse(format!("{self:?} does not take ({})", describe(thread, arguments))));
        }
        if !target.is_static() && !self.is_constructor {
            return Ok(Typed(target.result, thread.call_virtual(target, &values)?));
        }
        thread.initialize(class, InitCause::Jni)?;
        if !self.is_constructor {
            Ok(Typed(target.result, thread.call(target, &values)?))
        } else if class.flags.contains(AccessFlags::ABSTRACT) {
            Err(thread.throw(&errors::INSTANTIATION_ERROR, class).into())
        } else {
            Ok(Typed::reference(thread.construct(target, &values)?))
        }
    }
}

impl fmt::Debug for Method {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.target.source_signature())
    }
}
