package java.util;

import java.io.Serializable;

@SuppressWarnings({"serial", "this-escape"})
public class TreeSet<E> extends MapKeys<E, NavigableMap<E, Object>> implements NavigableSet<E>, Cloneable, Serializable {
    /** False for the keys of a program's map. */
    private boolean canAdd = true;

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

    TreeSet(NavigableMap<E, Object> map, boolean canAdd) {
        super(map);
        this.canAdd = canAdd;
    }

    public boolean add(E element) {
        if (!canAdd) throw new UnsupportedOperationException();
        return super.add(element);
    }

    public boolean remove(Object element) { return map.keySet().remove(element); }
    public NavigableSet<E> descendingSet() { return keysOf(map.descendingMap()); }
    public Iterator<E> descendingIterator() { return descendingSet().iterator(); }
    public NavigableSet<E> headSet(E to, boolean inclusive) { return keysOf(map.headMap(to, inclusive)); }
    public NavigableSet<E> tailSet(E from, boolean inclusive) { return keysOf(map.tailMap(from, inclusive)); }
    public SortedSet<E> headSet(E to) { return headSet(to, false); }
    public SortedSet<E> tailSet(E from) { return tailSet(from, true); }
    public SortedSet<E> subSet(E from, E to) { return subSet(from, true, to, false); }
    public Object clone() { return cloneOver(new TreeMap<>(map)); }
    private NavigableSet<E> keysOf(NavigableMap<E, Object> view) { return new TreeSet<>(view, canAdd); }

    public NavigableSet<E> subSet(E from, boolean withFrom, E to, boolean withTo) {
        return keysOf(map.subMap(from, withFrom, to, withTo));
    }
}
