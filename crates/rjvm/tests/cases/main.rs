//! Runs the cases in the top-level `tests/` folder, whose README describes them.

mod case;
mod compile;
mod run;

use std::path::Path;
use std::sync::{Arc, LazyLock};

use libtest_mimic::{Arguments, Trial};
use rjvm_loader::source::Jdk;

use crate::case::Case;
use crate::run::Vm;

static JDK: LazyLock<Jdk> =
    LazyLock::new(|| Jdk::discover(None).unwrap_or_else(|error| panic!("the tests need a JDK: {error}")));

fn main() -> std::process::ExitCode {
    let arguments = Arguments::from_args();
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests");
    let (mut trials, mut selected) = (Vec::new(), Vec::new());
    for case in Case::all_in(&root).into_iter().map(Arc::new) {
        for vm in Vm::all_for(&case) {
            let (name, is_skipped) = (format!("{}{}", case.name, vm.suffix()), vm.skips(&case));
            let shared = Arc::clone(&case);
            let trial = Trial::test(name, move || Ok(run::check(&shared, vm)?)).with_ignored_flag(is_skipped);
            if !is_skipped && !arguments.is_filtered_out(&trial) {
                selected.push(Arc::clone(&case));
            }
            trials.push(trial);
        }
    }
    selected.dedup_by(|a, b| Arc::ptr_eq(a, b));
    if !arguments.list {
        compile::all_stale(selected.iter().map(|case| &**case));
    }
    libtest_mimic::run(&arguments, trials).exit_code()
}
