//! Loads the supertypes of a class file, and checks that it may have them (JVMS 5.3.5, steps 3 and 4).

use std::cell::RefCell;

use rjvm_classfile::{AccessFlags, ClassFile, names};
use rjvm_runtime::modules::AnyModule;
use rjvm_runtime::{Class, JResult, Loader, Thread, errors, text};
use smallvec::SmallVec;

use crate::{Loaded, access, load_referenced_class};

/// The most supertypes that may stand above a class in one chain.
pub const MAX_HIERARCHY_DEPTH: usize = 2048;

thread_local! {
    /// The classes that wait for a supertype on this thread, each with its loader's number.
    static WAITING: RefCell<Vec<(u64, Box<[u8]>)>> = const { RefCell::new(Vec::new()) };
}

pub(crate) struct Supertypes {
    pub superclass: Option<&'static Class>,
    pub interfaces: SmallVec<[&'static Class; 4]>,
}

/// A class that is being derived.
pub(crate) struct Newcomer<'a> {
    pub loader: &'static Loader,
    pub file: &'a ClassFile<'a>,
    pub name: &'a [u8],
}

impl Newcomer<'_> {
    pub fn load_supertypes(&self, thread: &mut Thread) -> JResult<Supertypes> {
        let interfaces = self.file.interface_names().map(|name| self.load(thread, name)).collect::<JResult<_>>()?;
        let superclass = self.file.super_name().map(|name| self.load(thread, name)).transpose()?;
        Ok(Supertypes { superclass, interfaces })
    }

    fn load(&self, thread: &mut Thread, supertype: &[u8]) -> Loaded {
        let class = match self.loader.find(supertype) {
            Some(class) => class,
            None => self.wait_for(thread, supertype)?,
        };
        if usize::from(class.depth) >= MAX_HIERARCHY_DEPTH { Err(self.throw_too_deep(thread)) } else { Ok(class) }
    }

    fn wait_for(&self, thread: &mut Thread, supertype: &[u8]) -> Loaded {
        let this = (self.loader.number, self.name.into());
        let (is_circular, depth) = WAITING.with_borrow(|waiting| (waiting.contains(&this), waiting.len()));
        if is_circular {
            return Err(thread.throw(&errors::CLASS_CIRCULARITY_ERROR, text(self.name)));
        } else if depth > MAX_HIERARCHY_DEPTH {
            return Err(self.throw_too_deep(thread));
        }
        thread.check_native_stack()?;
        WAITING.with_borrow_mut(|waiting| waiting.push(this));
        let loaded = load_referenced_class(thread, self.loader, supertype);
        WAITING.with_borrow_mut(Vec::pop);
        loaded
    }

    fn throw_too_deep(&self, thread: &mut Thread) -> rjvm_runtime::Thrown {
        let name = names::binary_name(self.name);
        let message = format!("the hierarchy of {name} is deeper than the limit of {MAX_HIERARCHY_DEPTH} types");
        thread.throw(&errors::LINKAGE_ERROR, message)
    }

    pub fn check(&self, thread: &mut Thread, supertypes: &Supertypes) -> JResult<()> {
        let interfaces = supertypes.interfaces.iter().map(|&interface| (interface, true));
        for (parent, as_interface) in interfaces.chain(supertypes.superclass.map(|class| (class, false))) {
            if let Some(fault) = self.kind_fault(parent, as_interface).or_else(|| self.sealing_fault(parent)) {
                return Err(self.throw(thread, &errors::INCOMPATIBLE_CLASS_CHANGE_ERROR, &fault));
            }
            self.check_access(thread, parent)?;
        }
        match supertypes.superclass.and_then(|superclass| self.overriding_fault(superclass)) {
            Some(fault) => Err(self.throw(thread, &errors::INCOMPATIBLE_CLASS_CHANGE_ERROR, &fault)),
            None => Ok(()),
        }
    }

    fn throw(&self, thread: &mut Thread, error: &rjvm_runtime::KnownClass, fault: &str) -> rjvm_runtime::Thrown {
        thread.throw(error, format_args!("class {} {fault}", names::binary_name(self.name)))
    }

    fn package(&self) -> &[u8] {
        names::package_of(self.name)
    }

    fn shares_package_with(&self, class: &Class) -> bool {
        self.loader == class.loader() && self.package() == class.package()
    }

    fn kind_fault(&self, parent: &Class, as_interface: bool) -> Option<String> {
        match (as_interface, parent.is_interface()) {
            (true, false) => Some(format!("can not implement {parent}, because it is not an interface")),
            (false, true) => Some(format!("has interface {parent} as super class")),
            _ if parent.flags.contains(AccessFlags::FINAL) => Some(format!("cannot inherit from final class {parent}")),
            _ => None,
        }
    }

    fn sealing_fault(&self, parent: &Class) -> Option<String> {
        let mut permitted = parent.attributes().permitted_subclasses()?;
        let is_permitted = AnyModule::of_class(parent) == AnyModule::of_package(self.loader, self.package())
            && (self.file.flags.contains(AccessFlags::PUBLIC) || self.shares_package_with(parent))
            && permitted.any(|index| parent.pool.class_name(index) == Some(self.name));
        let relation = match (parent.is_interface(), self.file.flags.contains(AccessFlags::INTERFACE)) {
            (true, true) => "extend sealed interface",
            (true, false) => "implement sealed interface",
            (false, _) => "inherit from sealed class",
        };
        (!is_permitted).then(|| format!("cannot {relation} {parent}"))
    }

    fn check_access(&self, thread: &mut Thread, parent: &'static Class) -> JResult<()> {
        let Err(denial) = access::check(self.loader, self.package(), parent) else { return Ok(()) };
        let role = if parent.is_interface() { "superinterface" } else { "superclass" };
        let this = access::Party::new(names::binary_name(self.name), self.loader, self.package());
        let message = match denial.explain_modules(thread, &this, parent) {
            Some(explanation) => format!("{role} access check failed: {explanation}"),
            None => {
                let is_abstract = parent.flags.contains(AccessFlags::ABSTRACT) && !parent.is_interface();
                let (kind, origin) = (if is_abstract { "abstract " } else { "" }, this.origin_with(thread, parent));
                format!("class {} cannot access its {kind}{role} {parent} ({origin})", this.name)
            }
        };
        Err(thread.throw(&errors::ILLEGAL_ACCESS_ERROR, message))
    }

    /// JVMS 5.4.5, against final methods.
    fn overriding_fault(&self, superclass: &'static Class) -> Option<String> {
        let cannot_override = AccessFlags::STATIC | AccessFlags::PRIVATE;
        let mut methods = self.file.methods.iter().filter(|method| !method.flags.intersects(cannot_override));
        let overridden = methods.find_map(|method| {
            let mut start = Some(superclass).filter(|_| method.name != names::INIT);
            while let Some(found) = start?.find_method(method.name, method.descriptor) {
                let is_open = found.flags.intersects(AccessFlags::PUBLIC | AccessFlags::PROTECTED);
                let is_inherited = !found.flags.intersects(cannot_override);
                if found.is_final() && is_inherited && (is_open || self.shares_package_with(found.class())) {
                    return Some(found);
                }
                start = found.class().superclass;
            }
            None
        })?;
        Some(format!("overrides final method {overridden}{}", text(overridden.descriptor())))
    }
}
