//! Stable Rust does not promise tail calls, so handlers use them only in the builds known to make them.

fn main() {
    let is_optimized = matches!(std::env::var("OPT_LEVEL").as_deref(), Ok("2" | "3"));
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(tail_calls)");
    if is_optimized && std::env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_none() {
        println!("cargo::rustc-cfg=tail_calls");
    }
}
