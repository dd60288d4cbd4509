package java.util.function;

import java.util.Objects;

public interface BiFunction<T, U, R> {
    R apply(T t, U u);

    default <V> BiFunction<T, U, V> andThen(Function<? super R, ? extends V> next) {
        Objects.requireNonNull(next);
        return (t, u) -> next.apply(apply(t, u));
    }
}
