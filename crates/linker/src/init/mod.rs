//! The initialization procedure of JVMS 5.5.
//!
//! In place of the specification's lock, a thread claims a class by writing its number there. Only threads that
//! have to wait take a lock.

mod deadlock;
mod failure;
mod waiting;

use std::sync::atomic::Ordering::{AcqRel, Acquire};

pub use deadlock::{Dependence, describe_cycle};
use rjvm_classfile::names::CLINIT;
use rjvm_runtime::events::{self, Event, InitCause, Phase};
use rjvm_runtime::{Class, ClassTraits, InitState, JResult, Thread, errors};
pub use waiting::awaited_class;

use crate::link;

/// Links and initializes the class. Returns at once if this thread is already initializing it.
pub fn initialize(thread: &mut Thread, class: &'static Class, cause: InitCause) -> JResult<()> {
    if class.is_initialized() {
        return Ok(());
    }
    thread.scoped(|thread| {
        class.keep_alive(thread);
        if class.state.initializer.load(Acquire) == 0 {
            link(thread, class)?;
            // Before the claim, so that a lack of stack here does not fail the class for good.
            thread.check_native_stack()?;
        }
        match class.state.initializer.compare_exchange(0, thread.number, AcqRel, Acquire) {
            Ok(_) => return initialize_claimed(thread, class, cause),
            Err(initializer) if initializer != thread.number => waiting::wait_for(thread, class),
            Err(_) => (),
        }
        if class.init_state() == InitState::Failed { Err(failure::throw_again(thread, class)) } else { Ok(()) }
    })
}

/// Steps 6 to 12.
fn initialize_claimed(thread: &mut Thread, class: &'static Class, cause: InitCause) -> JResult<()> {
    class.set_init_state(InitState::Initializing);
    let result = events::span(thread, Phase::Init, class.name(), class.loader(), |thread| {
        initialize_supertypes(thread, class)?;
        events::emit(thread, Event::Initializing { class, cause });
        class.declared_method(CLINIT, b"()V").map_or(Ok(()), |initializer| thread.call(initializer, &[]).map(drop))
    });
    let Err(thrown) = result else {
        waiting::finish(class, InitState::Initialized);
        return Ok(());
    };
    let is_error = thread.is_throwing(&errors::ERROR);
    let exception = thread.catch(thrown);
    failure::record(thread, class, exception);
    waiting::finish(class, InitState::Failed);
    Err(match is_error {
        true => thread.throw_object(exception.get(thread)),
        false => thread.throw_with_cause(&errors::EXCEPTION_IN_INITIALIZER_ERROR, None, exception),
    })
}

/// Step 7.
fn initialize_supertypes(thread: &mut Thread, class: &'static Class) -> JResult<()> {
    let Some(superclass) = class.superclass.filter(|_| !class.is_interface()) else { return Ok(()) };
    let cause = InitCause::SupertypeOf(class);
    initialize(thread, superclass, cause)?;
    initialize_interfaces(thread, class, cause, &mut Vec::new())
}

/// The superinterfaces that declare default methods, each after its own. `seen` keeps diamonds from being walked twice.
fn initialize_interfaces(
    thread: &mut Thread,
    class: &Class,
    cause: InitCause,
    seen: &mut Vec<&'static Class>,
) -> JResult<()> {
    for &interface in class.interfaces.iter().filter(|it| it.traits.contains(ClassTraits::HAS_DEFAULT_METHODS)) {
        if !interface.interfaces.is_empty() && !seen.contains(&interface) {
            seen.push(interface);
            thread.check_native_stack()?;
            initialize_interfaces(thread, interface, cause, seen)?;
        }
        if !interface.is_initialized() && interface.methods.iter().any(|it| !it.is_abstract() && !it.is_static()) {
            initialize(thread, interface, cause)?;
        }
    }
    Ok(())
}
