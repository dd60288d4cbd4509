//! Resolves what each instruction refers to (JVMS 5.4.3), without running a bootstrap method.

use rjvm_classfile::{
    AccessFlags, BootstrapMethod, Bytecode, Constant, CpIndex, FieldType, InvokeKind, MethodDescriptor, ReferenceKind,
    instructions,
};
use rjvm_linker::{FieldUse, Invocation, access, resolve};
use rjvm_runtime::{Class, Frame, JResult, Metadata, Method, Obj, Thread, Thrown, errors, text};
use rustc_hash::{FxHashMap, FxHashSet};

/// What the code resolved so far makes use of.
#[derive(Default)]
pub struct Uses {
    pub classes: FxHashSet<&'static Class>,
    pub instantiated: FxHashSet<&'static Class>,
    /// The first virtual or interface call of each method, by its id.
    calls: FxHashMap<u32, Frame>,
}

struct Resolver<'u> {
    uses: &'u mut Uses,
    class: &'static Class,
    bootstraps: Vec<BootstrapMethod<'static>>,
    /// The dynamic constants that have been entered, which may refer to each other.
    entered: FxHashSet<CpIndex>,
}

impl Uses {
    pub fn call_of(&self, method: &Method) -> Option<Frame> {
        self.calls.get(&method.id()).copied()
    }

    /// Tells `fail` each error, and where it would be thrown.
    pub fn resolve_all(&mut self, thread: &mut Thread, class: &'static Class, fail: &mut dyn FnMut(Obj, Frame)) {
        let bootstraps = class.attributes().bootstrap_methods().collect();
        let mut resolver = Resolver { uses: self, class, bootstraps, entered: FxHashSet::default() };
        for (method, code) in class.methods.iter().filter_map(|method| Some((method, method.bytecode()?))) {
            let catches =
                code.exception_table().filter_map(|it| Some((it.handler, Bytecode::CheckCast(it.catch_type?))));
            for (bci, bytecode) in instructions(code.bytecode).chain(catches) {
                let place = Frame { method, bci: bci as u16 };
                thread.scoped(|thread| {
                    if let Err(thrown) = resolver.instruction(thread, place, bytecode) {
                        fail(thread.catch(thrown).get(thread), place);
                    }
                });
            }
        }
    }
}

impl Resolver<'_> {
    fn instruction(&mut self, thread: &mut Thread, place: Frame, bytecode: Bytecode) -> JResult<()> {
        use Bytecode::*;
        match bytecode {
            GetStatic(index) | PutStatic(index) | GetField(index) | PutField(index) => {
                let is_static = matches!(bytecode, GetStatic(_) | PutStatic(_));
                let is_write = matches!(bytecode, PutStatic(_) | PutField(_));
                let field = resolve::field(thread, place.method, index, FieldUse { is_static, is_write });
                let field = field.map_err(|thrown| self.name_missing_field(thread, index).unwrap_or(thrown))?;
                self.uses.classes.insert(field.class());
            }
            Invoke(kind, index) => {
                let invocation = resolve::method(thread, self.class, index, kind)?;
                let owner = self.class.pool.member_ref(index).and_then(|it| resolve::peek_class(self.class, it.class));
                self.uses.classes.extend(owner);
                match invocation {
                    Invocation::Virtual(method) | Invocation::Interface { method, .. } => {
                        self.uses.calls.entry(method.id()).or_insert(place);
                    }
                    Invocation::Direct(method) if method.is_constructor() => {
                        _ = self.uses.instantiated.insert(method.class())
                    }
                    _ => {}
                }
            }
            New(index) => {
                let class = resolve::class(thread, self.class, index)?;
                if class.flags.intersects(AccessFlags::ABSTRACT | AccessFlags::INTERFACE) {
                    return Err(thread.throw(&errors::INSTANTIATION_ERROR, class));
                }
            }
            NewReferenceArray(index) | NewMultiArray(index, _) | CheckCast(index) | InstanceOf(index) => {
                self.constant(thread, place, index)?;
            }
            Ldc(index) | Ldc2(index) | InvokeDynamic(index) => self.constant(thread, place, index)?,
            _ => {}
        }
        Ok(())
    }

    /// JDK 17's message has the field's name alone.
    fn name_missing_field(&self, thread: &mut Thread, index: CpIndex) -> Option<Thrown> {
        let field = self.class.pool.member_ref(index).filter(|_| thread.is_throwing(&errors::NO_SUCH_FIELD_ERROR))?;
        let (field_type, class) = (FieldType::new(field.descriptor), resolve::peek_class(self.class, field.class)?);
        Some(thread.throw(&errors::NO_SUCH_FIELD_ERROR, format_args!("'{field_type} {class}.{}'", text(field.name))))
    }

    fn constant(&mut self, thread: &mut Thread, place: Frame, index: CpIndex) -> JResult<()> {
        match self.class.pool.get(index) {
            Some(Constant::Class(_)) => _ = self.uses.classes.insert(resolve::class(thread, self.class, index)?),
            Some(Constant::MethodType(descriptor)) => self.types(thread, descriptor)?,
            Some(Constant::MethodHandle(kind, member)) => {
                self.instruction(thread, place, behavior(kind, member))?;
                self.class.pool.member_ref(member).map_or(Ok(()), |member| self.types(thread, member.descriptor))?;
            }
            Some(Constant::Dynamic(_)) if !self.entered.insert(index) => {}
            Some(Constant::Dynamic(site) | Constant::InvokeDynamic(site)) => {
                thread.check_native_stack()?;
                self.types(thread, site.descriptor)?;
                if let Some(BootstrapMethod { method, arguments }) =
                    self.bootstraps.get(usize::from(site.bootstrap)).cloned()
                {
                    [method].into_iter().chain(arguments).try_for_each(|index| self.constant(thread, place, index))?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// The classes in a field or method descriptor (JVMS 5.4.3.5).
    fn types(&mut self, thread: &mut Thread, descriptor: &[u8]) -> JResult<()> {
        let method = descriptor.starts_with(b"(").then(|| MethodDescriptor::new(descriptor));
        let last = method.map_or(FieldType::new(descriptor), MethodDescriptor::result);
        for field_type in method.into_iter().flat_map(MethodDescriptor::params).chain([last]) {
            let class = rjvm_loader::load_type(thread, self.class.loader(), field_type)?;
            access::check_class(thread, self.class, class)?;
            self.uses.classes.insert(class);
        }
        Ok(())
    }
}

/// The instruction that a method handle stands for (JVMS table 5.4.3.5-A).
fn behavior(kind: ReferenceKind, member: CpIndex) -> Bytecode {
    match kind {
        ReferenceKind::GetField => Bytecode::GetField(member),
        ReferenceKind::GetStatic => Bytecode::GetStatic(member),
        ReferenceKind::PutField => Bytecode::PutField(member),
        ReferenceKind::PutStatic => Bytecode::PutStatic(member),
        ReferenceKind::InvokeVirtual => Bytecode::Invoke(InvokeKind::Virtual, member),
        ReferenceKind::InvokeStatic => Bytecode::Invoke(InvokeKind::Static, member),
        ReferenceKind::InvokeSpecial | ReferenceKind::NewInvokeSpecial => Bytecode::Invoke(InvokeKind::Special, member),
        ReferenceKind::InvokeInterface => Bytecode::Invoke(InvokeKind::Interface, member),
    }
}
