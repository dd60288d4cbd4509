//! Linking a class: verification (JVMS 5.4.1) and preparation (JVMS 5.4.2).

use std::sync::OnceLock;

use parking_lot::Mutex;
use rjvm_classfile::{AccessFlags, Constant, CpIndex, MemberKind, MemberRef};
use rjvm_runtime::events::{self, Event, Phase};
use rjvm_runtime::{Class, ClassTraits, Field, InitState, JResult, KnownClass, Thread, Thrown, Traits, Value, strings};
use smallvec::SmallVec;

use crate::constraints::impose_for_selection;
use crate::lookup::is_virtual;
use crate::outcome::Outcome;
use crate::select::{is_open, peek_selected};
use crate::verify;
use crate::verify::{Failure, Hierarchy};

/// Which classes are verified.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Verification {
    None,
    /// All but those of the JDK's image, and those that the JDK or the VM generates for itself.
    #[default]
    Untrusted,
    All,
}

static VERIFICATION: OnceLock<Verification> = OnceLock::new();

/// Comes before any class is linked. Only the first call counts.
pub fn set_verification(verification: Verification) {
    VERIFICATION.get_or_init(|| verification);
}

/// Links the class and its supertypes, unless they are linked. Racing threads may each do the work; one commits it.
pub fn link(thread: &mut Thread, class: &'static Class) -> JResult<()> {
    if class.init_state() >= InitState::Linked {
        return Ok(());
    }
    thread.check_native_stack()?;
    thread.scoped(|thread| {
        class.keep_alive(thread);
        class.superclass.iter().chain(class.interfaces).try_for_each(|parent| link(thread, parent))?;
        if needs_verification(class) {
            // SAFETY: no constant-pool entry has the index 0, so its word is free for this.
            let outcome = unsafe { Outcome::<Class>::new(class.resolved(CpIndex(0))) };
            outcome.settle(thread, class, |thread| {
                events::span(thread, Phase::Verify, class.name(), class.loader(), |thread| verify_class(thread, class))
            })?;
        }
        if events::span(thread, Phase::Prepare, class.name(), class.loader(), |thread| prepare(thread, class))? {
            events::emit(thread, Event::Linked { class });
        }
        Ok(())
    })
}

fn needs_verification(class: &'static Class) -> bool {
    let is_wanted = match VERIFICATION.get().copied().unwrap_or_default() {
        Verification::None => false,
        Verification::Untrusted => {
            !class.traits.contains(ClassTraits::TRUSTED)
                && !class.traits.contains(ClassTraits::BOOT | ClassTraits::HIDDEN)
        }
        Verification::All => true,
    };
    is_wanted && !rjvm_loader::access::is_reflection_accessor(class)
}

fn verify_class(thread: &mut Thread, class: &'static Class) -> JResult<&'static Class> {
    match verify::verify(class.pool, &mut LoadedClasses { thread, class }) {
        Ok(()) => Ok(class),
        Err(Failure::Load(thrown)) => Err(thrown),
        Err(Failure::Rejected(error)) => Err(thread.throw(&KnownClass::new(error.java_class_name()), error)),
    }
}

/// Gives false if another attempt linked the class first.
fn prepare(thread: &mut Thread, class: &'static Class) -> JResult<bool> {
    if !class.traits.contains(ClassTraits::CACHED) {
        prepare_methods(thread, class)?;
    }
    let statics = || class.fields().iter().filter(|field| field.is_static());
    let mirror = statics().next().map(|_| class.mirror(thread)).transpose()?;
    let mut constants = SmallVec::<[_; 16]>::new();
    for field in statics() {
        constants.extend(constant_value(thread, field)?.map(|value| (field, value)));
    }

    // A late racer must not store a constant over what `<clinit>` has stored since.
    static COMMITTING: Mutex<()> = Mutex::new(());
    let _committing = COMMITTING.lock();
    if class.init_state() != InitState::Loaded {
        return Ok(false);
    }
    if let Some(mirror) = mirror {
        for (field, value) in constants {
            value.store(thread, mirror.get(thread), field.offset(), field.basic_type);
        }
    }
    class.set_init_state(InitState::Linked);
    Ok(true)
}

/// Marks the methods that the class overrides, and imposes their loader constraints.
pub fn prepare_methods(thread: &mut Thread, class: &'static Class) -> JResult<()> {
    if class.is_interface() {
        // Which classes select these is not tracked.
        class.methods.iter().filter(|method| is_virtual(method)).for_each(|method| method.add(Traits::OVERRIDDEN));
        return Ok(());
    }
    override_inherited_methods(thread, class)?;
    constrain_interface_methods(thread, class)
}

/// JVMS 4.7.2.
fn constant_value(thread: &mut Thread, field: &Field) -> JResult<Option<Value>> {
    Ok(Some(match field.attributes().constant_value().and_then(|index| field.class().pool.get(index)) {
        Some(Constant::Integer(value)) if field.descriptor() == b"Z" => Value::Int(value & 1),
        Some(Constant::Integer(value)) => value.into(),
        Some(Constant::Long(value)) => value.into(),
        Some(Constant::Float(value)) => value.into(),
        Some(Constant::Double(value)) => value.into(),
        Some(Constant::String(text)) => strings::intern_mutf8(thread, text)?.into(),
        _ => return Ok(None),
    }))
}

fn override_inherited_methods(thread: &mut Thread, class: &'static Class) -> JResult<()> {
    for method in class.methods.iter().filter(|method| is_virtual(method) && !method.is_constructor()) {
        let namesakes = class.superclasses().skip(1).filter_map(|parent| parent.namesake_of(method));
        for inherited in namesakes.filter(|inherited| is_virtual(inherited)) {
            if is_open(inherited) || class.is_same_package(inherited.class()) {
                inherited.add(Traits::OVERRIDDEN);
                impose_for_selection(thread, class, method, inherited)?;
            }
        }
    }
    Ok(())
}

fn constrain_interface_methods(thread: &mut Thread, class: &'static Class) -> JResult<()> {
    if class.traits.contains(ClassTraits::BOOT) {
        return Ok(());
    }
    for inherited in class.all_interfaces.iter().flat_map(|it| it.methods).filter(|method| is_virtual(method)) {
        if let Some(selected) = peek_selected(class, inherited) {
            impose_for_selection(thread, class, selected, inherited)?;
        }
    }
    Ok(())
}

/// The VM's classes, as the verifier of `class` sees them.
struct LoadedClasses<'t> {
    thread: &'t mut Thread,
    class: &'static Class,
}

impl Hierarchy for LoadedClasses<'_> {
    type Class = &'static Class;
    type Error = Thrown;

    fn current(&self) -> Self::Class {
        self.class
    }

    fn current_is_hidden(&self) -> bool {
        self.class.is_hidden()
    }

    fn load(&mut self, name: &[u8]) -> JResult<Self::Class> {
        rjvm_loader::load_referenced_class(self.thread, self.class.loader(), name)
    }

    fn name(&self, class: Self::Class) -> &[u8] {
        class.name()
    }

    fn is_interface(&self, class: Self::Class) -> bool {
        class.is_interface()
    }

    fn superclass(&self, class: Self::Class) -> Option<Self::Class> {
        class.superclass
    }

    fn declares_protected(&self, class: Self::Class, member: &MemberRef<'_>) -> Option<bool> {
        let flags = match member.kind {
            MemberKind::Field => class.declared_field(member.name, member.descriptor)?.flags,
            _ => class.declared_method(member.name, member.descriptor)?.flags,
        };
        Some(flags.contains(AccessFlags::PROTECTED))
    }

    fn is_in_current_package(&self, class: Self::Class) -> bool {
        self.class.is_same_package(class)
    }
}
