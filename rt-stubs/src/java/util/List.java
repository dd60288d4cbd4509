package java.util;

import java.util.function.UnaryOperator;

@SuppressWarnings("unchecked")
public interface List<E> extends Collection<E> {
    E get(int index);
    E set(int index, E element);
    void add(int index, E element);
    boolean addAll(int index, Collection<? extends E> others);
    E remove(int index);
    int indexOf(Object element);
    int lastIndexOf(Object element);
    ListIterator<E> listIterator();
    ListIterator<E> listIterator(int index);
    List<E> subList(int from, int to);

    default void replaceAll(UnaryOperator<E> change) {
        for (ListIterator<E> each = listIterator(); each.hasNext(); ) each.set(change.apply(each.next()));
    }

    default void sort(Comparator<? super E> order) {
        E[] sorted = (E[]) toArray();
        Arrays.sort(sorted, order);
        Collections.overwrite(this, sorted);
    }

    static <E> List<E> copyOf(Collection<? extends E> elements) { return ReadOnly.list(elements.toArray()); }

    @SafeVarargs
    static <E> List<E> of(E... elements) { return ReadOnly.list(elements.clone()); }

    static <E> List<E> of() { return ReadOnly.list(); }
    static <E> List<E> of(E e1) { return ReadOnly.list(e1); }
    static <E> List<E> of(E e1, E e2) { return ReadOnly.list(e1, e2); }
    static <E> List<E> of(E e1, E e2, E e3) { return ReadOnly.list(e1, e2, e3); }
    static <E> List<E> of(E e1, E e2, E e3, E e4) { return ReadOnly.list(e1, e2, e3, e4); }
    static <E> List<E> of(E e1, E e2, E e3, E e4, E e5) { return ReadOnly.list(e1, e2, e3, e4, e5); }
    static <E> List<E> of(E e1, E e2, E e3, E e4, E e5, E e6) { return ReadOnly.list(e1, e2, e3, e4, e5, e6); }

    static <E> List<E> of(E e1, E e2, E e3, E e4, E e5, E e6, E e7) {
        return ReadOnly.list(e1, e2, e3, e4, e5, e6, e7);
    }

    static <E> List<E> of(E e1, E e2, E e3, E e4, E e5, E e6, E e7, E e8) {
        return ReadOnly.list(e1, e2, e3, e4, e5, e6, e7, e8);
    }

    static <E> List<E> of(E e1, E e2, E e3, E e4, E e5, E e6, E e7, E e8, E e9) {
        return ReadOnly.list(e1, e2, e3, e4, e5, e6, e7, e8, e9);
    }

    static <E> List<E> of(E e1, E e2, E e3, E e4, E e5, E e6, E e7, E e8, E e9, E e10) {
        return ReadOnly.list(e1, e2, e3, e4, e5, e6, e7, e8, e9, e10);
    }
}
