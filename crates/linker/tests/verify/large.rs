//! Methods near the size limit, in shapes that are quadratic for a plain verifier. They stay within the step limit.

use crate::assembler::outcome;

fn repeat(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| piece(number) + " ").collect()
}

fn store(local: usize) -> String {
    format!("iconst_0 wide istore {} {}", local / 256, local % 256)
}

#[test]
fn many_locals_and_many_branches() {
    let body = repeat(7000, |n| format!("{} iload_0 ifeq>a{n} a{n}: {{I|}}", store(1 + 9 * n)));
    for major in [49, 61] {
        assert_eq!(outcome(major, &format!("m(I)V locals=65535 {body} return")), "ok");
    }
}

#[test]
fn many_handlers_over_many_stores() {
    let body = repeat(10_000, |n| format!("a{n}: {} catch:a{n},h,h", store(n)));
    for major in [49, 61] {
        assert_eq!(
            outcome(major, &format!("m()V locals=65535 {body} return h: {{|java/lang/Throwable}} athrow")),
            "ok"
        );
    }
}

#[test]
fn blocks_in_reverse_order() {
    let body = repeat(4000, |n| format!("a{}: {} goto>a{n}", n + 1, store(n)));
    assert_eq!(outcome(49, &format!("m()V locals=4000 goto>a4000 a0: return {body}")), "ok");
}

#[test]
fn nested_subroutines_called_twice_each() {
    let body = repeat(100, |n| format!("s{n}: astore {n} jsr>s{0} jsr>s{0} ret {n}", n + 1));
    assert_eq!(outcome(49, &format!("m()V locals=101 jsr>s0 return {body} s100: astore 100 ret 100")), "ok");
}

#[test]
fn a_contrived_method_meets_the_limit() {
    let handlers = repeat(12_000, |n| format!("a{n}: athrow catch:a{n},end,a{n}"));
    assert!(outcome(49, &format!("m()V aconst_null {handlers} end:")).contains("Too complex"));
}
