//! Format checks and views, on classes from the writer.

use rjvm_classfile::writer::{ClassWriter, CodeWriter, words};
use rjvm_classfile::{AccessFlags as F, *};

const OPTIONS: ParseOptions = ParseOptions { max_major: 61, preview_enabled: false, trusted: false };

fn class(major: u16, fill: impl FnOnce(&mut ClassWriter)) -> Vec<u8> {
    let mut writer = ClassWriter::new(major, F::PUBLIC, "T", names::OBJECT);
    fill(&mut writer);
    writer.finish().unwrap()
}

fn body() -> CodeWriter {
    let mut code = CodeWriter::new(0, 1);
    code.emit(Bytecode::Nop).emit(Bytecode::Nop).emit(Bytecode::Return(None));
    code
}

#[track_caller]
fn refused(message: &str, fill: impl FnOnce(&mut ClassWriter)) {
    let error = ClassFile::parse(&class(61, fill), &OPTIONS).unwrap_err();
    assert!(error.to_string().contains(message), "{error}");
    assert_eq!(error.java_error(), JavaError::ClassFormat);
}

#[test]
fn illegal_members_and_constants_are_refused() {
    refused("field modifiers", |it| it.field(F::FINAL | F::VOLATILE, "x", "I", &[]));
    refused("illegal signature", |it| it.field(F::PUBLIC, "x", "V", &[]));
    refused("illegal signature", |it| it.field(F::PUBLIC, "x", "[".repeat(256) + "I", &[]));
    refused("Illegal field name", |it| it.field(F::PUBLIC, "a.b", "I", &[]));
    refused("Duplicate field", |it| (0..2).for_each(|_| it.field(F::PUBLIC, "x", "I", &[])));
    refused("constant value type", |it| it.field(F::STATIC, "x", "I", &[("ConstantValue", &[0, 1])]));
    refused("Absent Code", |it| it.method(F::PUBLIC, "m", "()V", None, &[]));
    refused("illegal signature", |it| it.method(F::NATIVE, "m", "(I)", None, &[]));
    refused("Too many arguments", |it| it.method(F::NATIVE, "m", format!("({})V", "I".repeat(255)), None, &[]));
    refused("can't fit", |it| it.method(F::STATIC, "m", "(J)V", Some(body()), &[]));
    refused("method modifiers", |it| it.method(F::STATIC, "<init>", "()V", Some(body()), &[]));
    refused("Duplicate attribute", |it| (0..2).for_each(|_| it.attribute("SourceFile", &[0, 1])));
    refused("attribute length", |it| it.attribute("SourceFile", &[0, 1, 0]));
    refused("Illegal class name", |it| _ = it.pool.class("a//b"));
    refused("UTF8", |it| _ = it.pool.utf8([0xc1, 0x81]));
    refused("BootstrapMethods", |it| _ = it.pool.dynamic(0, "x", "I"));
}

#[test]
fn lengths_and_versions_are_checked() {
    let mut bytes = class(61, |it| it.method(F::STATIC, "m", "()V", Some(body()), &[]));
    for cut in 0..bytes.len() {
        assert_eq!(ClassFile::parse(&bytes[..cut], &OPTIONS).unwrap_err(), ClassError::Truncated);
    }
    for (minor, major, is_supported) in [(0, 44, false), (7, 55, true), (7, 56, false), (0xffff, 61, false)] {
        bytes[4..8].copy_from_slice(&words([minor, major]));
        let error = ClassFile::parse(&bytes, &OPTIONS).err().map(|error| error.java_error());
        assert_eq!(error, (!is_supported).then_some(JavaError::UnsupportedClassVersion));
    }
    assert!(ClassFile::parse(&bytes, &ParseOptions { preview_enabled: true, ..OPTIONS }).is_ok());
}

#[test]
fn an_attribute_means_nothing_before_its_version() {
    for (major, is_sealed) in [(55, false), (61, true)] {
        let bytes = class(major, |it| it.attribute("PermittedSubclasses", &words([1, it.this_class.0])));
        assert_eq!(
            ClassFile::parse(&bytes, &OPTIONS).unwrap().attributes().permitted_subclasses().is_some(),
            is_sealed
        );
    }
}

#[test]
fn views_are_rebuilt_from_offsets() {
    let bytes = class(61, |it| {
        let mut code = body();
        code.attribute("LineNumberTable", &words([2, 2, 20, 0, 10]));
        code.attribute("LocalVariableTable", &words([1, 0, 3, it.pool.utf8("n").0, it.pool.utf8("I").0, 0]));
        let annotations = words([2, it.pool.utf8("LA;").0, 0, it.pool.utf8("LDamaged;").0, 9]);
        it.method(F::STATIC, "m", "(I)V", Some(code), &[("RuntimeVisibleAnnotations", &annotations)]);
        it.pool.long(1);
    });
    let class = ClassFile::parse(&bytes, &OPTIONS).unwrap();
    let (pool, method) = (class.pool(), class.methods[0]);
    assert_eq!(Member::at(pool, method.offset), Some(method));
    assert_eq!(ClassFile::reopen(pool).unwrap().methods, [method]);
    assert_eq!(method.attributes(pool).annotation_types().collect::<Vec<_>>(), [b"LA;"]);
    let code = Code::at(pool, method.code_offset).unwrap();
    assert_eq!([0, 1, 2].map(|bci| code.line_at(bci)), [10, 10, 20].map(Some));
    assert_eq!(code.local_name(Local(0), 1), Some(&b"n"[..]));
}

#[test]
fn written_instructions_decode_to_themselves() {
    use Bytecode::*;
    let plain = [IntConst(-1), IntConst(-100), IntConst(200), Load(Kind::Long, Local(300)), Iinc(Local(1), 128)];
    let bytes = class(49, |it| {
        let mut code = CodeWriter::new(0, 0);
        let start = code.label();
        plain.into_iter().fold(code.bind(start), CodeWriter::emit).switch(start, &[(-1, start), (7, start)]);
        it.method(F::STATIC, "m", "()V", Some(code), &[]);
    });
    let class = ClassFile::parse(&bytes, &OPTIONS).unwrap();
    let code = class.methods[0].code(class.pool()).unwrap().bytecode;
    let (offsets, decoded): (Vec<_>, Vec<_>) = instructions(code).unzip();
    assert_eq!((offsets, &decoded[..5]), (vec![0, 1, 3, 6, 10, 16], &plain[..]));
    assert!(matches!(decoded[5], Switch(switch) if switch.cases(code).eq([(-1, 0), (7, 0)])));
}

#[test]
fn descriptors_and_text() {
    let descriptor = MethodDescriptor::parse(b"(J[[Lp/A);)[I").unwrap();
    assert_eq!(descriptor.source_signature(Some(b"p/C"), b"m"), "int[] p.C.m(long, p.A)[][])");
    assert_eq!(descriptor.param_slots(), 3);
    for illegal in ["", "()", "(V)V", "([)V", "(L;)V", "()VV", "I)V", "(LA)V"] {
        assert_eq!(MethodDescriptor::parse(illegal.as_bytes()), None, "{illegal}");
    }
    let every_unit = mutf8::from_utf16(0..=u16::MAX);
    assert!(mutf8::is_valid(&every_unit, false) && mutf8::units(&every_unit).eq(0..=u16::MAX));
    assert_eq!(mutf8::to_string_lossy(&mutf8::from_str("a\0é😀")), "a\0é😀");
}
