//! The types that cross JNI's boundary, and the crossing itself.

use std::ffi::{CStr, c_char};
use std::ptr::NonNull;

use rjvm_heap::Slot;
use rjvm_runtime::{Class, Handle, JResult, Obj, Thread, ThreadState, Value};

use crate::os::abi::AnyResult;

/// A `JNIEnv*`, which belongs to the current thread.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Env(NonNull<ThreadState>);

impl Env {
    pub fn of(state: &ThreadState) -> Env {
        state.jni_functions.set(super::functions::table());
        Env(state.into())
    }

    pub fn current() -> Option<Env> {
        // SAFETY: a thread's state lives for as long as the thread is attached.
        Thread::current_state().map(|state| Env::of(unsafe { state.as_ref() }))
    }

    pub fn bits(self) -> u64 {
        self.0.as_ptr() as u64
    }

    /// Comes back from native code, until the thread is stopped again or detached.
    #[inline]
    pub fn resume(self) -> Thread {
        // SAFETY: the state is this thread's, and whoever called the native code lent it the thread mutably.
        let thread = unsafe { Thread::from_state(self.0) };
        thread.resume_running();
        thread
    }

    /// Runs `work` in native code's own handle scope.
    #[inline]
    pub fn run<R>(self, work: impl FnOnce(&mut Thread) -> R) -> R {
        let mut thread = self.resume();
        let result = work(&mut thread);
        thread.stop_running();
        result
    }

    /// Runs `work` in a handle scope of its own. An exception stays pending.
    #[inline]
    pub fn enter<R: ToNative>(self, work: impl FnOnce(&mut Thread) -> JResult<R>) -> R::Native {
        self.run(|thread| {
            let scope = thread.open_handles();
            let result = work(thread);
            let close = |thread: &Thread| thread.close_handles(scope);
            match result {
                Ok(result) => result.to_native(thread, close),
                Err(_) => {
                    close(thread);
                    R::FAILURE
                }
            }
        })
    }
}

/// A `jobject`. A weak one may point to an empty root.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Object(pub Option<&'static Slot>);

impl Object {
    pub const NULL: Object = Object(None);

    pub fn local(thread: &Thread, object: Option<Obj>) -> Object {
        Object::of(thread.handle_or_null(object))
    }

    #[inline]
    pub fn of(handle: Option<Handle>) -> Object {
        // SAFETY: the memory of roots stays mapped while their thread lives.
        Object(handle.map(|handle| unsafe { handle.as_slot().as_ref() }))
    }

    /// # Safety
    /// `bits` is a `jobject`.
    pub unsafe fn from_bits(bits: u64) -> Object {
        // SAFETY: the caller's promise.
        Object(unsafe { (bits as *const Slot).as_ref() })
    }

    #[inline]
    pub fn bits(self) -> u64 {
        self.0.map_or(0, |slot| slot.as_ptr() as u64)
    }

    #[inline]
    pub fn get(self, thread: &Thread) -> Option<Obj<'_>> {
        thread.load(self.0?)
    }

    #[inline]
    pub fn handle(self, thread: &Thread) -> Option<Handle> {
        thread.handle_or_null(self.get(thread))
    }

    /// The object, or `NullPointerException`.
    #[inline]
    pub fn required(self, thread: &mut Thread) -> JResult<Handle> {
        thread.non_null(self.handle(thread))
    }

    /// The class that a `jclass` stands for, or `NullPointerException`.
    pub fn class(self, thread: &mut Thread) -> JResult<&'static Class> {
        let mirror = self.required(thread)?;
        thread.non_null(Class::of_mirror(mirror.get(thread)))
    }
}

/// A C string in modified UTF-8, or null.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Text(*const c_char);

impl Text {
    pub fn bytes(&self) -> Option<&[u8]> {
        // SAFETY: only native code makes these, and it passes C strings.
        (!self.0.is_null()).then(|| unsafe { CStr::from_ptr(self.0) }.to_bytes())
    }
}

/// A result as C receives it.
pub trait ToNative {
    type Native;
    const FAILURE: Self::Native;
    /// Calls `close`, which ends the scope that `self` was made in.
    fn to_native(self, thread: &Thread, close: impl FnOnce(&Thread)) -> Self::Native;
}

/// The result of a function that gives 0, or a negative number if it fails.
pub struct Done;

macro_rules! plain_results {
    ($($type:ty => $native:ty, $failure:expr, $convert:expr;)*) => {$(
        impl ToNative for $type {
            type Native = $native;
            const FAILURE: $native = $failure;
            #[inline]
            fn to_native(self, thread: &Thread, close: impl FnOnce(&Thread)) -> $native {
                close(thread);
                $convert(self)
            }
        }
    )*};
}

plain_results! {
    () => (), (), std::convert::identity;
    bool => bool, false, bool::from;
    i32 => i32, 0, i32::from;
    i64 => i64, 0, i64::from;
    usize => usize, 0, usize::from;
    Done => i32, jni_sys::JNI_ERR, |Done| jni_sys::JNI_OK;
}

impl ToNative for Option<Handle> {
    type Native = Object;
    const FAILURE: Object = Object::NULL;
    #[inline]
    fn to_native(self, thread: &Thread, close: impl FnOnce(&Thread)) -> Object {
        let object = self.map(|handle| handle.get(thread));
        close(thread);
        Object::local(thread, object)
    }
}

impl ToNative for Handle {
    type Native = Object;
    const FAILURE: Object = Object::NULL;
    #[inline]
    fn to_native(self, thread: &Thread, close: impl FnOnce(&Thread)) -> Object {
        Some(self).to_native(thread, close)
    }
}

impl ToNative for Value {
    type Native = AnyResult;
    const FAILURE: AnyResult = AnyResult::new(0);
    #[inline]
    fn to_native(self, thread: &Thread, close: impl FnOnce(&Thread)) -> AnyResult {
        let object = self.handle().to_native(thread, close);
        AnyResult::new(if let Value::Reference(_) = self { object.bits() } else { self.to_bits(thread) })
    }
}

/// A value of type `kind` that native code gave as bits.
#[inline]
pub fn value_from_native(thread: &Thread, kind: rjvm_classfile::BasicType, bits: u64) -> Value {
    // SAFETY: native code gives a `jobject` where the type is a reference, and other bits are only numbers.
    unsafe {
        match kind {
            rjvm_classfile::BasicType::Reference => Object::from_bits(bits).handle(thread).into(),
            _ => Value::from_bits(thread, kind, bits),
        }
    }
}

#[inline]
pub fn is_float(kind: rjvm_classfile::BasicType) -> bool {
    matches!(kind, rjvm_classfile::BasicType::Float | rjvm_classfile::BasicType::Double)
}

/// Defines JNI functions whose bodies run in [`Env::enter`] and give a `JResult`.
macro_rules! jni_functions {
    ($($(#[$doc:meta])* fn $name:ident($thread:tt $(, $parameter:ident: $type:ty)*) -> $result:ty $body:block)*) => {$(
        $(#[$doc])*
        pub(super) extern "C" fn $name(
            env: $crate::jni::env::Env,
            $($parameter: $type),*
        ) -> <$result as $crate::jni::env::ToNative>::Native {
            env.enter::<$result>(|$thread| $body)
        }
    )*};
}
pub(super) use jni_functions;
