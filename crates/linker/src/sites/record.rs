//! A record's `equals`, `hashCode` and `toString`, as `ObjectMethods` specifies them.

use rjvm_classfile::Bytecode::{self, *};
use rjvm_classfile::InvokeKind::{Special, Static, Virtual};
use rjvm_classfile::names::{INIT, OBJECT};
use rjvm_classfile::{AccessFlags, ArithmeticOp, BasicType, Condition, Kind, Local, MemberKind, ReferenceKind};
use rjvm_runtime::{Class, Field, Thread, boxing};

use super::spinner::{Body, Spinner};
use super::{Linked, Site};
use crate::CallSite;
use crate::resolve::{self, FieldUse};

/// The last that needs no stack maps.
const VERSION: u16 = 49;
const BUILDER: &str = "java/lang/StringBuilder";
/// As many as a constructor can take.
const MAX_COMPONENTS: usize = 254;

struct Record {
    class: &'static Class,
    names: Vec<&'static [u8]>,
    fields: Vec<&'static Field>,
}

pub(super) fn link(thread: &mut Thread, site: &Site) -> Linked {
    let (class, pool) = (site.class, site.class.pool);
    let (write, rest): (fn(&Record, &mut Body), &[u8]) = match site.name {
        b"equals" => (Record::write_equals, b"Ljava/lang/Object;)Z"),
        b"hashCode" => (Record::write_hash_code, b")I"),
        b"toString" => (Record::write_to_string, b")Ljava/lang/String;"),
        _ => return Ok(None),
    };
    let [record, names, getters @ ..] = &site.arguments[..] else { return Ok(None) };
    let Some(names) = pool.string(*names) else { return Ok(None) };
    let names: Vec<_> = names.split(|&byte| byte == b';').filter(|name| !name.is_empty()).collect();
    if *record != class.this_class
        || class.is_hidden()
        || names.len() != getters.len()
        || names.len() > MAX_COMPONENTS
        || site.descriptor != [b"(", &class.descriptor()[..], rest].concat()
    {
        return Ok(None);
    }
    let mut fields = Vec::new();
    for &getter in getters {
        let Some((ReferenceKind::GetField, index)) = pool.method_handle(getter) else { return Ok(None) };
        fields.push(resolve::field(thread, site.method, index, FieldUse { is_static: false, is_write: false })?);
    }
    if fields.iter().any(|field| field.class() != class) {
        return Ok(None);
    }
    let record = Record { class, names, fields };
    let mut spinner = Spinner::new(VERSION, &[class.name(), b"$$", site.name].concat());
    spinner.method(AccessFlags::STATIC, site.name, site.descriptor, 0, |body| write(&record, body));
    Ok(Some(CallSite::Static(&spinner.define(thread, class)?.methods[0])))
}

impl Body<'_> {
    /// Reads a field of the record in a local variable.
    fn component(&mut self, local: usize, field: &Field) -> &mut Self {
        let index = self.pool.member_ref(MemberKind::Field, field.class().name(), field.name(), field.descriptor());
        self.load(BasicType::Reference, local).emit(GetField(index))
    }

    fn append(&mut self, descriptor: &[u8]) -> &mut Self {
        self.call(Virtual, BUILDER, "append", [b"(", descriptor, b")Ljava/lang/StringBuilder;"].concat())
    }

    fn append_text(&mut self, text: &[u8]) -> &mut Self {
        self.text(text).append(b"Ljava/lang/String;")
    }
}

impl Record {
    fn write_equals(&self, body: &mut Body) {
        let (equal, unequal) = (body.code.label(), body.code.label());
        body.load(BasicType::Reference, 0)
            .load(BasicType::Reference, 1)
            .code
            .branch(|to| IfAcmp(Condition::Eq, to), equal);
        body.load(BasicType::Reference, 1).typed(InstanceOf, self.class.name());
        body.code.branch(|to| If(Condition::Eq, to), unequal);
        body.load(BasicType::Reference, 1).typed(CheckCast, self.class.name()).emit(Store(Kind::Reference, Local(1)));
        // The library compares the last component first, and components' `equals` methods can tell.
        for field in self.fields.iter().rev() {
            body.component(0, field).component(1, field);
            let is_unequal: fn(u32) -> Bytecode = match field.basic_type {
                BasicType::Reference => {
                    let same = body.code.label();
                    body.code.branch(|to| IfAcmp(Condition::Eq, to), same);
                    body.component(0, field).code.branch(|to| IfNull(Condition::Eq, to), unequal);
                    body.component(0, field).component(1, field).call(
                        Virtual,
                        OBJECT,
                        "equals",
                        "(Ljava/lang/Object;)Z",
                    );
                    body.code.branch(|to| If(Condition::Eq, to), unequal).bind(same);
                    continue;
                }
                real @ (BasicType::Float | BasicType::Double) => {
                    let descriptor = [b'(', real.letter(), real.letter(), b')', b'I'];
                    body.call(Static, boxing::name_for(real), "compare", descriptor);
                    |to| If(Condition::Ne, to)
                }
                BasicType::Long => {
                    body.emit(Compare(rjvm_classfile::Comparison::Long));
                    |to| If(Condition::Ne, to)
                }
                _ => |to| IfIcmp(Condition::Ne, to),
            };
            body.code.branch(is_unequal, unequal);
        }
        body.code.bind(equal).emit(IntConst(1)).emit(Return(Some(Kind::Int)));
        body.code.bind(unequal).emit(IntConst(0)).emit(Return(Some(Kind::Int)));
    }

    fn write_hash_code(&self, body: &mut Body) {
        body.emit(IntConst(0));
        for field in &self.fields {
            let next = body.code.label();
            body.emit(IntConst(31)).emit(Arithmetic(ArithmeticOp::Mul, Kind::Int)).component(0, field);
            match field.basic_type {
                BasicType::Byte | BasicType::Char | BasicType::Short | BasicType::Int => (),
                BasicType::Reference => {
                    body.code.branch(|to| IfNull(Condition::Eq, to), next);
                    body.component(0, field).call(Virtual, OBJECT, "hashCode", "()I");
                }
                other => _ = body.call(Static, boxing::name_for(other), "hashCode", [b'(', other.letter(), b')', b'I']),
            }
            body.emit(Arithmetic(ArithmeticOp::Add, Kind::Int)).code.bind(next);
        }
        body.emit(Return(Some(Kind::Int)));
    }

    fn write_to_string(&self, body: &mut Body) {
        body.typed(New, BUILDER).dup().call(Special, BUILDER, INIT, "()V");
        body.append_text(&[self.simple_name(), b"["].concat());
        for (index, (name, field)) in self.names.iter().zip(&self.fields).enumerate() {
            let separator: &[u8] = if index == 0 { b"" } else { b", " };
            body.append_text(&[separator, name, b"="].concat()).component(0, field).append(match field.basic_type {
                BasicType::Reference => b"Ljava/lang/Object;",
                BasicType::Byte | BasicType::Short => b"I",
                _ => field.descriptor(),
            });
        }
        body.append_text(b"]").call(Virtual, BUILDER, "toString", "()Ljava/lang/String;");
        body.emit(Return(Some(Kind::Reference)));
    }

    /// As `Class.getSimpleName` has it.
    fn simple_name(&self) -> &'static [u8] {
        let (name, pool) = (self.class.name(), self.class.pool);
        match self.class.attributes().inner_classes().find(|entry| pool.class_name(entry.inner) == Some(name)) {
            Some(entry) => entry.simple_name.and_then(|index| pool.utf8(index)).unwrap_or_default(),
            None => name.rsplit(|&byte| byte == b'/').next().unwrap_or(name),
        }
    }
}
