//! Which classes have assertions on (JLS 14.10).

use rjvm_runtime::{
    Class, ClassTraits, Handle, JResult, KnownClass, KnownField, Reference, Thread, jdk, known_fields, strings,
};

use crate::config;
use crate::table::natives;

static DIRECTIVES: KnownClass = KnownClass::new("java/lang/AssertionStatusDirectives");
known_fields! { "java/lang/AssertionStatusDirectives";
    CLASSES: Reference = "classes";
    CLASS_ENABLED: Reference = "classEnabled";
    PACKAGES: Reference = "packages";
    PACKAGE_ENABLED: Reference = "packageEnabled";
    DEFAULT: bool = "deflt";
}

natives! {
    "java/lang/Class" {
        "desiredAssertionStatus0" => |_: &mut Thread, class: &'static Class| {
            config().assertions.enabled_for(&class.to_string(), class.traits.contains(ClassTraits::BOOT))
        },
    }
    "java/lang/ClassLoader" {
        "retrieveDirectives" => directives,
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Assertions {
    pub in_user_classes: bool,
    pub in_system_classes: bool,
    /// In the order given.
    pub classes: Vec<AssertionRule>,
    /// In the order given. A rule covers subpackages too; the empty name is the unnamed package.
    pub packages: Vec<AssertionRule>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct AssertionRule {
    /// With dots, such as `a.b.C`.
    pub name: String,
    pub enabled: bool,
}

impl Assertions {
    /// Whether a class, named with dots, has assertions on: by its own rule, else by that of its nearest package,
    /// else by the default for its kind. Later rules beat earlier ones.
    pub fn enabled_for(&self, class: &str, is_system: bool) -> bool {
        let rule = |rules: &[AssertionRule], name: &str| rules.iter().rfind(|r| r.name == name).map(|r| r.enabled);
        let package = class.rsplit_once('.').map_or("", |(package, _)| package);
        let mut packages = std::iter::successors(Some(package), |name| Some(name.rsplit_once('.')?.0));
        (rule(&self.classes, class).or_else(|| packages.find_map(|name| rule(&self.packages, name))))
            .unwrap_or(if is_system { self.in_system_classes } else { self.in_user_classes })
    }
}

fn directives(thread: &mut Thread) -> JResult<Handle> {
    let (assertions, class) = (&config().assertions, DIRECTIVES.initialized(thread)?);
    let object = thread.new_instance(class)?;
    DEFAULT.set(object.get(thread), assertions.in_user_classes);
    store_rules(thread, object, &assertions.classes, [&CLASSES, &CLASS_ENABLED])?;
    store_rules(thread, object, &assertions.packages, [&PACKAGES, &PACKAGE_ENABLED]).map(|()| object)
}

fn store_rules(
    thread: &mut Thread,
    object: Handle,
    rules: &[AssertionRule],
    [names_field, enabled_field]: [&KnownField<Reference>; 2],
) -> JResult<()> {
    let names = thread.new_array_of(jdk::STRING.core(), rules, |t, rule| strings::new(t, &rule.name).map(Some))?;
    names_field.set_handle(thread, object, names);
    let enabled = thread.new_array(Class::primitive_array(rjvm_classfile::BasicType::Boolean), rules.len())?;
    if let Some(flags) = enabled.get(thread).as_array() {
        flags.write(0, &Vec::from_iter(rules.iter().map(|rule| rule.enabled)));
    }
    enabled_field.set_handle(thread, object, enabled);
    Ok(())
}
