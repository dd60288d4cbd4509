//! Loader constraints (JVMS 5.3.4): promises that two loaders mean one class by a name.

use parking_lot::Mutex;
use rjvm_classfile::{FieldType, MethodDescriptor};
use rjvm_runtime::{Class, Loader, Thread, Thrown, errors};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::{Loaded, access};

/// Loaders, by number, that must agree on a name; and the class, once one of them has it.
#[derive(Default)]
struct Group {
    loaders: FxHashSet<u64>,
    class: Option<&'static Class>,
}

/// Also held while a class is recorded, so that no constraint slips between the check and the record.
static GROUPS: Mutex<FxHashMap<Box<[u8]>, Vec<Group>>> = Mutex::new(FxHashMap::with_hasher(FxBuildHasher));

fn position(groups: &[Group], loader: &Loader) -> Option<usize> {
    groups.iter().position(|group| group.loaders.contains(&loader.number))
}

/// Imposes the constraint on a class or array class. Gives false if it is already violated.
pub fn require_same(_: &Thread, name: &[u8], a: &'static Loader, b: &'static Loader) -> bool {
    let (a, b) = (a.visible(), b.visible());
    let element = if name.starts_with(b"[") { FieldType::new(name).element().class_name() } else { Some(name) };
    // Only the JDK's own loaders define classes in `java.*`, so there is one of each name.
    let Some(name) = element.filter(|name| a != b && !name.starts_with(b"java/")) else { return true };

    let mut table = GROUPS.lock();
    let loaded = [a, b].map(|loader| loader.find(name));
    if let [Some(first), Some(second)] = loaded {
        return first == second;
    }
    let groups = table.entry(name.into()).or_default();
    let places = [a, b].map(|loader| position(groups, loader));
    let promised = places.into_iter().filter_map(|place| groups[place?].class);
    let mut classes = loaded.into_iter().flatten().chain(promised);
    let class = classes.next();
    if classes.any(|other| Some(other) != class) {
        return false;
    }
    let mut merged = FxHashSet::from_iter([a.number, b.number]);
    for loader in [a, b] {
        if let Some(place) = position(groups, loader) {
            let mut loaders = groups.swap_remove(place).loaders;
            if loaders.len() > merged.len() {
                std::mem::swap(&mut loaders, &mut merged);
            }
            merged.extend(loaders);
        }
    }
    groups.push(Group { loaders: merged, class });
    true
}

/// Imposes a constraint on each class in a field or method descriptor. Gives the first that is violated.
pub fn check_descriptor<'d>(
    thread: &Thread,
    descriptor: &'d [u8],
    a: &'static Loader,
    b: &'static Loader,
) -> Option<&'d [u8]> {
    if a == b {
        return None;
    }
    let method = descriptor.starts_with(b"(").then(|| MethodDescriptor::new(descriptor));
    let last = method.map_or(FieldType::new(descriptor), MethodDescriptor::result);
    let types = method.into_iter().flat_map(MethodDescriptor::params).chain([last]);
    types.filter_map(|it| it.element().class_name()).find(|name| !require_same(thread, name, a, b))
}

/// The class that `loader` must mean by `name`, if constraints have settled that.
pub(crate) fn required_class(loader: &Loader, name: &[u8]) -> Option<&'static Class> {
    let table = GROUPS.lock();
    let groups = table.get(name)?;
    groups[position(groups, loader)?].class
}

/// Records `loader` as an initiating loader of `class`, and gives the class that it then has by that name.
pub(crate) fn record(thread: &mut Thread, loader: &'static Loader, class: &'static Class) -> Loaded {
    try_record(thread, loader, class).map_err(|other| throw_violation(thread, loader, other))
}

/// The error is the other class that a constraint demands.
pub(crate) fn try_record(
    thread: &Thread,
    loader: &'static Loader,
    class: &'static Class,
) -> Result<&'static Class, &'static Class> {
    let mut table = GROUPS.lock();
    let group = table.get_mut(class.name()).and_then(|groups| position(groups, loader).map(|at| &mut groups[at]));
    match group {
        Some(Group { class: Some(required), .. }) if *required != class => Err(required),
        Some(group) => Ok(group.class.insert(loader.record(thread, class))),
        None => Ok(loader.record(thread, class)),
    }
}

pub(crate) fn throw_violation(thread: &mut Thread, loader: &'static Loader, other: &'static Class) -> Thrown {
    let (kind, origin) = (access::kind_of(other), access::describe_origin_with_parent(thread, other));
    let (asker, definer) = (loader.describe(thread), other.loader().describe(thread));
    let message = format!(
        "loader constraint violation: loader {asker} wants to load {kind} {other}. \
         A different {kind} with the same name was previously loaded by {definer}. ({origin})"
    );
    thread.throw(&errors::LINKAGE_ERROR, message)
}

pub(crate) fn forget(dead: &[&'static Loader]) {
    let dead: FxHashSet<u64> = dead.iter().map(|loader| loader.number).collect();
    GROUPS.lock().retain(|_, groups| {
        groups.retain_mut(|group| {
            group.loaders.retain(|number| !dead.contains(number));
            group.class.take_if(|class| dead.contains(&class.owner().number));
            group.loaders.len() > 1
        });
        !groups.is_empty()
    });
}
