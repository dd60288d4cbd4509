package java.util;

public interface NavigableSet<E> extends SortedSet<E> {
    E pollFirst();
    E pollLast();
    E lower(E element);
    E floor(E element);
    E ceiling(E element);
    E higher(E element);
}
