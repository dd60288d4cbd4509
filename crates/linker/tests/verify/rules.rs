//! One small method for each rule, from `rules.txt`.

use rjvm_classfile::ClassFile;
use rjvm_linker::verify::Failure;

use crate::assembler::{assemble, outcome, world};
use crate::world::OPTIONS;

/// Each case's version, source and expected outcome.
pub fn cases() -> impl Iterator<Item = (u16, &'static str, &'static str)> {
    include_str!("rules.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')).flat_map(|line| {
        let [versions, source, expected] = line.split(" | ").collect::<Vec<_>>()[..] else { panic!("{line}") };
        versions.split(' ').map(move |major| (major.parse().unwrap(), source, expected))
    })
}

#[test]
fn each_case_has_its_outcome() {
    for (major, source, expected) in cases() {
        let found = outcome(major, source);
        assert!(if expected == "ok" { found == "ok" } else { found.contains(expected) }, "{major} {source}: {found}");
    }
}

#[test]
fn the_target_is_loaded_first_and_each_class_once() {
    let bytes = assemble(61, "m(LA;)Lp/Base; aload_0 invokevirtual #p/Base.m:()V aload_0 areturn");
    let mut world = world();
    world.verify(&ClassFile::parse(&bytes, &OPTIONS).unwrap()).unwrap();
    // The last is this loader's own request, for the superclass of `A`.
    assert_eq!(world.requests, ["p/Base", "A", "p/Base"]);
}

#[test]
fn a_descriptor_cannot_name_a_hidden_class() {
    let bytes = assemble(61, "m(LT;)I aload_0 getfield #T.x:I ireturn");
    let mut world = world();
    world.hidden = true;
    let outcome = world.verify(&ClassFile::parse(&bytes, &OPTIONS).unwrap());
    assert!(matches!(outcome, Err(Failure::Load(name)) if name == "T"));
}
