//! Loading (JVMS 5.3): finds the bytes of classes and turns them into classes of a loader.
#![allow(unused_variables)]

pub mod source;

use rjvm_classfile::FieldType;
use rjvm_runtime::{Class, Handle, JResult, Loader, Thread};

type Loaded = JResult<&'static Class>;
#[derive(Clone, Copy, Default)]
pub struct HiddenOptions<'a> {
    pub name: Option<&'a [u8]>,
    pub is_nestmate: bool,
    pub is_strong: bool,
    pub is_trusted: bool,
    pub class_data: Option<Handle>,
    pub protection_domain: Option<Handle>,
}
pub fn load_boot_class(t: &mut Thread, name: &[u8]) -> Loaded {
    todo!()
}
pub fn find_boot_class(t: &mut Thread, name: &[u8]) -> JResult<Option<&'static Class>> {
    todo!()
}
pub fn load_class(t: &mut Thread, loader: &'static Loader, name: &[u8]) -> Loaded {
    todo!()
}
pub fn load_referenced_class(t: &mut Thread, loader: &'static Loader, name: &[u8]) -> Loaded {
    todo!()
}
pub fn load_type(t: &mut Thread, loader: &'static Loader, field_type: FieldType) -> Loaded {
    todo!()
}
pub fn find_loaded(loader: &'static Loader, name: &[u8]) -> Option<&'static Class> {
    todo!()
}
pub fn define_class(
    t: &mut Thread,
    loader: &'static Loader,
    name: Option<&[u8]>,
    bytes: &[u8],
    domain: Option<Handle>,
    source: &str,
) -> Loaded {
    todo!()
}
pub fn define_hidden_class(t: &mut Thread, lookup: &'static Class, bytes: &[u8], options: HiddenOptions) -> Loaded {
    todo!()
}
pub mod constraints {
    use super::*;
    pub fn require_same(t: &Thread, name: &[u8], a: &'static Loader, b: &'static Loader) -> bool {
        todo!()
    }
    pub fn check_descriptor<'d>(
        t: &Thread,
        descriptor: &'d [u8],
        a: &'static Loader,
        b: &'static Loader,
    ) -> Option<&'d [u8]> {
        todo!()
    }
}
pub mod access {
    use super::*;
    pub fn check_class(t: &Thread, from: &'static Class, target: &'static Class) -> Result<(), String> {
        todo!()
    }
    pub fn nest_host(t: &mut Thread, class: &'static Class) -> Loaded {
        todo!()
    }
    pub fn describe_origin(t: &Thread, a: &'static Class, b: &'static Class) -> String {
        todo!()
    }
}
