package java.util.function;

import java.util.Objects;

public interface Function<T, R> {
    R apply(T t);

    static <T> Function<T, T> identity() { return t -> t; }

    default <V> Function<T, V> andThen(Function<? super R, ? extends V> next) {
        Objects.requireNonNull(next);
        return t -> next.apply(apply(t));
    }

    default <V> Function<V, R> compose(Function<? super V, ? extends T> first) {
        Objects.requireNonNull(first);
        return v -> apply(first.apply(v));
    }
}
