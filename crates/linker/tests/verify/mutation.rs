//! Damaged classes get an answer, never a panic.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use rjvm_classfile::{ClassFile, ParseOptions};
use std::sync::LazyLock;

use crate::assembler::{assemble, world};
use crate::image::jdk_class;
use crate::rules::cases;
use crate::world::OPTIONS;

static SMALL: LazyLock<Vec<Vec<u8>>> =
    LazyLock::new(|| cases().map(|(major, source, _)| assemble(major, source)).collect());

static REAL: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let names = ["java/util/StringJoiner", "java/util/concurrent/FutureTask", "java/util/function/Predicate"];
    names.map(|name| jdk_class(name).unwrap()).into()
});

fn parse_and_verify(bytes: &[u8]) {
    let outline = ClassFile::parse(bytes, &ParseOptions { trusted: true, ..OPTIONS });
    if let Ok(class) = ClassFile::parse(bytes, &OPTIONS) {
        assert_eq!(outline.unwrap().methods, class.methods);
        assert_eq!(ClassFile::reopen(class.pool()).unwrap().methods, class.methods);
        let _ = world().verify(&class);
    }
}

proptest! {
    #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn damaged_small_methods(class: Index, edits in prop::collection::vec((1..48usize, any::<u8>()), 1..4)) {
        let mut bytes = class.get(&SMALL).clone();
        let length = bytes.len();
        edits.into_iter().for_each(|(from_end, value)| bytes[length - from_end] = value);
        parse_and_verify(&bytes);
    }

    #[test]
    fn damaged_library_classes(class: Index, old: bool, place: Index, value: u8) {
        let mut bytes = class.get(&REAL).clone();
        if old {
            bytes[7] = 49;
        }
        *place.get_mut(&mut bytes) = value;
        parse_and_verify(&bytes);
    }
}
