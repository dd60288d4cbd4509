package java.util.function;

import java.util.Objects;

public interface IntPredicate {
    boolean test(int value);

    default IntPredicate negate() { return (value) -> !test(value); }

    default IntPredicate and(IntPredicate next) {
        Objects.requireNonNull(next);
        return (value) -> test(value) && next.test(value);
    }

    default IntPredicate or(IntPredicate next) {
        Objects.requireNonNull(next);
        return (value) -> test(value) || next.test(value);
    }
}
