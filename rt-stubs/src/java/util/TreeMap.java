package java.util;

import java.io.Serializable;

@SuppressWarnings({"serial", "this-escape", "unchecked"})
public class TreeMap<K, V> extends AbstractMap<K, V> implements NavigableMap<K, V>, Serializable {
    private final RedBlackTree<K, V> tree = new RedBlackTree<>();
    private Comparator<? super K> order;

    public TreeMap() {}
    public TreeMap(Comparator<? super K> order) { this.order = order; }
    public TreeMap(Map<? extends K, ? extends V> other) { putAll(other); }

    public TreeMap(SortedMap<K, ? extends V> other) {
        this(other.comparator());
        putAll(other);
    }

    public int size() { return tree.size; }
    public Comparator<? super K> comparator() { return order; }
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
    private RedBlackTree.Node<K, V> end(boolean last) { return tree.root == null ? null : tree.root.extreme(last); }
    private Entry<K, V> snapshot(Entry<K, V> node) { return node == null ? null : new SimpleImmutableEntry<>(node); }

    private Entry<K, V> take(RedBlackTree.Node<K, V> node) {
        Entry<K, V> entry = snapshot(node);
        if (node != null) tree.delete(node);
        return entry;
    }

    RedBlackTree.Node<K, V> findEntry(Object key) {
        if (order == null) Objects.requireNonNull(key);
        RedBlackTree.Node<K, V> node = tree.root;
        for (int side; node != null && (side = Arrays.compare(order, (K) key, node.key)) != 0; ) {
            node = node.child(side > 0);
        }
        return node;
    }

    private RedBlackTree.Node<K, V> nearest(K key, boolean above, boolean inclusive) {
        RedBlackTree.Node<K, V> best = null;
        for (RedBlackTree.Node<K, V> node = tree.root; node != null; ) {
            int side = Arrays.compare(order, key, node.key);
            if (side == 0) return inclusive ? node : node.neighbour(above);
            if (side < 0 == above) best = node;
            node = node.child(side > 0);
        }
        return best;
    }

    public V put(K key, V value) {
        // Even the first key must be one that can be compared.
        int side = tree.root == null ? Arrays.compare(order, key, key) : 0;
        RedBlackTree.Node<K, V> parent = null;
        for (RedBlackTree.Node<K, V> node = tree.root; node != null; node = node.child(side > 0)) {
            side = Arrays.compare(order, key, (parent = node).key);
            if (side == 0) return node.setValue(value);
        }
        tree.insert(parent, side > 0, key, value);
        return null;
    }

    public Set<Entry<K, V>> entrySet() {
        return new Entries() {
            public Iterator<Entry<K, V>> iterator() { return new Cursor(); }
        };
    }

    private final class Cursor implements Iterator<Entry<K, V>> {
        private RedBlackTree.Node<K, V> next = end(false), last;
        private int expected = tree.modCount;

        public boolean hasNext() { return next != null; }

        public Entry<K, V> next() {
            if (next == null) throw new NoSuchElementException();
            if (tree.modCount != expected) throw new ConcurrentModificationException();
            next = (last = next).neighbour(true);
            return last;
        }

        public void remove() {
            if (last == null) throw new IllegalStateException();
            if (tree.modCount != expected) throw new ConcurrentModificationException();
            if (last.left != null && last.right != null) next = last;
            tree.delete(last);
            last = null;
            expected = tree.modCount;
        }
    }
}
