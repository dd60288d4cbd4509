//! Linking and initialization (JVMS 5.4, 5.5).
#![allow(unused_variables)]
pub mod verify;
pub use resolve::{CallSite, FieldUse, Invocation, Loadable};
use rjvm_runtime::{events::InitCause, *};
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Verification {
    None,
    #[default]
    Untrusted,
    All,
}
pub fn set_verification(verification: Verification) {}
pub fn link(t: &mut Thread, class: &'static Class) -> JResult<()> {
    todo!()
}
pub fn initialize(t: &mut Thread, class: &'static Class, cause: InitCause) -> JResult<()> {
    todo!()
}
pub fn select_method(t: &mut Thread, receiver: &'static Class, resolved: &'static Method) -> JResult<&'static Method> {
    todo!()
}
pub fn peek_selected(receiver: &'static Class, resolved: &'static Method) -> Option<&'static Method> {
    todo!()
}
pub struct Concat(pub u32);
impl Metadata for Concat {}
impl Concat {
    pub fn run(&self, t: &mut Thread, arguments: Arguments) -> JResult<Handle> {
        todo!()
    }
}
pub mod lookup {
    use rjvm_runtime::*;
    /// JVMS 5.4.3.2.
    pub fn field(class: &'static Class, name: &[u8], descriptor: &[u8]) -> Option<&'static Field> {
        todo!()
    }
    /// JVMS 5.4.3.3 and 5.4.3.4.
    pub fn method(class: &'static Class, name: &[u8], descriptor: &[u8]) -> Option<&'static Method> {
        todo!()
    }
}
pub mod resolve {
    use rjvm_classfile::{CpIndex, InvokeKind};
    use rjvm_runtime::*;
    #[derive(Clone, Copy)]
    pub struct FieldUse {
        pub is_static: bool,
        pub is_write: bool,
    }
    #[derive(Clone, Copy)]
    pub enum Loadable {
        Primitive(u64),
        Null,
        Reference(&'static RootCell),
    }
    #[derive(Clone, Copy)]
    pub enum Invocation {
        Static(&'static Method),
        Direct(&'static Method),
        Virtual(&'static Method),
        Interface { method: &'static Method, interface: &'static Class },
        SpecialInInterface { method: &'static Method, interface: &'static Class },
        Handle { invoker: &'static Method, appendix: &'static RootCell },
        InvokeBasic,
        LinkToDirect,
        LinkToSelected,
    }
    #[derive(Clone, Copy)]
    pub enum CallSite {
        Handle { invoker: &'static Method, appendix: &'static RootCell },
        Static(&'static Method),
        Constant(&'static RootCell),
        Concat(&'static crate::Concat),
    }
    pub fn class(t: &mut Thread, from: &'static Class, index: CpIndex) -> JResult<&'static Class> {
        todo!()
    }
    pub fn field(t: &mut Thread, from: &'static Method, index: CpIndex, usage: FieldUse) -> JResult<&'static Field> {
        todo!()
    }
    pub fn method(t: &mut Thread, from: &'static Class, index: CpIndex, kind: InvokeKind) -> JResult<Invocation> {
        todo!()
    }
    pub fn constant(t: &mut Thread, from: &'static Class, index: CpIndex) -> JResult<Loadable> {
        todo!()
    }
    pub fn call_site(t: &mut Thread, from: &'static Method, bci: u16, index: CpIndex) -> JResult<CallSite> {
        todo!()
    }
    pub fn peek_class(from: &'static Class, index: CpIndex) -> Option<&'static Class> {
        todo!()
    }
    pub fn peek_field(from: &'static Method, index: CpIndex, usage: FieldUse) -> Option<&'static Field> {
        todo!()
    }
    pub fn peek_method(from: &'static Class, index: CpIndex, kind: InvokeKind) -> Option<Invocation> {
        todo!()
    }
    pub fn peek_constant(from: &'static Class, index: CpIndex) -> Option<Loadable> {
        todo!()
    }
    pub fn peek_call_site(from: &'static Method, bci: u16, index: CpIndex) -> Option<CallSite> {
        todo!()
    }
}
