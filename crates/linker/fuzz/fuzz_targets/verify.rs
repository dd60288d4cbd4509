//! Verifies whatever parses. From `crates/linker`, with some class files in `SEEDS`:
//! `cargo fuzz run --sanitizer none verify SEEDS`.
#![no_main]

use rjvm_classfile::{ClassFile, MemberRef, ParseOptions};
use rjvm_linker::verify::{Failure, Hierarchy, verify};

/// Makes up a class for every name: `Object` is 0, and each other class extends the one of half its number.
struct Invented {
    names: Vec<Vec<u8>>,
}

impl Hierarchy for Invented {
    type Class = usize;
    type Error = ();

    fn current(&self) -> usize {
        3
    }

    fn current_is_hidden(&self) -> bool {
        false
    }

    fn load(&mut self, name: &[u8]) -> Result<usize, ()> {
        Ok(self.names.iter().position(|known| known == name).unwrap_or_else(|| {
            self.names.push(name.into());
            self.names.len() - 1
        }))
    }

    fn name(&self, class: usize) -> &[u8] {
        &self.names[class]
    }

    fn is_interface(&self, class: usize) -> bool {
        class > 1 && class != self.current()
    }

    fn superclass(&self, class: usize) -> Option<usize> {
        (class > 0).then_some(class / 2)
    }

    fn declares_protected(&self, _: usize, member: &MemberRef<'_>) -> Option<bool> {
        Some(member.name.len() % 2 == 1)
    }

    fn is_in_current_package(&self, class: usize) -> bool {
        class != 0
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let options = ParseOptions { max_major: 69, preview_enabled: true, trusted: false };
    let Ok(class) = ClassFile::parse(bytes, &options) else { return };
    let names = [b"java/lang/Object", class.super_name().unwrap_or_default(), b"java/lang/Throwable", class.name];
    if let Err(Failure::Rejected(error)) = verify(class.pool(), &mut Invented { names: names.map(Vec::from).into() }) {
        assert!(!error.method.is_empty(), "{error}");
    }
});
