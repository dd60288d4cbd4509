package java.util;

/** What a {@code TreeMap} and its views share. Directions are those of the view. */
@SuppressWarnings("unchecked")
abstract class OrderedMap<K, V> extends AbstractMap<K, V> implements NavigableMap<K, V> {
    abstract RedBlackTree<K, V> tree();
    abstract MapRange<K, V> asRange();
    abstract RedBlackTree.Node<K, V> findEntry(Object key);
    abstract RedBlackTree.Node<K, V> end(boolean last);
    abstract RedBlackTree.Node<K, V> after(RedBlackTree.Node<K, V> node);
    abstract RedBlackTree.Node<K, V> nearest(K key, boolean above, boolean inclusive);

    public NavigableMap<K, V> descendingMap() { return asRange().flipped(); }
    public NavigableMap<K, V> headMap(K to, boolean inclusive) { return asRange().cut(to, true, inclusive); }
    public NavigableMap<K, V> tailMap(K from, boolean inclusive) { return asRange().cut(from, false, inclusive); }
    public SortedMap<K, V> headMap(K to) { return headMap(to, false); }
    public SortedMap<K, V> tailMap(K from) { return tailMap(from, true); }
    public SortedMap<K, V> subMap(K from, K to) { return subMap(from, true, to, false); }
    public NavigableSet<K> descendingKeySet() { return descendingMap().navigableKeySet(); }
    public NavigableSet<K> navigableKeySet() { return new TreeSet<>((NavigableMap<K, Object>) this, false); }

    public NavigableMap<K, V> subMap(K from, boolean withFrom, K to, boolean withTo) {
        if (Arrays.compare(comparator(), from, to) > 0) throw new IllegalArgumentException("fromKey > toKey");
        return asRange().between(from, withFrom, to, withTo);
    }

    public K firstKey() { return Collections.nonEmpty(keySet()).iterator().next(); }
    public K lastKey() { return isEmpty() ? firstKey() : end(true).key; }
    public Entry<K, V> firstEntry() { return snapshot(end(false)); }
    public Entry<K, V> lastEntry() { return snapshot(end(true)); }
    public Entry<K, V> pollFirstEntry() { return take(end(false)); }
    public Entry<K, V> pollLastEntry() { return take(end(true)); }
    public V remove(Object key) { return valueOf(take(findEntry(key))); }
    public Entry<K, V> lowerEntry(K key) { return snapshot(nearest(key, false, false)); }
    public K lowerKey(K key) { return keyOf(nearest(key, false, false)); }
    public Entry<K, V> floorEntry(K key) { return snapshot(nearest(key, false, true)); }
    public K floorKey(K key) { return keyOf(nearest(key, false, true)); }
    public Entry<K, V> ceilingEntry(K key) { return snapshot(nearest(key, true, true)); }
    public K ceilingKey(K key) { return keyOf(nearest(key, true, true)); }
    public Entry<K, V> higherEntry(K key) { return snapshot(nearest(key, true, false)); }
    public K higherKey(K key) { return keyOf(nearest(key, true, false)); }
    private Entry<K, V> snapshot(Entry<K, V> node) { return node == null ? null : new SimpleImmutableEntry<>(node); }

    private Entry<K, V> take(RedBlackTree.Node<K, V> node) {
        Entry<K, V> entry = snapshot(node);
        if (node != null) tree().delete(node);
        return entry;
    }

    public Set<Entry<K, V>> entrySet() {
        return new Entries() {
            public Iterator<Entry<K, V>> iterator() { return new Cursor(); }
        };
    }

    private final class Cursor implements Iterator<Entry<K, V>> {
        private RedBlackTree.Node<K, V> next = end(false), last;
        private int expected = tree().modCount;

        public boolean hasNext() { return next != null; }

        public Entry<K, V> next() {
            if (next == null) throw new NoSuchElementException();
            if (tree().modCount != expected) throw new ConcurrentModificationException();
            next = after(last = next);
            return last;
        }

        public void remove() {
            if (last == null) throw new IllegalStateException();
            if (tree().modCount != expected) throw new ConcurrentModificationException();
            // Deleting a node with two children moves its successor's entry into it.
            if (last.left != null && last.right != null && next == last.neighbour(true)) next = last;
            tree().delete(last);
            last = null;
            expected = tree().modCount;
        }
    }
}
