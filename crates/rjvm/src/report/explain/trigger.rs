//! What made a class load or initialize.

use std::fmt;
use std::time::{Duration, Instant};

use rjvm_classfile::{Bytecode, decode, descriptor, mnemonic};
use rjvm_runtime::thread::java;
use rjvm_runtime::{Class, Frame, Thread, Traits, jdk, strings, text};

use crate::report::{counted, is_jdk_class};

/// Of those above the first frame outside the JDK.
const MAX_JDK_FRAMES: usize = 3;
const MAX_FRAMES: usize = 8;

#[derive(Clone)]
pub struct Trigger {
    pub cause: String,
    time: Duration,
    thread: String,
    depth: usize,
    /// As lines of a stack trace, with the long stretches cut.
    frames: Vec<String>,
}

impl Trigger {
    /// Without a `cause`, it is the instruction that is running. The frames that seek `class` are left out.
    pub fn here(thread: &Thread, class: &str, cause: Option<String>, start: Instant) -> Trigger {
        let is_seeking = |frame: &Frame| {
            let (name, class) = (frame.method.name(), frame.method.class());
            let is_loaders = class.superclasses().any(|class| class.is_boot_class("java/lang/ClassLoader"));
            frame.method.is_native()
                || name.starts_with(b"findBootstrapClass")
                || is_loaders && (name.starts_with(b"loadClass") || name.starts_with(b"findLoadedClass"))
        };
        let callers = thread.frames().skip(frames_loading(thread, class));
        let stack: Vec<Frame> = callers.filter(|it| !it.method.has(Traits::HIDDEN)).skip_while(is_seeking).collect();
        let own = stack.iter().position(|frame| !is_jdk_class(frame.method.class())).unwrap_or(0);
        let line = |frame| format!("at {frame}");
        let mut frames: Vec<String> = stack[..own.min(MAX_JDK_FRAMES)].iter().map(line).collect();
        frames.extend(
            (own > MAX_JDK_FRAMES).then(|| format!("... {} of the JDK", counted(own - MAX_JDK_FRAMES, "frame"))),
        );
        frames.extend(stack[own..].iter().take(MAX_FRAMES).map(line));
        frames.extend((stack.len() > own + MAX_FRAMES).then(|| format!("... {} more", stack.len() - own - MAX_FRAMES)));
        let cause = cause.or_else(|| instruction(stack.first()?)).unwrap_or("the VM's own need".into());
        let name = thread.java_thread().map_or("main".into(), java::name_of);
        Trigger { cause, time: start.elapsed(), thread: name, depth: stack.len(), frames }
    }

    pub fn is_same_place(&self, other: &Trigger) -> bool {
        self.depth == other.depth && self.frames == other.frames
    }

    pub fn has_same_stack(&self, other: &Trigger) -> bool {
        self.is_same_place(other) && !self.frames.is_empty()
    }

    pub fn frames(&self) -> &[String] {
        &self.frames
    }
}

impl fmt::Display for Trigger {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}, at {:.3}s on thread \"{}\"", self.cause, self.time.as_secs_f64(), self.thread)
    }
}

/// How many frames there are down to the outermost call of `loadClass` for this class.
fn frames_loading(thread: &Thread, class: &str) -> usize {
    let (mut frames, mut count, mut outermost) = (thread.frames(), 0, 0);
    while let Some(frame) = frames.next() {
        count += 1;
        let name = (frame.method.name() == b"loadClass").then(|| frames.argument(thread, 1)).flatten();
        if name.is_some_and(|name| jdk::STRING.is(Class::of(name)) && strings::to_string(name) == class) {
            outermost = count;
        }
    }
    outermost
}

/// As in `invokestatic p.Util.version`.
fn instruction(frame: &Frame) -> Option<String> {
    use Bytecode::*;
    let (code, pool) = (frame.method.bytecode()?.bytecode, frame.method.class().pool);
    if frame.method.class().is_boot_class("java/lang/Class") {
        return Some(format!("Class.{}", text(frame.method.name())));
    }
    let class = |index| pool.class_name(index).map(descriptor::source_name);
    let operand = match decode(code, frame.bci.into()).ok()?.0 {
        GetStatic(index) | PutStatic(index) | GetField(index) | PutField(index) | Invoke(_, index) => {
            pool.member_ref(index).and_then(|it| Some(format!("{}.{}", class(it.class)?, text(it.name))))
        }
        New(index) | NewReferenceArray(index) | NewMultiArray(index, _) => class(index),
        CheckCast(index) | InstanceOf(index) | Ldc(index) => class(index),
        _ => None,
    };
    let mnemonic = mnemonic(code[usize::from(frame.bci)])?;
    Some(operand.map_or(mnemonic.into(), |operand| format!("{mnemonic} {operand}")))
}
