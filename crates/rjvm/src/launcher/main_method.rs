//! Chooses and runs the main method (JLS 12.1.4).

use std::ffi::OsString;

use rjvm_classfile::{AccessFlags, names};
use rjvm_runtime::events::InitCause;
use rjvm_runtime::{Class, JResult, Method, Thread, Value, jdk, settings};

use super::helper::platform_string;

/// From this release on, `main` may be an instance method, need not be public, and need not take arguments.
const FLEXIBLE_MAIN_RELEASE: u16 = 25;

pub(super) struct MainMethod {
    class: &'static Class,
    method: &'static Method,
}

impl MainMethod {
    pub fn of(class: &'static Class) -> Option<MainMethod> {
        let descriptors: [&[u8]; 2] = [b"([Ljava/lang/String;)V", b"()V"];
        let candidates = descriptors.into_iter().filter_map(|it| rjvm_linker::lookup::method(class, b"main", it));
        // As a preview in 21, a static method came first whatever its parameters.
        let is_outranked = |method: &&Method| settings().java_version == 21 && !method.is_static();
        let method = candidates.filter(|method| !method.is_private()).min_by_key(is_outranked)?;
        Some(MainMethod { class, method })
    }

    /// If not, the library's launcher has the last word.
    pub fn is_plainly_valid(&self) -> bool {
        let is_classic =
            self.method.flags.contains(AccessFlags::PUBLIC | AccessFlags::STATIC) && self.takes_arguments();
        let is_flexible = settings().java_version >= FLEXIBLE_MAIN_RELEASE || settings().is_builtin_runtime;
        is_classic || is_flexible && (self.method.is_static() || self.constructor().is_some())
    }

    fn takes_arguments(&self) -> bool {
        self.method.signature().params().next().is_some()
    }

    fn constructor(&self) -> Option<&'static Method> {
        let constructor = self.class.declared_method(names::INIT, b"()V")?;
        (!constructor.is_private() && !self.class.flags.contains(AccessFlags::ABSTRACT)).then_some(constructor)
    }

    pub fn run(&self, thread: &mut Thread, words: &[OsString]) -> JResult<()> {
        let words = thread.new_array_of(jdk::STRING.core(), words, |thread, word| platform_string(thread, word))?;
        let words = self.takes_arguments().then_some(Value::from(words));
        thread.initialize(self.class, InitCause::MainClass)?;
        if self.method.is_static() {
            return thread.call(self.method, words.as_slice()).map(drop);
        }
        let constructor = thread.non_null(self.constructor())?;
        let receiver = Value::from(thread.construct(constructor, &[])?);
        thread.call_virtual(self.method, &Vec::from_iter([receiver].into_iter().chain(words))).map(drop)
    }
}
