use rjvm_runtime::{Thread, exit, jdk, monitor};

use super::convert::Typed;
use super::error::Fault;
use super::{Arguments, Error, FromJava, Method, Object, Result, by_name, object};
use crate::Vm;

/// One thread's way to call Java. A [`Vm`] is one, and native closures and [`Vm::attach`] are given one.
///
/// Classes are named as in `Class.forName`, and found by the system class loader. A method's name may be followed by
/// its descriptor, as in `max(JJ)J`; otherwise the arguments choose among overloads. As in JNI, access is not checked.
pub struct Java {
    /// It is stopped, except within `enter`.
    pub(crate) thread: Thread,
}

impl Java {
    /// Calls a static method.
    ///
    /// ```
    /// let mut vm = rjvm::Vm::builder().start()?;
    /// let hex: String = vm.call_static("java.lang.Integer", "toHexString", (255,))?;
    /// assert_eq!(hex, "ff");
    ///
    /// let error = vm.call_static::<i32>("java.lang.Integer", "parseInt", ("x",)).unwrap_err();
    /// assert_eq!(error.to_string(), "java.lang.NumberFormatException: For input string: \"x\"");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn call_static<R: FromJava>(&mut self, class: &str, method: &str, arguments: impl Arguments) -> Result<R> {
        self.attempt(|thread| {
            let arguments = arguments.put_all(thread)?;
            by_name::call(thread, Some(class), method, &arguments)?.into_rust(thread)
        })
    }

    /// Calls an instance method.
    pub fn call<R: FromJava>(&mut self, receiver: &Object, method: &str, arguments: impl Arguments) -> Result<R> {
        self.attempt(|thread| {
            let (receiver, mut arguments) = (receiver.handle(thread), arguments.put_all(thread)?);
            arguments.insert(0, Typed::reference(receiver));
            by_name::call(thread, None, method, &arguments)?.into_rust(thread)
        })
    }

    /// Makes an instance with a constructor.
    pub fn new_object(&mut self, class: &str, arguments: impl Arguments) -> Result<Object> {
        self.call_static(class, "<init>", arguments)
    }

    /// Looks a method up once, or a constructor as `<init>`. An overloaded one needs its descriptor.
    ///
    /// ```
    /// let mut vm = rjvm::Vm::builder().start()?;
    /// let max = vm.method("java.lang.Math", "max(II)I")?;
    /// let largest = [3, 9, 4].into_iter().try_fold(0, |a, b| vm.invoke(&max, (a, b)))?;
    /// assert_eq!(largest, 9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn method(&mut self, class: &str, name: &str) -> Result<Method> {
        self.attempt(|thread| {
            let class = by_name::class_named(thread, class)?;
            // A `Method` has no root, so its class must stay.
            Vm::system_loader(thread)?.depend_on(thread, class.owner());
            Method::unique(thread, class, name)
        })
    }

    /// Calls a method that was looked up. An instance method's receiver is its first argument.
    #[inline]
    pub fn invoke<R: FromJava>(&mut self, method: &Method, arguments: impl Arguments) -> Result<R> {
        self.attempt(|thread| {
            let arguments = arguments.put_all(thread)?;
            method.call(thread, &arguments)?.into_rust(thread)
        })
    }

    /// A new exception, for a native closure to return.
    pub fn exception(&mut self, class: &str, message: &str) -> Error {
        let made = self.new_object(class, (message,)).and_then(|object| {
            self.attempt(|thread| match object.handle(thread) {
                made if made.class(thread).is_subtype_of(jdk::THROWABLE.get(thread)?) => {
                    Ok(Error::of_exception(thread, made))
                }
                _ => Err(Fault::Misuse(format!("{class} is no Throwable"))),
            })
        });
        made.unwrap_or_else(|error| error)
    }

    /// Runs `work` with the thread running, in a handle scope of its own.
    #[inline]
    pub(crate) fn enter<R>(&mut self, work: impl FnOnce(&mut Thread) -> R) -> R {
        self.thread.resume_running();
        object::release_dropped(&self.thread);
        let result = self.thread.scoped(work);
        self.thread.stop_running();
        result
    }

    #[inline]
    pub(crate) fn attempt<R>(&mut self, work: impl FnOnce(&mut Thread) -> std::result::Result<R, Fault>) -> Result<R> {
        self.enter(|thread| {
            let locks = thread.locks.depth();
            let outcome = exit::status()
                .map_or_else(|| work(thread).map_err(|it| it.into_error(thread)), |it| Err(Error::Exit(it)));
            exit::status().map_or(outcome, |status| {
                // The handlers that would have left these did not run.
                monitor::exit_down_to(thread, locks);
                Err(Error::Exit(status))
            })
        })
    }
}
