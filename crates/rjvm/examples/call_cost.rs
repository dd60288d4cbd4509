//! Prints what a call from Rust into Java costs.

use std::hint::black_box;
use std::time::Instant;

use rjvm::Vm;

const ROUNDS: usize = 10;

/// The quickest round is the one that other processes disturbed least.
fn measure(what: &str, calls: i32, mut call: impl FnMut(i32) -> rjvm::Result<i32>) -> rjvm::Result<()> {
    let mut best = f64::MAX;
    for _ in 0..ROUNDS {
        let start = Instant::now();
        (0..calls).try_for_each(|number| call(black_box(number)).map(|result| _ = black_box(result)))?;
        best = best.min(start.elapsed().as_secs_f64() * 1e9 / f64::from(calls));
    }
    println!("{what}: {best:.0} ns a call");
    Ok(())
}

fn main() -> anyhow::Result<()> {
    let mut vm = Vm::builder().start()?;
    let sum = vm.method("java.lang.Integer", "sum")?;
    measure("Integer.sum, looked up once", 200_000, |number| vm.invoke(&sum, (number, 1)))?;
    measure("Integer.sum, by name", 20_000, |number| vm.call_static("java.lang.Integer", "sum", (number, 1)))?;
    Ok(())
}
