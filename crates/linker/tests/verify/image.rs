//! No class of the JDK is refused.

use rjvm_classfile::ClassFile;
use rjvm_loader::source::{Image, Jdk};
use std::sync::LazyLock;

use crate::world::{OPTIONS, World};

pub static IMAGE: LazyLock<Image> = LazyLock::new(|| Image::open(&Jdk::discover(None).unwrap().image_path()).unwrap());

pub fn jdk_class(name: &str) -> Option<Vec<u8>> {
    Some(IMAGE.find_class(name)?.read().unwrap())
}

#[test]
fn every_class_in_the_jdk_verifies() {
    let mut world = World::new(jdk_class);
    let mut count = 0;
    for resource in IMAGE.classes().filter(|resource| resource.class_name() != "module-info") {
        let bytes = resource.read().unwrap();
        let class = ClassFile::parse(&bytes, &OPTIONS).unwrap_or_else(|error| panic!("{}: {error}", resource.name()));
        world.verify(&class).unwrap();
        count += 1;
    }
    println!("verified {count} classes");
    assert!(count > 5000);
}
