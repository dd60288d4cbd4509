package java.util.function;

import java.util.Objects;

public interface Consumer<T> {
    void accept(T t);

    default Consumer<T> andThen(Consumer<? super T> next) {
        Objects.requireNonNull(next);
        return (t) -> {
            accept(t);
            next.accept(t);
        };
    }
}
