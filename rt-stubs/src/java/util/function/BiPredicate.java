package java.util.function;

import java.util.Objects;

public interface BiPredicate<T, U> {
    boolean test(T t, U u);

    default BiPredicate<T, U> negate() { return (t, u) -> !test(t, u); }

    default BiPredicate<T, U> and(BiPredicate<? super T, ? super U> next) {
        Objects.requireNonNull(next);
        return (t, u) -> test(t, u) && next.test(t, u);
    }

    default BiPredicate<T, U> or(BiPredicate<? super T, ? super U> next) {
        Objects.requireNonNull(next);
        return (t, u) -> test(t, u) || next.test(t, u);
    }
}
