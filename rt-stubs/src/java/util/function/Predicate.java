package java.util.function;

import java.util.Objects;

public interface Predicate<T> {
    boolean test(T t);

    default Predicate<T> negate() { return (t) -> !test(t); }

    default Predicate<T> and(Predicate<? super T> next) {
        Objects.requireNonNull(next);
        return (t) -> test(t) && next.test(t);
    }

    default Predicate<T> or(Predicate<? super T> next) {
        Objects.requireNonNull(next);
        return (t) -> test(t) || next.test(t);
    }

    static <T> Predicate<T> isEqual(Object target) { return t -> Objects.equals(target, t); }
    static <T> Predicate<T> not(Predicate<? super T> target) { return target.negate()::test; }
}
