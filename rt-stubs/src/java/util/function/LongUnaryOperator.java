package java.util.function;

import java.util.Objects;

public interface LongUnaryOperator {
    long applyAsLong(long value);

    static LongUnaryOperator identity() { return value -> value; }

    default LongUnaryOperator andThen(LongUnaryOperator next) {
        Objects.requireNonNull(next);
        return value -> next.applyAsLong(applyAsLong(value));
    }

    default LongUnaryOperator compose(LongUnaryOperator first) { return first.andThen(this); }
}
