//! Constants: those of the pool, and the fields and elements that can no longer change.

use parking_lot::Mutex;
use rjvm_classfile::{AccessFlags, BasicType, Bytecode, Constant, CpIndex, FieldType, Kind, names};
use rjvm_heap::ARRAY_DATA;
use rjvm_linker::resolve::{self, Loadable};
use rjvm_runtime::{Class, ClassTraits, Field, Metadata, Method, Obj};
use rustc_hash::FxHashMap;

use super::Translator;
use super::linked::NO_HINT;
use super::list::Ins;
use super::stack::{Entry, Facts, Place};
use crate::execute::instructions::Op;

/// Whether the library marks the field as never changing once it is set.
fn is_stable(field: &Field) -> bool {
    field.class().traits.contains(ClassTraits::BOOT)
        && field.attributes().annotation_types().any(|name| name == b"Ljdk/internal/vm/annotation/Stable;")
}

/// By class id, whether the class assigns to a static final field of its own outside its initializer.
#[derive(Default)]
struct Reassigners(Mutex<FxHashMap<u32, bool>>);

/// Class files before Java 9's may do that, and the compilers of Scala and Jython have them do so.
fn reassigns_finals(class: &Class) -> bool {
    let writes_final = |(_, bytecode)| {
        let Bytecode::PutStatic(index) = bytecode else { return false };
        let field = class.pool.member_ref(index).and_then(|it| class.declared_field(it.name, it.descriptor));
        field.is_some_and(Field::is_final)
    };
    let search = || {
        let others = class.methods.iter().filter(|method| method.name() != names::CLINIT);
        others.filter_map(Method::bytecode).any(|code| rjvm_classfile::instructions(code.bytecode).any(writes_final))
    };
    class.pool.major_version() < resolve::STRICT_FINALS_VERSION
        && *class.owner().extension::<Reassigners>().0.lock().entry(class.id()).or_insert_with(search)
}

/// Whether a field keeps its value once its class is initialized, or its object constructed (JLS 17.5.3, 17.5.4).
fn is_fixed(field: &Field) -> bool {
    let class = field.class();
    if class.is_boot_class("java/lang/System")
        || class.is_boot_class("java/lang/invoke/CallSite")
        || field.is_static() && field.is_final() && reassigns_finals(class)
    {
        return false;
    }
    let is_library = class.traits.contains(ClassTraits::BOOT)
        && matches!(class.package(), b"java/lang/invoke" | b"java/util/concurrent/atomic");
    field.is_trusted_final() || field.flags.contains(AccessFlags::FINAL) && is_library
}

fn read(holder: Obj<'_>, offset: usize, basic_type: BasicType) -> Entry<'_> {
    let kind = basic_type.kind().expect("no field is void");
    match basic_type {
        BasicType::Reference => Entry::object(holder.get_reference(offset)),
        BasicType::Boolean | BasicType::Byte => Entry::int(holder.get::<i8>(offset).into()),
        BasicType::Char => Entry::int(holder.get::<u16>(offset).into()),
        BasicType::Short => Entry::int(holder.get::<i16>(offset).into()),
        BasicType::Int | BasicType::Float => Entry::bits(kind, holder.get::<u32>(offset).into()),
        _ => Entry::bits(kind, holder.get(offset)),
    }
}

fn is_set(value: &Entry) -> bool {
    value.place != Place::Bits(0)
}

/// The value of a field of `holder`, an instance or a mirror, if it can no longer change.
pub fn field_value<'t>(field: &Field, holder: Obj<'t>) -> Option<Entry<'t>> {
    let (value, is_stable) = (read(holder, field.offset(), field.basic_type), is_stable(field));
    // A program's object may be reachable while still under construction, with a final field not set yet.
    let may_be_unset = !field.is_static() && !field.class().traits.contains(ClassTraits::BOOT);
    let is_constant = if is_set(&value) { is_stable || is_fixed(field) } else { !may_be_unset && is_fixed(field) };
    is_constant.then(|| value.with(Facts { is_stable, ..value.facts }))
}

impl<'t> Translator<'t> {
    pub fn load_constant(&mut self, index: CpIndex) {
        let class = self.scope.method.class();
        let kind = match class.pool.get(index) {
            Some(Constant::Integer(value)) => return self.push(Entry::int(value)),
            Some(Constant::Float(value)) => return self.push(Entry::bits(Kind::Float, value.to_bits().into())),
            Some(Constant::Long(value)) => return self.push(Entry::bits(Kind::Long, value as u64)),
            Some(Constant::Double(value)) => return self.push(Entry::bits(Kind::Double, value.to_bits())),
            Some(Constant::Dynamic(dynamic)) => FieldType::new(dynamic.descriptor).basic_type().kind(),
            _ => None,
        }
        .unwrap_or(Kind::Reference);
        match self.optimizer.and_then(|optimizer| Some((optimizer.thread, resolve::peek_constant(class, index)?))) {
            Some((_, Loadable::Primitive(bits))) => self.push(Entry::bits(kind, bits)),
            Some((_, Loadable::Null)) => self.push(Entry::object(None)),
            Some((thread, Loadable::Reference(cell))) => self.push(Entry::object(thread.load(cell.slot()))),
            None => {
                let site = self.site();
                let is_dynamic = matches!(class.pool.get(index), Some(Constant::Dynamic(_)));
                let ins = Ins::new(Op::Link);
                self.produce(
                    if is_dynamic { ins.b(NO_HINT) } else { ins.w(self.link_hint()) }.at(site),
                    0,
                    Entry::of(kind),
                );
            }
        }
    }

    /// The element that the top two values name, if it can no longer change.
    pub fn stable_element(&self, element: BasicType) -> Option<Entry<'t>> {
        let (array, index) = (self.constant_object(1)?, self.constant(0)? as u32 as usize);
        let is_readable = self.facts(self.below_top(1)).is_stable && index < array.length()?;
        is_readable.then(|| read(array, ARRAY_DATA + index * element.size(), element)).filter(is_set)
    }
}
