//! Assembles a class `T extends p/Base` with a field `int x` and one method, from words parted by spaces.
//!
//! The first word is the method's name and descriptor. It is static, unless it is `<init>` or starts with `this.`.
//!
//! | word | meaning |
//! |---|---|
//! | `iadd`, `7` | an opcode, a byte |
//! | `a:`, `goto>a` | a label, a branch |
//! | `#C`, `#C.name:descriptor` | the index of a class or a member |
//! | `{I,C\|@0}` | a frame's locals and stack; `@0` is the object from the `new` at 0 |
//! | `catch:from,to,handler` | a handler for everything, or for a class given fourth |
//! | `stack=2`, `locals=2` | the limits, which are otherwise 8 |

use rjvm_classfile::writer::{ClassWriter, CodeWriter, PoolWriter, words};
use rjvm_classfile::{AccessFlags, ClassFile, MemberKind, decode, mnemonic};
use rjvm_linker::verify::Failure;
use std::collections::HashMap;
use std::sync::LazyLock;

use crate::image::jdk_class;
use crate::world::{OPTIONS, World};

static OPCODES: LazyLock<HashMap<&str, u8>> =
    LazyLock::new(|| (0..=255).filter_map(|opcode| Some((mnemonic(opcode)?, opcode))).collect());

fn frame_types(pool: &mut PoolWriter, list: &str) -> Vec<u8> {
    let mut bytes = words([list.split_terminator(',').count() as u16]);
    for name in list.split_terminator(',') {
        match (["top", "I", "F", "D", "J", "null", "this"].iter().position(|&it| it == name), name.strip_prefix('@')) {
            (Some(tag), _) => bytes.push(tag as u8),
            (_, Some(bci)) => bytes.extend([vec![8], words([bci.parse().unwrap()])].concat()),
            _ => bytes.extend([vec![7], words([pool.class(name).0])].concat()),
        }
    }
    bytes
}

pub fn assemble(major: u16, source: &str) -> Vec<u8> {
    let mut class = ClassWriter::new(major, AccessFlags::PUBLIC, "T", "p/Base");
    class.field(AccessFlags::PUBLIC, "x", "I", &[]);
    let (header, body) = source.split_once(' ').unwrap();
    let (mut code, mut labels) = (CodeWriter::new(8, 8), HashMap::new());
    let (mut frames, mut frame_count, mut frame_base) = (Vec::new(), 0, 0);
    for word in body.split_whitespace() {
        let mut label = |name| *labels.entry(name).or_insert_with(|| code.label());
        if let Some(name) = word.strip_suffix(':') {
            let here = label(name);
            code.bind(here);
        } else if let Some((name, target)) = word.split_once('>').filter(|_| !word.starts_with('#')) {
            let target = label(target);
            code.branch(|_| decode(&[OPCODES[name], 0, 0], 0).unwrap().0, target);
        } else if let Some(parts) = word.strip_prefix("catch:") {
            let parts: Vec<_> = parts.split(',').collect();
            let [from, to, handler] = [parts[0], parts[1], parts[2]].map(label);
            code.handler(from, to, handler, parts.get(3).map(|name| class.pool.class(name)));
        } else if let Some(constant) = word.strip_prefix('#') {
            let index = match constant.split(['.', ':']).collect::<Vec<_>>()[..] {
                [owner, name, descriptor] => {
                    let kind = if descriptor.starts_with('(') { MemberKind::Method } else { MemberKind::Field };
                    class.pool.member_ref(kind, owner, name, descriptor)
                }
                _ => class.pool.class(constant),
            };
            code.raw(&index.0.to_be_bytes());
        } else if let Some((locals, stack)) = word.trim_matches(['{', '}']).split_once('|') {
            frames.extend([vec![255], words([(code.bci() - frame_base) as u16])].concat());
            frames.extend([locals, stack].map(|list| frame_types(&mut class.pool, list)).concat());
            (frame_count, frame_base) = (frame_count + 1, code.bci() + 1);
        } else if let Some((limit, value)) = word.split_once('=') {
            *(if limit == "stack" { &mut code.max_stack } else { &mut code.max_locals }) = value.parse().unwrap();
        } else {
            code.raw(&[word.parse().unwrap_or_else(|_| OPCODES[word])]);
        }
    }
    code.attribute("StackMapTable", &[words([frame_count]), frames].concat());
    let (name, descriptor) = header.split_at(header.find('(').unwrap());
    let flags = if name == "<init>" || name.starts_with("this.") { AccessFlags::PUBLIC } else { AccessFlags::STATIC };
    class.method(flags, name.trim_start_matches("this."), descriptor, Some(code), &[]);
    class.finish().unwrap()
}

/// The JDK, `p/Base` with a protected field `guarded` and constructor `(I)V`, and its subclasses `A` and `B`.
pub fn world() -> World<impl Fn(&str) -> Option<Vec<u8>>> {
    World::new(|name| match name {
        "A" | "B" => ClassWriter::new(61, AccessFlags::PUBLIC, name, "p/Base").finish().ok(),
        "p/Base" => {
            let mut base = ClassWriter::new(61, AccessFlags::PUBLIC, name, "java/lang/Object");
            base.field(AccessFlags::PROTECTED, "guarded", "I", &[]);
            base.method(AccessFlags::PROTECTED, "<init>", "(I)V", None, &[]);
            base.finish().ok()
        }
        _ => jdk_class(name),
    })
}

/// `ok`, or the message.
pub fn outcome(major: u16, source: &str) -> String {
    match world().verify(&ClassFile::parse(&assemble(major, source), &OPTIONS).unwrap()) {
        Ok(()) => "ok".into(),
        Err(Failure::Rejected(error)) => error.to_string(),
        Err(Failure::Load(name)) => format!("missing {name}"),
    }
}
