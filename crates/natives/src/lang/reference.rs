//! `java.lang.ref`: the library's side of reference processing.

use rjvm_runtime::{Obj, Reference, Thread, gc, known_fields, settings};

use crate::table::{Rest, intrinsics, natives};

known_fields! { "java/lang/ref/Reference"; REFERENT: Reference = "referent"; }

natives! {
    "java/lang/ref/Reference" {
        "getAndClearReferencePendingList" => |t: &mut Thread| gc::take_pending_references(t),
        "hasReferencePendingList" => |_: &mut Thread| gc::has_pending_references(),
        "waitForReferencePendingList" => gc::wait_for_pending_references,
    }
    "java/lang/ref/Finalizer" {
        "isFinalizationEnabled" => |_: &mut Thread| settings().runs_finalizers,
        // Only Flight Recorder's statistics would use it.
        "reportComplete" => |_: &mut Thread, _: Rest| (),
    }
}

intrinsics! {
    "java/lang/ref/Reference" | "java/lang/ref/PhantomReference" {
        "refersTo0" => |_: &Thread, this: Obj, other: Option<Obj>| REFERENT.get(this) == other,
        "clear0" => |_: &Thread, this: Obj| REFERENT.set(this, None),
    }
}
