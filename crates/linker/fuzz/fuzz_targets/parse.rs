//! Parses any bytes and reads them through every view. From `crates/linker`, with some class files in `SEEDS`:
//! `cargo fuzz run --sanitizer none parse SEEDS`.
#![no_main]

use std::hint::black_box;

use rjvm_classfile::{Attributes, ClassFile, CpIndex, Local, MethodDescriptor, ParseOptions, instructions};

fn read_attributes(attributes: Attributes<'_>) {
    black_box((attributes.constant_value(), attributes.signature(), attributes.enclosing_method()));
    black_box((attributes.inner_classes().count(), attributes.bootstrap_methods().count()));
    black_box((attributes.annotation_types().count(), attributes.method_parameters().map(Iterator::count)));
    black_box((attributes.exceptions().count(), attributes.record_components().map(Iterator::count)));
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let parse = |trusted| ClassFile::parse(bytes, &ParseOptions { max_major: 69, preview_enabled: true, trusted });
    let checked = parse(false).map_err(|error| error.to_string());
    let Ok(class) = parse(true) else { return assert!(checked.is_err()) };
    let pool = class.pool();
    for (index, &offset) in class.pool_offsets.iter().enumerate() {
        assert!(pool.get(CpIndex(index as u16)).is_some() || offset == 0 || checked.is_err());
    }
    read_attributes(class.attributes());
    for member in class.fields.iter().chain(&class.methods) {
        read_attributes(member.attributes(pool));
        black_box(MethodDescriptor::new(member.descriptor).source_signature(None, member.name));
        if let Some(code) = member.code(pool) {
            black_box((code.line_at(1), code.local_name(Local(0), 1), code.exception_table().count()));
            let mut targets = instructions(code.bytecode).flat_map(|(_, bytecode)| bytecode.targets(code.bytecode));
            assert!(targets.all(|target| (target as usize) < code.bytecode.len()));
        }
    }
});
