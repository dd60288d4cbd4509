//! Throwing and catching from native code.

use rjvm_runtime::events::InitCause;
use rjvm_runtime::thread::java;
use rjvm_runtime::{Handle, KnownMethod, text};

use super::env::{Done, Env, Object, Text, jni_functions};
use crate::os;

static PRINT_STACK_TRACE: KnownMethod = KnownMethod::new("java/lang/Throwable", "printStackTrace", "()V");

jni_functions! {
    fn throw(thread, exception: Object) -> Done {
        let exception = exception.required(thread)?;
        let _ = thread.throw_object(exception.get(thread));
        Ok(Done)
    }

    fn throw_new(thread, class: Object, message: Text) -> Done {
        thread.take_exception();
        let class = class.class(thread)?;
        thread.initialize(class, InitCause::Jni)?;
        let exception = thread.new_exception(class, message.bytes().map(text).as_deref())?;
        let _ = thread.throw_object(exception.get(thread));
        Ok(Done)
    }

    fn occurred(thread) -> Option<Handle> {
        Ok(thread.handle_or_null(thread.pending_exception()))
    }

    fn check(thread) -> bool {
        Ok(thread.pending_exception().is_some())
    }

    fn clear(thread) -> () {
        thread.take_exception();
        Ok(())
    }

    fn describe(thread) -> () {
        if let Some(exception) = thread.take_exception() {
            let name = thread.java_thread().map(java::name_of).unwrap_or_default();
            os::report(format_args!("Exception in thread \"{name}\" "));
            let _ = PRINT_STACK_TRACE.call(thread, &[exception.into()]);
            thread.take_exception();
        }
        Ok(())
    }
}

pub(super) extern "C" fn fatal_error(env: Env, message: Text) -> ! {
    let stack: String = env.resume().frames().map(|frame| format!("\tat {frame}\n")).collect();
    os::report(format_args!("FATAL ERROR in native method: {}\n{stack}", text(message.bytes().unwrap_or_default())));
    std::process::abort()
}
