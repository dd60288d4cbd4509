//! Rust closures as native methods.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;

use rjvm_classfile::{BasicType, mutf8};
use rjvm_runtime::{Arguments, JResult, Method, NativeBinding, Thread, Value, exit};

use super::convert::{Typed, TypedList};
use super::error::Fault;
use super::method::is_named;
use super::{Error, Java, Parameters, Result, ToJava};

type Body = Box<dyn Fn(&mut Thread, &[Typed]) -> JResult<Typed> + Send + Sync>;

pub struct Closure {
    class: Vec<u8>,
    method: Vec<u8>,
    argument_count: usize,
    body: Body,
}

static CLOSURES: OnceLock<Vec<Closure>> = OnceLock::new();

pub fn install(closures: Vec<Closure>) {
    CLOSURES.get_or_init(|| closures);
}

fn closures() -> &'static [Closure] {
    CLOSURES.get().map_or(&[], Vec::as_slice)
}

impl Closure {
    pub fn new<P: Parameters, R: ToJava>(
        class: &str,
        method: &str,
        body: impl Fn(&mut Java, P) -> Result<R> + Send + Sync + 'static,
    ) -> Closure {
        let body: Body = Box::new(move |thread, arguments| {
            let parameters = P::take_all(thread, arguments).map_err(|fault: Fault| fault.into_error(thread));
            let result = parameters.and_then(|parameters| outside(thread, |java| body(java, parameters)));
            match exit::status() {
                Some(status) => Err(exit::abandon_thread(thread, status)),
                None => result.map_err(|error| error.throw(thread))?.put(thread),
            }
        });
        let (class, method) = (mutf8::from_str(&class.replace('.', "/")).to_vec(), mutf8::from_str(method).to_vec());
        Closure { class, method, argument_count: P::COUNT, body }
    }
}

/// Runs the host's code with the thread stopped. A panic must not unwind through the interpreter.
fn outside<R>(thread: &mut Thread, work: impl FnOnce(&mut Java) -> Result<R>) -> Result<R> {
    // SAFETY: the state is this thread's, and `thread` is borrowed for as long as its twin lives.
    let mut java = Java { thread: unsafe { Thread::from_state((&**thread).into()) } };
    thread.blocking(|| catch_unwind(AssertUnwindSafe(|| work(&mut java)))).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Error::Misuse(format!("a native closure panicked: {}", text.unwrap_or("no message"))))
    })
}

/// The `Services` entry: the host's closure if there is one, and else the usual search.
pub fn bind_native(thread: &mut Thread, method: &'static Method) -> JResult<&'static NativeBinding> {
    let fits = |it: &Closure| {
        it.class == method.class().name()
            && is_named(method, &it.method)
            && it.argument_count == method.argument_count()
    };
    match closures().iter().position(fits) {
        Some(index) => Ok(method.class().owner().arena.keep(NativeBinding { call, method, data: [index, 0] })),
        None => rjvm_natives::bind_native(thread, method),
    }
}

fn call(thread: &mut Thread, binding: &'static NativeBinding, arguments: Arguments) -> JResult<u64> {
    let method = binding.method;
    // SAFETY: each slot holds a value of its parameter's type, and nothing here collects.
    let read = |(index, kind)| Typed(kind, unsafe { Value::from_bits(thread, kind, arguments.bits(index)) });
    let arguments: TypedList = method.argument_types().enumerate().map(read).collect();
    let result = (closures()[binding.data[0]].body)(thread, &arguments)?;
    if method.result == BasicType::Void {
        return Ok(0);
    }
    let wanted = rjvm_loader::load_type(thread, method.class().loader(), method.signature().result())?;
    match result.convert(thread, wanted)? {
        Some(value) => Ok(value.to_bits(thread)),
        None => {
            let text = format!("the closure for {} gave a {}", method.source_signature(), result.describe(thread));
            Err(Error::Misuse(text).throw(thread))
        }
    }
}
