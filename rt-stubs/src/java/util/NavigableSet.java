package java.util;

public interface NavigableSet<E> extends SortedSet<E> {
    E pollFirst();
    E pollLast();
    E lower(E element);
    E floor(E element);
    E ceiling(E element);
    E higher(E element);
    NavigableSet<E> descendingSet();
    Iterator<E> descendingIterator();
    NavigableSet<E> headSet(E to, boolean inclusive);
    NavigableSet<E> tailSet(E from, boolean inclusive);
    NavigableSet<E> subSet(E from, boolean withFrom, E to, boolean withTo);
}
