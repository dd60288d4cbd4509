package java.util.function;

import java.util.Objects;

public interface LongPredicate {
    boolean test(long value);

    default LongPredicate negate() { return (value) -> !test(value); }

    default LongPredicate and(LongPredicate next) {
        Objects.requireNonNull(next);
        return (value) -> test(value) && next.test(value);
    }

    default LongPredicate or(LongPredicate next) {
        Objects.requireNonNull(next);
        return (value) -> test(value) || next.test(value);
    }
}
