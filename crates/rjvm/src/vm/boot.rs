//! Starts the class library, in the order that its own code relies on.

use rjvm_loader::source::Jdk;
use rjvm_runtime::{JResult, KnownClass, KnownMethod, Thread, Thrown, backtrace, errors, jdk, settings};

use super::StartError;

static SYSTEM: KnownClass = KnownClass::new("java/lang/System");
static ACCESSIBLE_OBJECT: KnownClass = KnownClass::new("java/lang/reflect/AccessibleObject");
static REFERENCE: KnownClass = KnownClass::new("java/lang/ref/Reference");
static METHOD_HANDLE_NATIVES: KnownClass = KnownClass::new("java/lang/invoke/MethodHandleNatives");

/// Properties and the standard streams.
static PHASE_1: KnownMethod = KnownMethod::new("java/lang/System", "initPhase1", "()V");
/// The module system. It prints its own failure, and then gives a status other than 0.
static PHASE_2: KnownMethod = KnownMethod::new("java/lang/System", "initPhase2", "(ZZ)I");
/// The system class loader and the security manager.
static PHASE_3: KnownMethod = KnownMethod::new("java/lang/System", "initPhase3", "()V");

pub fn start_base(thread: &mut Thread, jdk: Option<&Jdk>) -> Result<(), StartError> {
    step(thread, "archived classes", crate::cache::restore::load_classes)?;
    step(thread, "core classes", rjvm_runtime::load_core_classes)?;
    if let Some(jdk) = jdk {
        rjvm_natives::libraries::boot(thread, jdk).map_err(StartError::NativeLibrary)?;
    }
    step(thread, "main thread", |thread| {
        initialize(thread, &[&jdk::STRING, &SYSTEM, &jdk::CLASS])?;
        rjvm_natives::threads::start_main(thread)
    })?;
    step(thread, "phase 1", run_phase_1)
}

pub fn start_modules(thread: &mut Thread) -> Result<(), StartError> {
    let (to_stderr, with_stack_trace) = (false, log::log_enabled!(log::Level::Debug));
    if step(thread, "phase 2", |thread| PHASE_2.call(thread, &[to_stderr.into(), with_stack_trace.into()]))?.is_true() {
        return Err(StartError::BootLayer);
    }
    Ok(())
}

pub fn start_system_loader(thread: &mut Thread) -> Result<(), StartError> {
    step(thread, "phase 3", |thread| {
        rjvm_loader::builtin::take_over(thread)?;
        PHASE_3.call(thread, &[]).map(drop)
    })
}

fn run_phase_1(thread: &mut Thread) -> JResult<()> {
    if !settings().is_builtin_runtime {
        // Their initializers fill in `SharedSecrets`, whose users take that for granted.
        initialize(thread, &[&ACCESSIBLE_OBJECT, &REFERENCE])?;
    }
    PHASE_1.call(thread, &[])?;
    // The VM makes these errors at times when it cannot run an initializer.
    initialize(thread, &[&errors::OUT_OF_MEMORY_ERROR, &errors::STACK_OVERFLOW_ERROR])?;
    if settings().java_version >= 21 {
        // It tells reflection that method handles are ready.
        initialize(thread, &[&METHOD_HANDLE_NATIVES])?;
    }
    Ok(())
}

fn initialize(thread: &mut Thread, classes: &[&KnownClass]) -> JResult<()> {
    classes.iter().try_for_each(|class| class.initialized(thread).map(drop))
}

pub fn step<R>(thread: &mut Thread, name: &str, work: impl FnOnce(&mut Thread) -> JResult<R>) -> Result<R, StartError> {
    log::debug!("boot: {name}");
    work(thread).map_err(|thrown: Thrown| StartError::Exception(backtrace::describe(thread.catch(thrown).get(thread))))
}
