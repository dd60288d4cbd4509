//! Counts how often each optimized instruction runs, for `tools/choose_sequences.py`. Not part of a normal build.
//!
//! With `RJVM_CENSUS=NAME`, `NAME.code` lists the instructions and `NAME.counts` has a word for each address.

use std::cell::RefCell;
use std::fs::File;
use std::io::Write;
use std::sync::LazyLock;

use memmap2::MmapRaw;
use rjvm_heap::address_space::METADATA;
use rjvm_runtime::code::{Code, UNIT};

use super::instructions::Op;
use super::outcomes::Flow;
use super::unit::Unit;

fn create(extension: &str) -> File {
    let name = std::env::var("RJVM_CENSUS").expect("RJVM_CENSUS names the output");
    let path = format!("{name}.{extension}");
    File::options().read(true).write(true).create(true).truncate(true).open(path).expect("a writable folder")
}

static CODE: LazyLock<File> = LazyLock::new(|| create("code"));
static COUNTS: LazyLock<MmapRaw> = LazyLock::new(|| {
    let file = create("counts");
    file.set_len((METADATA.len() / UNIT * size_of::<u64>()) as u64)
        .and_then(|()| MmapRaw::map_raw(&file))
        .expect("a sparse file")
});

thread_local! {
    static ASSEMBLED: RefCell<Vec<(u32, Op, u8)>> = const { RefCell::new(Vec::new()) };
}

fn index_of(address: u32) -> usize {
    (address as usize - METADATA.start) / UNIT
}

#[inline(never)]
pub fn record(ip: &Unit) {
    // SAFETY: the file has a word for each unit of the metadata range. Counts lost to a race do not matter.
    unsafe { *COUNTS.as_mut_ptr().cast::<u64>().add(index_of(ip.address())) += 1 };
}

pub fn assembled(instructions: Vec<(u32, Op, u8)>) {
    ASSEMBLED.set(instructions);
}

pub fn installed(code: &Code) {
    let mut text = format!("method {} {}\n", code.generation, code.tables.method);
    for (unit, op, mode) in ASSEMBLED.take() {
        let ends = op.form().is_call || op.form().flow == Flow::Away;
        text += &format!("{} {op:?} {mode} {}\n", index_of(code.start()) + unit as usize, u8::from(ends));
    }
    (&*CODE).write_all(text.as_bytes()).expect("a writable file");
}
