package java.util.function;

import java.util.Objects;

public interface DoublePredicate {
    boolean test(double value);

    default DoublePredicate negate() { return (value) -> !test(value); }

    default DoublePredicate and(DoublePredicate next) {
        Objects.requireNonNull(next);
        return (value) -> test(value) && next.test(value);
    }

    default DoublePredicate or(DoublePredicate next) {
        Objects.requireNonNull(next);
        return (value) -> test(value) || next.test(value);
    }
}
