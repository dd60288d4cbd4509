//! Module options, which reach the class library as system properties.

use std::ffi::OsStr;

use super::vm_options::VmOptions;

pub struct ModuleOption {
    pub name: &'static str,
    /// One that ends in a dot is numbered from 0, since its option may repeat.
    property: &'static str,
    /// How an error speaks of the missing value.
    pub what: &'static str,
}

const MODULES: &str = "modules to be specified";
const PATH: &str = "module path specification";

const OPTIONS: [ModuleOption; 10] = [
    ModuleOption { name: "--module-path", property: "jdk.module.path", what: PATH },
    ModuleOption { name: "--upgrade-module-path", property: "jdk.module.upgrade.path", what: PATH },
    ModuleOption { name: "--add-modules", property: "jdk.module.addmods.", what: MODULES },
    ModuleOption { name: "--limit-modules", property: "jdk.module.limitmods", what: MODULES },
    ModuleOption { name: "--add-reads", property: "jdk.module.addreads.", what: MODULES },
    ModuleOption { name: "--add-exports", property: "jdk.module.addexports.", what: MODULES },
    ModuleOption { name: "--add-opens", property: "jdk.module.addopens.", what: MODULES },
    ModuleOption { name: "--patch-module", property: "jdk.module.patch.", what: MODULES },
    ModuleOption { name: "--enable-native-access", property: "jdk.module.enable.native.access.", what: MODULES },
    ModuleOption { name: "--illegal-native-access", property: "jdk.module.illegal.native.access", what: "a mode" },
];

impl ModuleOption {
    pub fn named(name: &str) -> Option<&'static ModuleOption> {
        let name = if name == "-p" { "--module-path" } else { name };
        OPTIONS.iter().find(|option| option.name == name)
    }

    /// Whether only an option may set this property, and `-D` may not.
    pub fn reserves(property: &str) -> bool {
        OPTIONS.iter().any(|option| property.starts_with(option.property))
    }

    pub fn apply(&self, value: &OsStr, vm: &mut VmOptions) {
        if self.property.ends_with('.') {
            let earlier = vm.properties.iter().filter(|(name, _)| super::words::after(name, self.property).is_some());
            vm.properties.push((format!("{}{}", self.property, earlier.count()).into(), value.into()));
        } else {
            vm.set_property(self.property, value);
        }
    }
}
