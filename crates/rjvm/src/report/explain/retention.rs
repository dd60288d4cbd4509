//! What keeps a class loader alive: the shortest path to it from a root.

use std::collections::VecDeque;
use std::sync::Arc;

use rjvm_heap::{ARRAY_DATA, ReferenceKind, Shape};
use rjvm_runtime::global::{self, Strength};
use rjvm_runtime::thread::java;
use rjvm_runtime::{Class, Loader, Obj, Reference, Thread, ThreadState, known_fields, loader};
use rustc_hash::{FxHashMap, FxHashSet};

known_fields! { "java/lang/ref/Reference"; REFERENT: Reference = "referent"; }

pub struct Path {
    /// From the root to the loader.
    pub steps: Vec<String>,
    /// It passes through a soft reference, which gives way when memory is short.
    pub is_soft: bool,
}

/// By loader number. A loader that has none is unreachable.
pub type Retention = FxHashMap<u64, Path>;

/// How an object was first reached.
#[derive(Clone, Copy)]
enum Edge<'t> {
    Root(Root<'t>),
    Field(Obj<'t>, u32),
    SoftReferent(Obj<'t>),
    /// From an instance to what holds its class.
    ClassOf(Obj<'t>),
    /// From a loader to a class or constant of its own.
    Owned(Obj<'t>),
}

#[derive(Clone, Copy)]
enum Root<'t> {
    Class,
    Thread(&'t ThreadState),
    Vm,
}

#[derive(Default)]
struct Walk<'t> {
    reached: FxHashMap<u32, Edge<'t>>,
    queue: VecDeque<Obj<'t>>,
}

pub fn find(thread: &mut Thread, wanted: &FxHashSet<u64>) -> Retention {
    if wanted.is_empty() {
        return Retention::default();
    }
    thread.stop_the_world(|thread, threads| search(thread, threads, wanted))
}

fn search(viewer: &Thread, threads: &[Arc<ThreadState>], wanted: &FxHashSet<u64>) -> Retention {
    let (mut walk, mut paths) = (Walk::default(), Retention::default());
    let (mut holders, mut roots) = (FxHashMap::default(), Vec::new());
    for loader in loader::all() {
        match viewer.load(loader.holder().slot()) {
            Some(holder) if !loader.is_permanent() => _ = holders.insert(holder.bits(), loader),
            _ => roots.push(loader),
        }
    }
    // Static fields come first: of paths that are equally long, theirs are the ones that a programmer can cut.
    roots.iter().for_each(|loader| walk.reach_classes(viewer, loader, Edge::Root(Root::Class)));
    walk.queue.clone().into_iter().for_each(|mirror| walk.reach_fields(mirror));
    for state in threads {
        state.for_each_root(&mut |slot| walk.reach(viewer.load(slot), Edge::Root(Root::Thread(state))));
    }
    roots.iter().for_each(|loader| walk.reach_constants(viewer, loader, Edge::Root(Root::Vm)));
    global::for_each(Strength::Strong, |cell| walk.reach(viewer.load(cell.slot()), Edge::Root(Root::Vm)));

    let mut soft = VecDeque::new();
    while paths.len() < wanted.len() {
        let Some(object) = walk.queue.pop_front() else {
            let Some(reference) = soft.pop_front() else { break };
            walk.reach(REFERENT.get(reference), Edge::SoftReferent(reference));
            continue;
        };
        walk.reach_fields(object);
        walk.reach(object.layout().holder().and_then(|cell| viewer.load(cell.slot())), Edge::ClassOf(object));
        soft.extend((object.layout().shape == Shape::Reference(ReferenceKind::Soft)).then_some(object));
        if let Some(&loader) = holders.get(&object.bits()) {
            walk.reach_classes(viewer, loader, Edge::Owned(object));
            walk.reach_constants(viewer, loader, Edge::Owned(object));
            paths.extend(wanted.get(&loader.number).map(|&number| (number, walk.path_to(viewer, object))));
        }
    }
    paths
}

impl<'t> Walk<'t> {
    fn reach(&mut self, object: Option<Obj<'t>>, edge: Edge<'t>) {
        if let Some(object) = object.filter(|object| !self.reached.contains_key(&object.bits())) {
            self.reached.insert(object.bits(), edge);
            self.queue.push_back(object);
        }
    }

    fn reach_fields(&mut self, object: Obj<'t>) {
        object.for_each_strong_reference(|offset, to| self.reach(Some(to), Edge::Field(object, offset as u32)));
    }

    fn reach_classes(&mut self, viewer: &'t Thread, loader: &Loader, edge: Edge<'t>) {
        loader.classes().iter().for_each(|class| self.reach(class.existing_mirror(viewer), edge));
    }

    fn reach_constants(&mut self, viewer: &'t Thread, loader: &Loader, edge: Edge<'t>) {
        let cells = loader.anchors().into_iter().chain([loader.holder()]);
        cells.for_each(|cell| self.reach(viewer.load(cell.slot()), edge));
    }

    fn path_to(&self, viewer: &Thread, mut object: Obj<'t>) -> Path {
        let mut path = Path { steps: Vec::new(), is_soft: false };
        loop {
            let (from, step) = match self.reached[&object.bits()] {
                Edge::Root(Root::Class) => (None, None),
                Edge::Root(Root::Vm) => (None, Some("a JNI global reference, or a constant that the VM holds".into())),
                Edge::Root(Root::Thread(state)) => {
                    let thread = state.java_thread_seen_by(viewer);
                    let part = if thread == Some(object) { "" } else { "the stack of " };
                    (None, Some(format!("{part}thread \"{}\"", thread.map(java::name_of).unwrap_or_default())))
                }
                Edge::Field(from, offset) => (Some(from), Some(field_name(from, offset as usize))),
                Edge::ClassOf(from) => (Some(from), Some(format!("the loader of {}", Class::of(from)))),
                Edge::Owned(from) => (Some(from), Some("a class or constant of that loader".into())),
                Edge::SoftReferent(from) => {
                    path.is_soft = true;
                    (Some(from), Some("the referent of that soft reference".into()))
                }
            };
            path.steps.extend(step.map(|step: String| format!("{step} -> {}", describe(object))));
            let Some(from) = from else { break };
            object = from;
        }
        path.steps.reverse();
        path
    }
}

fn describe(object: Obj) -> String {
    let instance = || rjvm_classfile::descriptor::source_name(Class::of(object).name());
    Class::of_mirror(object).map_or_else(instance, |class| format!("class {class}"))
}

fn field_name(object: Obj, offset: usize) -> String {
    if object.length().is_some() {
        return format!("element {}", (offset - ARRAY_DATA) / 4);
    }
    let statics = Class::of_mirror(object).into_iter().flat_map(Class::all_fields).filter(|field| field.is_static());
    let own = Class::of(object).superclasses().flat_map(Class::all_fields).filter(|field| !field.is_static());
    match statics.chain(own).find(|field| field.offset() == offset) {
        Some(field) => format!("{}field {field}", if field.is_static() { "static " } else { "" }),
        None => format!("the field at offset {offset}"),
    }
}
