//! `System.arraycopy`, with the messages that HotSpot gives.

use rjvm_runtime::{Class, Handle, JResult, Obj, Thread, errors};

use crate::table::{intrinsics, natives};

natives! { "java/lang/System" { "arraycopy" => copy_checking, } }
intrinsics! { "java/lang/System" { "arraycopy" => copy_compatible, } }

#[inline]
fn copy_compatible(_: &Thread, source: Obj, from: i32, target: Obj, to: i32, count: i32) -> Option<()> {
    let (source_class, target_class) = (Class::of(source), Class::of(target));
    // A negative number becomes one that is out of bounds.
    let [from, to, count] = [from, to, count].map(|number| number as u32 as usize);
    let fits = source_class == target_class || source_class.is_subtype_of(target_class);
    (fits && source.copy_elements(from, target, to, count)).then_some(())
}

fn element_name(element: &Class) -> &'static str {
    if element.is_primitive() { element.basic_type.java_name() } else { "object array" }
}

fn copy_checking(thread: &mut Thread, source: Handle, from: i32, target: Handle, to: i32, count: i32) -> JResult<()> {
    let refuse = |thread: &mut Thread, class, why: String| thread.throw(class, format_args!("arraycopy: {why}"));
    let mismatch = |thread: &mut Thread, why| refuse(thread, &errors::ARRAY_STORE_EXCEPTION, why);
    let mut element_of = |array: Handle, role| {
        let class = array.class(thread);
        class.component().ok_or_else(|| mismatch(thread, format!("{role} type {class} is not an array")))
    };
    let (given, wanted) = (element_of(source, "source")?, element_of(target, "destination")?);
    let kind = element_name(given);
    if given.basic_type != wanted.basic_type {
        return Err(mismatch(thread, format!("type mismatch: can not copy {kind}[] into {}[]", element_name(wanted))));
    }

    let ends = [("source", source, from), ("destination", target, to)]
        .map(|(role, array, start)| (role, array.get(thread).length().unwrap_or(0) as i64, i64::from(start)));
    let before = ends.iter().find(|&&(_, _, start)| start < 0);
    let beyond = ends.iter().find(|&&(_, length, start)| start + i64::from(count) > length);
    let out_of_bounds = match (before, beyond) {
        (Some((role, length, start)), _) => Some(format!("{role} index {start} out of bounds for {kind}[{length}]")),
        _ if count < 0 => Some(format!("length {count} is negative")),
        (_, Some((role, length, start))) => {
            Some(format!("last {role} index {} out of bounds for {kind}[{length}]", start + i64::from(count)))
        }
        _ => None,
    };
    if let Some(why) = out_of_bounds {
        return Err(refuse(thread, &errors::ARRAY_INDEX_OUT_OF_BOUNDS_EXCEPTION, why));
    }

    let (source, target) = (source.get(thread), target.get(thread));
    let copy_each = |(source, target): (rjvm_heap::Array<Obj>, rjvm_heap::Array<Obj>)| {
        (0..count as usize).all(|index| {
            let element = source.at(from as usize + index);
            let fits = element.is_none_or(|element| Class::of(element).is_subtype_of(wanted));
            fits.then(|| target.put(to as usize + index, element)).is_some()
        })
    };
    if copy_compatible(thread, source, from, target, to, count).is_some()
        || source.as_reference_array().zip(target.as_reference_array()).is_some_and(copy_each)
    {
        return Ok(());
    }
    let why = if wanted.is_subtype_of(given) {
        format!(
            "element type mismatch: can not cast one of the elements of {given}[] \
             to the type of the destination array, {wanted}"
        )
    } else {
        format!("type mismatch: can not copy {given}[] into {wanted}[]")
    };
    Err(mismatch(thread, why))
}
