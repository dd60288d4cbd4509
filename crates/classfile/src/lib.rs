//! Class files (JVMS chapter 4) as checked, borrowed views.
//!
//! [`ClassFile::parse`] checks the format once. Every other type is a cheap view that can be rebuilt from the bytes,
//! the constant pool's offsets and one more offset. Names are modified UTF-8. No view panics on damaged bytes.
#![forbid(unsafe_code)]

mod annotations;
mod attributes;
mod bytecode;
mod check;
mod class;
mod code;
pub mod descriptor;
mod error;
mod flags;
mod member;
pub mod mutf8;
pub mod names;
mod pool;
mod reader;
pub mod writer;

pub use annotations::AnnotationTypes;
pub use attributes::{
    Attribute, Attributes, BootstrapMethod, EnclosingMethod, InnerClass, MethodParameter, RecordComponent,
};
pub use bytecode::{
    ArithmeticOp, Bytecode, BytecodeError, Comparison, Condition, Effect, Instructions, InvokeKind, Kind, Local,
    Shuffle, Switch, decode, instructions, mnemonic,
};
pub use class::{ClassFile, ParseOptions, Version};
pub use code::{Code, ExceptionHandler, LineNumber, LocalVariable};
pub use descriptor::{BasicType, FieldType, MethodDescriptor};
pub use error::{ClassError, JavaError};
pub use flags::AccessFlags;
pub use member::Member;
pub use pool::{Constant, ConstantPool, CpIndex, DynamicRef, MemberKind, MemberRef, ReferenceKind};
pub use reader::{Entry, Reader, Table};
