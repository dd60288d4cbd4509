//! Writes and defines the hidden classes behind lambdas and record methods.

use rjvm_classfile::writer::{ClassWriter, CodeWriter, PoolWriter};
use rjvm_classfile::{
    AccessFlags, BasicType, Bytecode, InvokeKind, Local, MemberKind, MethodDescriptor, Shuffle, names,
};
use rjvm_loader::HiddenOptions;
use rjvm_runtime::events::InitCause;
use rjvm_runtime::{Class, JResult, Thread, errors, jdk};

/// The most that generated code puts on the operand stack besides a call's arguments.
const SPARE_STACK: usize = 16;

pub(super) struct Spinner {
    pub class: ClassWriter,
}

/// The code of one method.
pub(super) struct Body<'a> {
    pub pool: &'a mut PoolWriter,
    pub code: CodeWriter,
}

impl Spinner {
    pub fn new(version: u16, name: &[u8]) -> Self {
        let flags = AccessFlags::FINAL | AccessFlags::SUPER | AccessFlags::SYNTHETIC;
        Self { class: ClassWriter::new(version, flags, name, names::OBJECT) }
    }

    /// `operands` is the number of values that the code passes to any one call, at most.
    pub fn method(
        &mut self,
        flags: AccessFlags,
        name: &[u8],
        descriptor: &[u8],
        operands: usize,
        write: impl FnOnce(&mut Body),
    ) {
        let locals = MethodDescriptor::new(descriptor).param_slots() + 1;
        let code = CodeWriter::new((2 * operands + SPARE_STACK) as u16, locals as u16);
        let mut body = Body { pool: &mut self.class.pool, code };
        write(&mut body);
        let code = body.code;
        self.class.method(flags, name, descriptor, Some(code), &[]);
    }

    /// Defines and initializes the class, as a nestmate of `host` that lives as long as `host`'s loader.
    pub fn define(self, thread: &mut Thread, host: &'static Class) -> JResult<&'static Class> {
        let bytes = self.class.finish().map_err(|error| thread.throw(&errors::BOOTSTRAP_METHOD_ERROR, error))?;
        let mirror = host.mirror(thread)?;
        let protection_domain = jdk::class::PROTECTION_DOMAIN.handle(thread, mirror);
        let options = HiddenOptions {
            is_nestmate: true,
            is_strong: true,
            is_trusted: true,
            protection_domain,
            ..Default::default()
        };
        let class = rjvm_loader::define_hidden_class(thread, host, &bytes, options)?;
        crate::initialize(thread, class, InitCause::MethodHandle).map(|()| class)
    }
}

impl Body<'_> {
    pub fn emit(&mut self, bytecode: Bytecode) -> &mut Self {
        self.code.emit(bytecode);
        self
    }

    pub fn dup(&mut self) -> &mut Self {
        self.emit(Bytecode::Shuffle(Shuffle::Dup))
    }

    pub fn load(&mut self, basic_type: BasicType, local: usize) -> &mut Self {
        self.emit(Bytecode::Load(basic_type.kind().expect("no variable is void"), Local(local as u16)))
    }

    pub fn text(&mut self, text: &[u8]) -> &mut Self {
        let index = self.pool.string(text);
        self.emit(Bytecode::Ldc(index))
    }

    /// An instruction that names a class.
    pub fn typed(&mut self, make: fn(rjvm_classfile::CpIndex) -> Bytecode, class: impl AsRef<[u8]>) -> &mut Self {
        let index = self.pool.class(class);
        self.emit(make(index))
    }

    /// Calls a method of a class, not of an interface.
    pub fn call(
        &mut self,
        kind: InvokeKind,
        class: impl AsRef<[u8]>,
        name: impl AsRef<[u8]>,
        descriptor: impl AsRef<[u8]>,
    ) -> &mut Self {
        let index = self.pool.member_ref(MemberKind::Method, class, name, descriptor);
        self.emit(Bytecode::Invoke(kind, index))
    }
}
