//! Where fields lie: instance fields after the superclass's, static ones after the mirror's own.

use rjvm_classfile::BasicType;
use rjvm_heap::{HEADER_SIZE, Layout, MIRROR_HEADER_SIZE, ReferenceKind, ReferenceOffsets, Shape};
use smallvec::SmallVec;

use super::{Class, Field};
use crate::arena::Arena;

pub(super) struct FieldLayout {
    pub instance: Layout,
    pub fields_end: u32,
    pub statics_size: u32,
    pub static_references: u16,
}

/// Places the fields from `end` on, the widest that is aligned first, so that small ones fill the gaps.
fn place<'a>(fields: impl Iterator<Item = &'a mut Field>, mut end: u32) -> u32 {
    let mut by_width: [SmallVec<[&mut Field; 8]>; 4] = Default::default();
    for field in fields {
        by_width[field.basic_type.size().ilog2() as usize].push(field);
    }
    by_width.iter_mut().for_each(|fields| fields.reverse());
    while by_width.iter().any(|fields| !fields.is_empty()) {
        let widest = end.trailing_zeros().min(3) as usize;
        match by_width[..=widest].iter_mut().rev().find_map(SmallVec::pop) {
            Some(field) => {
                field.offset = end;
                end += field.basic_type.size() as u32;
            }
            None => end += 1 << widest,
        }
    }
    end
}

/// `boot_name` is the class's name if the bootstrap loader defines it. `names` are the fields', in order.
pub(super) fn lay_out(
    arena: &Arena,
    boot_name: &[u8],
    superclass: Option<&Class>,
    fields: &mut [Field],
    names: &[&[u8]],
) -> FieldLayout {
    let is_reference = |field: &Field| field.basic_type == BasicType::Reference;
    let references_end = place(fields.iter_mut().filter(|field| field.is_static() && is_reference(field)), 0);
    let statics_size =
        place(fields.iter_mut().filter(|field| field.is_static() && !is_reference(field)), references_end);

    let inherited = superclass.map_or(Shape::Instance, |parent| parent.layout.shape);
    let shape = match boot_name {
        b"java/lang/Class" => Shape::Mirror,
        b"java/lang/ref/SoftReference" => Shape::Reference(ReferenceKind::Soft),
        b"java/lang/ref/Reference" | b"java/lang/ref/WeakReference" => Shape::Reference(ReferenceKind::Weak),
        b"java/lang/ref/FinalReference" => Shape::Reference(ReferenceKind::Final),
        b"java/lang/ref/PhantomReference" => Shape::Reference(ReferenceKind::Phantom),
        _ => inherited,
    };
    let start = match superclass {
        _ if shape == Shape::Mirror => MIRROR_HEADER_SIZE as u32,
        Some(parent) => parent.fields_end,
        None => HEADER_SIZE as u32,
    };
    let fields_end = place(fields.iter_mut().filter(|field| !field.is_static()), start);

    let mut references = SmallVec::<[u32; 32]>::new();
    if let Some(parent) = superclass {
        parent.layout.for_each_reference(|offset| references.push(offset as u32));
    }
    let is_referent = |name: &[u8]| boot_name == b"java/lang/ref/Reference" && name == b"referent";
    let own = fields
        .iter()
        .zip(names)
        .filter(|(field, name)| !field.is_static() && is_reference(field) && !is_referent(name));
    references.extend(own.map(|(field, _)| field.offset));
    FieldLayout {
        instance: Layout::instance(shape, fields_end, &references, |far| arena.keep_slice(far)),
        fields_end,
        statics_size: statics_size.next_multiple_of(8),
        static_references: (references_end / 4) as u16,
    }
}

/// Tells the heap of `java.lang.ref.Reference`'s fields.
pub(super) fn introduce_reference(class: &Class) {
    let offset = |name: &[u8]| {
        let field = class.fields().iter().find(|field| field.name() == name);
        field.expect("Reference has the fields that the collector needs").offset()
    };
    ReferenceOffsets { referent: offset(b"referent"), next: offset(b"next"), discovered: offset(b"discovered") }
        .install();
}
