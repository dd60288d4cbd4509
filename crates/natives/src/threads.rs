//! The life of a Java thread: starting or attaching, ending, and waiting for the last one (JLS 12.8).

use std::cell::Cell;
use std::sync::{Arc, OnceLock};

use parking_lot::{Condvar, Mutex};
use rjvm_runtime::global::{Global, Strength};
use rjvm_runtime::jdk::thread as fields;
use rjvm_runtime::thread::java::{self, Status};
use rjvm_runtime::thread::{NATIVE_STACK_MARGIN, Unstarted};
use rjvm_runtime::{
    Class, Handle, JResult, KnownClass, KnownMethod, Loader, Obj, Thread, Value, errors, exit, gc, jdk, monitor,
    settings, strings,
};

use crate::management::thread_usage;
use crate::{misc, os};

pub(crate) static THREAD: KnownClass = KnownClass::new("java/lang/Thread");

const fn of_thread(name: &'static str, descriptor: &'static str) -> KnownMethod {
    KnownMethod::new("java/lang/Thread", name, descriptor)
}
static NEW_NAMED: KnownMethod = of_thread("<init>", "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V");
static NEW_UNNAMED: KnownMethod = of_thread("<init>", "(Ljava/lang/ThreadGroup;Ljava/lang/Runnable;)V");
static RUN: KnownMethod = of_thread("run", "()V");
static DISPATCH_UNCAUGHT: KnownMethod = of_thread("dispatchUncaughtException", "(Ljava/lang/Throwable;)V");
static EXIT: KnownMethod = of_thread("exit", "()V");

const fn of_group(name: &'static str, descriptor: &'static str) -> KnownMethod {
    KnownMethod::new("java/lang/ThreadGroup", name, descriptor)
}
static NEW_SYSTEM_GROUP: KnownMethod = of_group("<init>", "()V");
static NEW_GROUP: KnownMethod = of_group("<init>", "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V");
/// Before 25, where the other asks the current thread's security manager.
static NEW_UNCHECKED_GROUP: KnownMethod =
    of_group("<init>", "(Ljava/lang/Void;Ljava/lang/ThreadGroup;Ljava/lang/String;)V");
/// On 17 only, where a group lists its threads.
static ADD_TO_GROUP: KnownMethod = of_group("add", "(Ljava/lang/Thread;)V");
static SHUTDOWN: KnownMethod = KnownMethod::new("java/lang/Shutdown", "shutdown", "()V");

rjvm_runtime::known_fields! { "java/lang/Thread"; CONTEXT_LOADER: rjvm_runtime::Reference = "contextClassLoader"; }

const NO_THREAD: &str = "unable to create native thread: possibly out of memory or process/resource limits reached";
const NORMAL_PRIORITY: i32 = 5;
const STACK_SIZES: std::ops::RangeInclusive<usize> = 128 << 10..=1 << 40;

static SYSTEM_GROUP: OnceLock<Global> = OnceLock::new();
static MAIN_GROUP: OnceLock<Global> = OnceLock::new();
static NON_DAEMONS: Mutex<usize> = Mutex::new(0);
static NON_DAEMON_ENDED: Condvar = Condvar::new();

thread_local! {
    /// Whether `NON_DAEMONS` includes this thread.
    static IS_COUNTED: Cell<bool> = const { Cell::new(false) };
}

/// The native stack that a thread needs, given the size of its Java stack. The main thread should have it too.
/// Only calls through Rust or C use it, such as those of reflection and class loading.
pub fn native_stack_size(java_stack_size: usize) -> usize {
    2 * java_stack_size.max(1 << 20) + NATIVE_STACK_MARGIN
}

/// Makes the thread groups and the main `Thread`, for the attached current thread. Comes after `libraries::boot`.
pub fn start_main(thread: &mut Thread) -> JResult<()> {
    if crate::config().owns_process {
        os::signals::install_defaults();
        if settings().is_builtin_runtime {
            misc::signal::handle_shutdown_signals();
        }
    }
    thread.scoped(|thread| {
        jdk::STRING.initialized(thread)?;
        if !settings().is_builtin_runtime {
            misc::raw_memory::publish_constants(thread)?;
        }
        let (system, name) = (NEW_SYSTEM_GROUP.construct(thread, &[])?, strings::new(thread, "main")?);
        let main = match NEW_UNCHECKED_GROUP.find(thread)? {
            Some(_) => NEW_UNCHECKED_GROUP.construct(thread, &[Value::NULL, system.into(), name.into()])?,
            None => NEW_GROUP.construct(thread, &[system.into(), name.into()])?,
        };
        SYSTEM_GROUP.get_or_init(|| Global::new(system.get(thread), Strength::Strong));
        MAIN_GROUP.get_or_init(|| Global::new(main.get(thread), Strength::Strong));
        // `System.initPhase1` adds it to its group.
        create_current(thread, Some(main), Some(name), false).map(drop)
    })
}

/// The constructor asks for the current thread, and must be given the object that it is making.
fn create_current(
    thread: &mut Thread,
    group: Option<Handle>,
    name: Option<Handle>,
    is_daemon: bool,
) -> JResult<Handle> {
    let constructor = if name.is_some() { &NEW_NAMED } else { &NEW_UNNAMED }.get(thread)?;
    let object = thread.new_instance(constructor.class())?;
    thread.bind_java_thread(object.get(thread));
    fields::holder(object.get(thread)).inspect(|&holder| fields::PRIORITY.set(holder, NORMAL_PRIORITY));
    let constructed = thread.call(constructor, &[object.into(), group.into(), name.into()]);
    constructed.inspect_err(|_| thread.unbind_java_thread())?;
    fields::holder(object.get(thread)).inspect(|&holder| fields::DAEMON.set(holder, is_daemon));
    thread.set_status(Status::Runnable);
    thread_usage::note_start(object.get(thread));
    IS_COUNTED.set(!is_daemon);
    *NON_DAEMONS.lock() += usize::from(!is_daemon);
    Ok(object)
}

pub(crate) fn system_group(thread: &Thread) -> Option<Handle> {
    SYSTEM_GROUP.get()?.handle(thread)
}

/// Gives a thread that Java code did not start its `Thread`, by default in the main group.
pub fn adopt_current(thread: &mut Thread, group: Option<Handle>, name: Option<&[u8]>, is_daemon: bool) -> JResult<()> {
    thread.scoped(|thread| {
        let group = group.or_else(|| MAIN_GROUP.get()?.handle(thread));
        let name = name.map(|name| strings::from_mutf8(thread, name)).transpose()?;
        let object = create_current(thread, group, name, is_daemon)?;
        if ADD_TO_GROUP.find(thread)?.is_some() {
            ADD_TO_GROUP.call(thread, &[group.into(), object.into()]).inspect_err(|_| end_current(thread))?;
        }
        Ok(())
    })
}

/// Starts a daemon of the VM's own, in the system group.
pub(crate) fn start_service(name: &'static str, work: fn(&mut Thread)) -> std::io::Result<()> {
    let stack_size = native_stack_size(0);
    let life = move || {
        let Ok(mut thread) = Thread::attach(settings().stack_size, stack_size - os::THREAD_OVERHEAD) else { return };
        let group = system_group(&thread);
        if adopt_current(&mut thread, group, Some(name.as_bytes()), true).is_ok() {
            work(&mut thread);
            exit_current(&mut thread);
        }
        thread.detach();
    };
    std::thread::Builder::new().stack_size(stack_size).spawn(life).map(drop)
}

/// `Thread.start0`. The new thread is alive when this returns.
pub(crate) fn start(thread: &mut Thread, object: Handle) -> JResult<()> {
    let holder = fields::holder(object.get(thread)).filter(|_| fields::VM_THREAD.get(object.get(thread)) == 0);
    let Some(holder) = holder else { return Err(thread.throw_bare(&errors::ILLEGAL_THREAD_STATE_EXCEPTION)) };
    if object.class(thread).is_boot_class("java/lang/ref/Finalizer$FinalizerThread") {
        // It starts on first use, and must not keep that user's loader alive.
        CONTEXT_LOADER.set(object.get(thread), None);
    }
    let stack_size = match usize::try_from(fields::STACK_SIZE.get(holder)) {
        Ok(wanted @ 1..) => wanted.clamp(*STACK_SIZES.start(), *STACK_SIZES.end()),
        _ => settings().stack_size,
    };
    let (is_daemon, native_size) = (fields::DAEMON.get(holder), native_stack_size(stack_size));
    let Ok(unstarted) = Unstarted::new(stack_size) else {
        return Err(thread.throw(&errors::OUT_OF_MEMORY_ERROR, NO_THREAD));
    };
    // All that others can see is done here, so that the starter need not wait for the new thread to be scheduled.
    unstarted.bind_java_thread(object.get(thread));
    *NON_DAEMONS.lock() += usize::from(!is_daemon);
    thread_usage::note_start(object.get(thread));
    if only_serves_references(object.get(thread)) {
        gc::after_first_collection(move || {
            if spawn(unstarted, native_size, is_daemon).is_err() {
                os::report(format_args!("rjvm: references will not be processed: {NO_THREAD}\n"));
            }
        });
    } else if let Err(unstarted) = thread.blocking(|| spawn(unstarted, native_size, is_daemon)) {
        java::set_status(object.get(thread), Status::New);
        fields::VM_THREAD.set(object.get(thread), 0);
        unstarted.abandon();
        thread_usage::undo_start(object.get(thread));
        uncount(!is_daemon);
        return Err(thread.throw(&errors::OUT_OF_MEMORY_ERROR, NO_THREAD));
    }
    Ok(())
}

/// The library's daemons that have nothing to do before a collection, which many short programs never have.
fn only_serves_references(object: Obj) -> bool {
    let is = |name| Class::of(object).is_boot_class(name);
    is("java/lang/ref/Reference$ReferenceHandler")
        || is("java/lang/ref/Finalizer$FinalizerThread")
        || is("jdk/internal/misc/InnocuousThread") && java::name_of(object) == "Common-Cleaner"
}

/// Gives the thread back if the system refuses.
fn spawn(unstarted: Unstarted, native_size: usize, is_daemon: bool) -> Result<(), Unstarted> {
    let kept = Arc::new(Mutex::new(Some(unstarted)));
    let handed = kept.clone();
    let life = move || {
        let mut thread =
            handed.lock().take().expect("only this thread takes it").enter(native_size - os::THREAD_OVERHEAD);
        let object = thread.handle(thread.java_thread().expect("the starter bound it"));
        IS_COUNTED.set(!is_daemon);
        os::name_current_thread(&java::name_of(object.get(&thread)));
        let _ = RUN.call(&mut thread, &[object.into()]);
        exit_current(&mut thread);
        thread.detach();
    };
    let spawned = std::thread::Builder::new().stack_size(native_size).spawn(life);
    spawned.map(drop).map_err(|_| kept.lock().take().expect("no thread was there to take it"))
}

/// Reports the pending exception, if any, as uncaught, and ends the Java thread. The OS thread stays attached.
pub fn exit_current(thread: &mut Thread) {
    thread.scoped(|thread| {
        let Some(object) = thread.handle_or_null(thread.java_thread()) else { return };
        if let Some(exception) = thread.take_exception()
            && !exit::is_thread_abandoned()
            && let Err(thrown) = DISPATCH_UNCAUGHT.call(thread, &[object.into(), exception.into()])
        {
            let (class, name) = (thread.catch(thrown).class(thread), java::name_of(object.get(thread)));
            os::report(format_args!(
                "\nException: {class} thrown from the UncaughtExceptionHandler in thread \"{name}\"\n"
            ));
        }
        if EXIT.call(thread, &[object.into()]).is_err() {
            thread.take_exception();
        }
        end_current(thread);
    });
}

/// Wakes those who join the thread.
fn end_current(thread: &mut Thread) {
    // Native code may have left monitors entered.
    monitor::exit_down_to(thread, 0);
    thread_usage::note_end(thread);
    if let Some(object) = thread.handle_or_null(thread.java_thread()) {
        monitor::synchronized(thread, object, |thread| {
            thread.unbind_java_thread();
            let _ = monitor::notify(thread, object.get(thread), true);
        });
    }
    uncount(IS_COUNTED.replace(false));
}

fn uncount(was_counted: bool) {
    if was_counted {
        *NON_DAEMONS.lock() -= 1;
        NON_DAEMON_ENDED.notify_all();
    } else if exit::is_thread_abandoned() {
        let _count = NON_DAEMONS.lock();
        NON_DAEMON_ENDED.notify_all();
    }
}

/// Waits until every other non-daemon thread has ended, or the program has exited.
pub fn wait_for_non_daemons(thread: &mut Thread) {
    let own = usize::from(IS_COUNTED.get());
    thread.blocking(|| {
        NON_DAEMON_ENDED.wait_while(&mut NON_DAEMONS.lock(), |count| *count > own && exit::status().is_none())
    });
}

/// After `exit_current`: waits for the non-daemon threads, then runs the shutdown hooks as `DestroyJavaVM`.
pub fn shut_down(thread: &mut Thread) {
    wait_for_non_daemons(thread);
    // Adding a hook loads the class, and most programs never do.
    if Loader::boot().find(b"java/lang/Shutdown").is_some() {
        let is_alive = thread.java_thread().is_some_and(|object| fields::VM_THREAD.get(object) != 0);
        let adopted = if is_alive { Ok(()) } else { adopt_current(thread, None, Some(b"DestroyJavaVM"), false) };
        if adopted.and_then(|()| SHUTDOWN.call(thread, &[])).is_err() {
            thread.take_exception();
        }
    }
}
