//! A single class loader over any source of class files.

use rjvm_classfile::{AccessFlags, ClassFile, MemberRef, ParseOptions, mutf8, names};
use rjvm_linker::verify::{Failure, Hierarchy, verify};
use std::collections::HashMap;

pub const OPTIONS: ParseOptions = ParseOptions { max_major: u16::MAX, preview_enabled: true, trusted: false };

struct Class {
    name: Vec<u8>,
    superclass: Option<usize>,
    is_interface: bool,
    members: Vec<(Vec<u8>, Vec<u8>, bool)>,
}

pub struct World<Source> {
    source: Source,
    classes: Vec<Class>,
    by_name: HashMap<Vec<u8>, usize>,
    current: usize,
    pub hidden: bool,
    pub requests: Vec<String>,
}

impl<Source: Fn(&str) -> Option<Vec<u8>>> World<Source> {
    pub fn new(source: Source) -> Self {
        World { source, classes: vec![], by_name: HashMap::new(), current: 0, hidden: false, requests: vec![] }
    }

    fn define(&mut self, file: &ClassFile) -> Result<usize, String> {
        let superclass = file.super_name().map(|name| self.load(name)).transpose()?;
        let members = file.fields.iter().chain(&file.methods);
        let members =
            members.map(|it| (it.name.into(), it.descriptor.into(), it.flags.contains(AccessFlags::PROTECTED)));
        let is_interface = file.flags.contains(AccessFlags::INTERFACE);
        self.classes.push(Class { name: file.name.into(), superclass, is_interface, members: members.collect() });
        if !self.hidden {
            self.by_name.insert(file.name.into(), self.classes.len() - 1);
        }
        Ok(self.classes.len() - 1)
    }

    pub fn verify(&mut self, file: &ClassFile) -> Result<(), Failure<String>> {
        self.current = match self.by_name.get(file.name) {
            Some(&known) => known,
            None => self.define(file).map_err(Failure::Load)?,
        };
        self.requests.clear();
        verify(file.pool(), self)
    }
}

impl<Source: Fn(&str) -> Option<Vec<u8>>> Hierarchy for World<Source> {
    type Class = usize;
    type Error = String;

    fn current(&self) -> usize {
        self.current
    }

    fn current_is_hidden(&self) -> bool {
        self.hidden
    }

    fn load(&mut self, name: &[u8]) -> Result<usize, String> {
        let text = mutf8::to_string_lossy(name);
        self.requests.push(text.clone());
        if let Some(&known) = self.by_name.get(name) {
            return Ok(known);
        }
        let bytes = (self.source)(&text).ok_or(text)?;
        self.define(&ClassFile::parse(&bytes, &ParseOptions { trusted: true, ..OPTIONS }).unwrap())
    }

    fn name(&self, class: usize) -> &[u8] {
        &self.classes[class].name
    }

    fn is_interface(&self, class: usize) -> bool {
        self.classes[class].is_interface
    }

    fn superclass(&self, class: usize) -> Option<usize> {
        self.classes[class].superclass
    }

    fn declares_protected(&self, class: usize, member: &MemberRef) -> Option<bool> {
        self.classes[class].members.iter().find(|it| it.0 == member.name && it.1 == member.descriptor).map(|it| it.2)
    }

    fn is_in_current_package(&self, class: usize) -> bool {
        names::package_of(self.name(class)) == names::package_of(self.name(self.current))
    }
}
