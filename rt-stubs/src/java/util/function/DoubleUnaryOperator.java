package java.util.function;

import java.util.Objects;

public interface DoubleUnaryOperator {
    double applyAsDouble(double value);

    static DoubleUnaryOperator identity() { return value -> value; }

    default DoubleUnaryOperator andThen(DoubleUnaryOperator next) {
        Objects.requireNonNull(next);
        return value -> next.applyAsDouble(applyAsDouble(value));
    }

    default DoubleUnaryOperator compose(DoubleUnaryOperator first) { return first.andThen(this); }
}
