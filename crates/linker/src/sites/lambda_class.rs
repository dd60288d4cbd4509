//! A lambda's class, with the name, fields and methods that the library would give it.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use rjvm_classfile::names::{INIT, OBJECT};
use rjvm_classfile::{AccessFlags, BasicType, Bytecode, CpIndex, InvokeKind, MemberKind, MemberRef, ReferenceKind};
use rjvm_runtime::{Class, JResult, Method, Thread, Traits, settings};

use super::spinner::{Body, Spinner};
use crate::CallSite;
use crate::resolve::Signature;

/// The first in which nestmates call each other's private methods.
const VERSION: u16 = 55;
const FACTORY: &[u8] = b"get$Lambda";

/// A well-typed call site of `LambdaMetafactory`.
pub(super) struct Lambda {
    pub host: &'static Class,
    /// Of the interface's method.
    pub name: &'static [u8],
    /// From the captured values to the interface.
    pub factory: Signature,
    pub interfaces: Vec<&'static Class>,
    /// The interface's method, then its bridges.
    pub methods: Vec<Signature>,
    /// The types that these enforce at run time.
    pub instantiated: Signature,
    pub implementation: Implementation,
    pub is_serializable: bool,
}

pub(super) struct Implementation {
    pub kind: ReferenceKind,
    /// How the lambda's class calls it.
    pub invoke: InvokeKind,
    pub reference: MemberRef<'static>,
    /// The class that the reference names.
    pub class: &'static Class,
    pub method: &'static Method,
    /// The method handle's type: a receiver is the first parameter, and a constructor has a result.
    pub signature: Signature,
}

impl Implementation {
    pub fn has_receiver(&self) -> bool {
        !matches!(self.kind, ReferenceKind::InvokeStatic | ReferenceKind::NewInvokeSpecial)
    }
}

/// A captured value's type and field.
type Capture = (BasicType, CpIndex);

/// Each type's first local variable.
fn locals<'a>(types: &'a [&'static Class], first: usize) -> impl Iterator<Item = (&'static Class, usize)> + 'a {
    types.iter().scan(first, |next, &class| Some((class, std::mem::replace(next, *next + class.basic_type.slots()))))
}

impl Lambda {
    pub fn define(&self, thread: &mut Thread) -> JResult<CallSite> {
        let class = self.write().define(thread, self.host)?;
        Ok(match class.declared_method(FACTORY, self.factory.descriptor).filter(|method| method.is_static()) {
            Some(factory) => {
                factory.add(Traits::INTERNAL);
                CallSite::Static(factory)
            }
            None => {
                let instance = thread.new_instance(class)?;
                CallSite::Constant(self.host.owner().anchor(instance.get(thread)))
            }
        })
    }

    fn class_name(&self) -> Vec<u8> {
        static COUNT: AtomicU32 = AtomicU32::new(1);
        let number =
            if settings().java_version < 21 { format!("${}", COUNT.fetch_add(1, Relaxed)) } else { String::new() };
        [self.host.name(), b"$$Lambda", number.as_bytes()].concat()
    }

    fn write(&self) -> Spinner {
        let name = self.class_name();
        let mut spinner = Spinner::new(VERSION, &name);
        self.interfaces.iter().for_each(|interface| spinner.class.interface(interface.name()));
        let mut captures = Vec::new();
        for (index, captured) in self.factory.params.iter().enumerate() {
            let (field, descriptor) = (format!("arg${}", index + 1), captured.descriptor());
            spinner.class.field(AccessFlags::PRIVATE | AccessFlags::FINAL, &field, &descriptor, &[]);
            captures.push((
                captured.basic_type,
                spinner.class.pool.member_ref(MemberKind::Field, &name, field, descriptor),
            ));
        }
        self.write_construction(&mut spinner, &name, &captures);

        let operands = self.implementation.signature.params.len();
        for (index, method) in self.methods.iter().enumerate() {
            let flags = if index == 0 { AccessFlags::PUBLIC } else { AccessFlags::PUBLIC | AccessFlags::BRIDGE };
            spinner.method(flags, self.name, method.descriptor, operands, |body| self.forward(body, method, &captures));
        }
        if self.is_serializable {
            let flags = AccessFlags::PRIVATE | AccessFlags::FINAL;
            spinner.method(flags, b"writeReplace", b"()Ljava/lang/Object;", 0, |body| self.describe(body, &captures));
        }
        spinner
    }

    /// The constructor and, if anything is captured, the factory that the call site runs.
    fn write_construction(&self, spinner: &mut Spinner, name: &[u8], captures: &[Capture]) {
        let Signature { descriptor, params, result } = &self.factory;
        let constructor = [&descriptor[..descriptor.len() - result.descriptor().len()], b"V"].concat();
        spinner.method(AccessFlags::PRIVATE, INIT, &constructor, 0, |body| {
            body.load(BasicType::Reference, 0).call(InvokeKind::Special, OBJECT, INIT, "()V");
            for ((_, local), &(basic_type, field)) in locals(params, 1).zip(captures) {
                body.load(BasicType::Reference, 0).load(basic_type, local).emit(Bytecode::PutField(field));
            }
            body.emit(Bytecode::Return(None));
        });
        if !captures.is_empty() {
            spinner.method(AccessFlags::PRIVATE | AccessFlags::STATIC, FACTORY, descriptor, captures.len(), |body| {
                body.typed(Bytecode::New, name).dup();
                for (class, local) in locals(params, 0) {
                    body.load(class.basic_type, local);
                }
                body.call(InvokeKind::Special, name, INIT, &constructor)
                    .emit(Bytecode::Return(result.basic_type.kind()));
            });
        }
    }

    fn forward(&self, body: &mut Body, method: &Signature, captures: &[Capture]) {
        let Implementation { kind, invoke, reference, class, signature, .. } = &self.implementation;
        if *kind == ReferenceKind::NewInvokeSpecial {
            body.typed(Bytecode::New, class.name()).dup();
        }
        for &(_, field) in captures {
            body.load(BasicType::Reference, 0).emit(Bytecode::GetField(field));
        }
        let types = self.instantiated.params.iter().zip(&signature.params[captures.len()..]);
        for ((erased, local), (exact, wanted)) in locals(&method.params, 1).zip(types) {
            body.load(erased.basic_type, local).convert(erased, exact).convert(exact, wanted);
        }
        let target = body.pool.member_ref(reference.kind, class.name(), reference.name, reference.descriptor);
        body.code.invoke(*invoke, target, reference.descriptor);
        if method.result.basic_type != BasicType::Void {
            body.convert(signature.result, method.result);
        }
        body.emit(Bytecode::Return(method.result.basic_type.kind()));
    }

    /// The code of `writeReplace`.
    fn describe(&self, body: &mut Body, captures: &[Capture]) {
        const FORM: &str = "java/lang/invoke/SerializedLambda";
        const CONSTRUCTOR: &str = "(Ljava/lang/Class;Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;I\
            Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;[Ljava/lang/Object;)V";
        let Implementation { kind, method, .. } = self.implementation;
        // As `MethodHandleInfo` has it: by the class that declares the method.
        let kind = match kind {
            ReferenceKind::InvokeVirtual if method.class().is_interface() => ReferenceKind::InvokeInterface,
            ReferenceKind::InvokeInterface if !method.class().is_interface() => ReferenceKind::InvokeVirtual,
            kind => kind,
        };
        body.typed(Bytecode::New, FORM).dup().typed(Bytecode::Ldc, self.host.name());
        body.text(self.factory.result.name()).text(self.name).text(self.methods[0].descriptor);
        body.emit(Bytecode::IntConst(kind as i32));
        body.text(method.class().name()).text(method.name()).text(method.descriptor());
        body.text(self.instantiated.descriptor);
        body.emit(Bytecode::IntConst(captures.len() as i32)).typed(Bytecode::NewReferenceArray, OBJECT);
        for (index, &(basic_type, field)) in captures.iter().enumerate() {
            body.dup().emit(Bytecode::IntConst(index as i32)).load(BasicType::Reference, 0);
            body.emit(Bytecode::GetField(field)).boxed(basic_type).emit(Bytecode::ArrayStore(BasicType::Reference));
        }
        body.call(InvokeKind::Special, FORM, INIT, CONSTRUCTOR).emit(Bytecode::Return(BasicType::Reference.kind()));
    }
}
