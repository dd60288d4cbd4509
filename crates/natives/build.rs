//! Builds the stand-in for `libjvm.so` that `src/shim` embeds, and JNI's variadic functions.

use std::path::PathBuf;
use std::{env, fs};

const SYMBOLS: &str = "src/shim/symbols.txt";
const VARIADIC: &str = "src/jni/variadic.c";
const JIO: &str = "src/shim/jio.c";

fn main() {
    build_shim(PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR")));
    println!("cargo::rerun-if-changed={VARIADIC}");
    cc::Build::new().opt_level(2).file(VARIADIC).compile("rjvm_variadic");
}

fn build_shim(out: PathBuf) {
    println!("cargo::rerun-if-changed={SYMBOLS}\ncargo::rerun-if-changed={JIO}");
    let list = fs::read_to_string(SYMBOLS).expect("the list of symbols is readable");
    let symbols: Vec<&str> = list.lines().collect();
    assert!(symbols.is_sorted_by(|a, b| a < b), "{SYMBOLS} must be sorted, without repeats");
    let write = |name: &str, text: &str| fs::write(out.join(name), text).expect("OUT_DIR is writable");
    write("shim_symbols.rs", &format!("{symbols:?}"));
    write("shim.s", &jump_table(&symbols));
    write("shim.map", "SUNWprivate_1.1 { global: JVM_*; JNI_*; jio_*; rjvm_slots; local: *; };");

    let compiler = cc::Build::new().opt_level(2).debug(false).pic(true).get_compiler();
    let mut command = compiler.to_command();
    command.arg(fs::canonicalize(JIO).expect("jio.c exists")).current_dir(&out);
    command.args(["shim.s", "-o", "libjvm.so", "-shared", "-nostartfiles", "-s"]);
    // Each segment less is one mapping less at start-up.
    command.arg("-Wl,-soname,libjvm.so,--version-script=shim.map,-z,noexecstack,-z,noseparate-code,-z,norelro");
    match command.status() {
        Ok(status) => assert!(status.success(), "{command:?} failed"),
        Err(error) => panic!("building rjvm needs a C compiler, and {:?} cannot be run: {error}", compiler.path()),
    }
}

/// x86-64 code in which function N jumps to the address in slot N. If that is null, it goes with N as its argument
/// to the address in the slot after the last. `r11` is free at a call, so the real arguments pass through untouched.
fn jump_table(symbols: &[&str]) -> String {
    let fallback = 8 * symbols.len();
    let mut code = format!(".bss\n.balign 8\n.globl rjvm_slots\nrjvm_slots:\n.Lslots: .zero {}\n.text\n", fallback + 8);
    for (index, name) in symbols.iter().enumerate() {
        code += &format!(
            ".globl {name}\n.type {name}, @function\n{name}:
                mov .Lslots+8*{index}(%rip), %r11
                test %r11, %r11
                jz 1f
                jmp *%r11
            1:  mov ${index}, %edi
                jmp *.Lslots+{fallback}(%rip)\n"
        );
    }
    code
}
