package java.util;

import java.io.Serializable;

@SuppressWarnings({"serial", "this-escape"})
public class TreeSet<E> extends MapKeys<E, TreeMap<E, Object>> implements NavigableSet<E>, Serializable {
    public TreeSet() { super(new TreeMap<>()); }
    public TreeSet(Comparator<? super E> order) { super(new TreeMap<>(order)); }

    public TreeSet(Collection<? extends E> others) {
        this();
        addAll(others);
    }

    public TreeSet(SortedSet<E> others) {
        this(others.comparator());
        addAll(others);
    }

    public Comparator<? super E> comparator() { return map.comparator(); }
    public E first() { return map.firstKey(); }
    public E last() { return map.lastKey(); }
    public E pollFirst() { return AbstractMap.keyOf(map.pollFirstEntry()); }
    public E pollLast() { return AbstractMap.keyOf(map.pollLastEntry()); }
    public E lower(E element) { return map.lowerKey(element); }
    public E floor(E element) { return map.floorKey(element); }
    public E ceiling(E element) { return map.ceilingKey(element); }
    public E higher(E element) { return map.higherKey(element); }
}
