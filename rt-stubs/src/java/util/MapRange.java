package java.util;

/** A live view of part of a {@code TreeMap}, in either direction. */
@SuppressWarnings("unchecked")
final class MapRange<K, V> extends OrderedMap<K, V> {
    private static final class Bound<K> {
        final K key;
        final boolean inclusive;

        Bound(K key, boolean inclusive) {
            this.key = key;
            this.inclusive = inclusive;
        }
    }

    private final TreeMap<K, V> map;
    /** In the map's own order; null is no bound. */
    private final Bound<K> low, high;
    private final boolean descending;

    MapRange(TreeMap<K, V> map) { this(map, null, null, false); }

    private MapRange(TreeMap<K, V> map, Bound<K> low, Bound<K> high, boolean descending) {
        this.map = map;
        this.low = low;
        this.high = high;
        this.descending = descending;
    }

    RedBlackTree<K, V> tree() { return map.tree(); }
    MapRange<K, V> asRange() { return this; }
    MapRange<K, V> flipped() { return new MapRange<>(map, low, high, !descending); }
    RedBlackTree.Node<K, V> findEntry(Object key) { return covers((K) key, false) ? map.findEntry(key) : null; }
    RedBlackTree.Node<K, V> after(RedBlackTree.Node<K, V> node) { return clip(node.neighbour(!descending)); }
    public boolean isEmpty() { return end(false) == null; }

    private RedBlackTree.Node<K, V> clip(RedBlackTree.Node<K, V> at) {
        return at != null && covers(at.key, false) ? at : null;
    }

    private boolean covers(K key, boolean closed) { return !isPast(key, false, closed) && !isPast(key, true, closed); }

    private boolean isPast(K key, boolean top, boolean closed) {
        Bound<K> bound = top ? high : low;
        if (bound == null) return false;
        int side = Arrays.compare(map.comparator(), key, bound.key);
        return side == 0 ? !closed && !bound.inclusive : side > 0 == top;
    }

    MapRange<K, V> between(K from, boolean withFrom, K to, boolean withTo) {
        MapRange<K, V> tail = cut(from, false, withFrom), head = cut(to, true, withTo);
        return new MapRange<>(map, (descending ? head : tail).low, (descending ? tail : head).high, descending);
    }

    MapRange<K, V> cut(K key, boolean last, boolean inclusive) {
        if (!covers(key, !inclusive)) throw new IllegalArgumentException((last ? "to" : "from") + "Key out of range");
        Bound<K> bound = new Bound<>(key, inclusive);
        boolean top = last != descending;
        return new MapRange<>(map, top ? low : bound, top ? bound : high, descending);
    }

    RedBlackTree.Node<K, V> end(boolean last) {
        boolean top = last != descending;
        Bound<K> bound = top ? high : low;
        return clip(bound == null ? map.end(top) : map.nearest(bound.key, !top, bound.inclusive));
    }

    RedBlackTree.Node<K, V> nearest(K key, boolean above, boolean inclusive) {
        boolean up = above != descending;
        return isPast(key, !up, false) ? end(!above) : clip(map.nearest(key, up, inclusive));
    }

    public Comparator<? super K> comparator() {
        return descending ? Collections.reverseOrder(map.comparator()) : map.comparator();
    }

    public int size() {
        int size = 0;
        for (RedBlackTree.Node<K, V> node = end(false); node != null; node = after(node)) size++;
        return size;
    }

    public V put(K key, V value) {
        if (!covers(key, false)) throw new IllegalArgumentException("key out of range");
        return map.put(key, value);
    }
}
