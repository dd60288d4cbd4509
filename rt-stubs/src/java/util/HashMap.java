package java.util;

import java.io.Serializable;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Programs print their maps, so growth and the order within a bin follow the JDK's exactly. */
@SuppressWarnings({"serial", "this-escape", "unchecked"})
public class HashMap<K, V> extends AbstractMap<K, V> implements Cloneable, Serializable {
    private static final int MAX_BINS = 1 << 30, MIN_BINS_TO_INDEX = 64, CROWDED = 8, SPARSE = 6;

    static class Node<K, V> extends Pair<K, V> {
        final int hash;
        Node<K, V> next;

        Node(int hash, K key, V value) {
            super(key, value);
            this.hash = hash;
        }

        final boolean matches(int hash, Object key) {
            return this.hash == hash && (this.key == key || key != null && key.equals(this.key));
        }
    }

    private Node<K, V>[] bins;
    /** Parallel to the bins, and null until one is crowded. */
    private BinIndex<K, V>[] indexes;
    private final float loadFactor;
    /** The size to grow at; before the first insertion, the number of bins to start with. */
    private int limit;
    private int size;
    int modCount;

    public HashMap() { loadFactor = 0.75f; }
    public HashMap(int capacity) { this(capacity, 0.75f); }

    public HashMap(int capacity, float loadFactor) {
        if (capacity < 0) throw new IllegalArgumentException("Illegal initial capacity: " + capacity);
        if (!(loadFactor > 0)) throw new IllegalArgumentException("Illegal load factor: " + loadFactor);
        this.loadFactor = loadFactor;
        limit = binsFor(capacity);
    }

    public HashMap(Map<? extends K, ? extends V> other) {
        this();
        storeAll(other);
    }

    private static int binsFor(int capacity) {
        return capacity <= 1 ? 1 : Integer.highestOneBit(Math.min(capacity, MAX_BINS) - 1) * 2;
    }

    private BinIndex<K, V> indexOf(int bin) { return indexes == null ? null : indexes[bin]; }

    private static int hash(Object key) {
        int code = key == null ? 0 : key.hashCode();
        return code ^ code >>> 16;
    }

    // LinkedHashMap keeps its order through these.
    Node<K, V> newNode(int hash, K key, V value) { return new Node<>(hash, key, value); }
    void accessed(Node<K, V> node) {}
    void inserted() {}
    void removed(Node<K, V> node) {}

    Node<K, V> following(Node<K, V> node) {
        if (node != null && node.next != null) return node.next;
        for (int bin = node == null ? 0 : (node.hash & bins.length - 1) + 1; size > 0 && bin < bins.length; bin++) {
            if (bins[bin] != null) return bins[bin];
        }
        return null;
    }

    public int size() { return size; }
    public V put(K key, V value) { return store(key, value, true); }
    public V putIfAbsent(K key, V value) { return store(key, value, false); }
    public void putAll(Map<? extends K, ? extends V> other) { storeAll(other); }
    public V get(Object key) { return valueOr(key, null); }
    public V getOrDefault(Object key, V fallback) { return valueOr(key, fallback); }
    Node<K, V> findEntry(Object key) { return find(hash(key), key); }

    private V valueOr(Object key, V fallback) {
        Node<K, V> node = find(hash(key), key);
        if (node == null) return fallback;
        accessed(node);
        return node.value;
    }

    private Node<K, V> find(int hash, Object key) {
        if (bins == null) return null;
        int bin = hash & bins.length - 1;
        if (indexes != null && indexes[bin] != null) return indexes[bin].find(hash, key);
        Node<K, V> node = bins[bin];
        while (node != null && !node.matches(hash, key)) node = node.next;
        return node;
    }

    final void storeAll(Map<? extends K, ? extends V> other) {
        int count = other.size();
        if (bins == null && count > 0) limit = Math.max(limit, binsFor((int) (count / loadFactor + 1)));
        while (bins != null && count > limit) grow();
        for (Entry<? extends K, ? extends V> entry : other.entrySet()) store(entry.getKey(), entry.getValue(), true);
    }

    private V store(K key, V value, boolean overwrite) {
        int hash = hash(key);
        Node<K, V> node = find(hash, key);
        if (node != null) {
            accessed(node);
            return overwrite || node.value == null ? node.setValue(value) : node.value;
        }
        if (bins == null) grow();
        insert(newNode(hash, key, value), false);
        if (size > limit) grow();
        inserted();
        return null;
    }

    public V compute(K key, BiFunction<? super K, ? super V, ? extends V> change) {
        if (bins == null || size > limit) grow();
        int hash = hash(key), expected = modCount;
        Node<K, V> node = find(hash, key);
        V value = change.apply(key, valueOf(node));
        if (modCount != expected) throw new ConcurrentModificationException();
        if (node == null && value != null) {
            insert(newNode(hash, key, value), true);
            inserted();
        } else if (value != null) {
            node.value = value;
            accessed(node);
        } else if (node != null) {
            delete(node, true);
        }
        return value;
    }

    public V computeIfAbsent(K key, Function<? super K, ? extends V> make) {
        if (bins == null || size > limit) grow();
        Node<K, V> node = findEntry(key);
        if (node == null) return compute(key, (absent, unused) -> make.apply(absent));
        if (node.value == null) node.value = make.apply(key);
        if (node.value != null) accessed(node);
        return node.value;
    }

    private void insert(Node<K, V> node, boolean first) {
        int bin = node.hash & bins.length - 1, length = 0;
        size++;
        modCount++;
        if (indexOf(bin) != null) {
            link(bin, indexes[bin].add(node), node);
            putRootFirst(bin);
            return;
        }
        Node<K, V> last = null;
        for (Node<K, V> at = bins[bin]; at != null; at = at.next, length++) last = at;
        link(bin, first ? null : last, node);
        if (length + (first ? 1 : 0) < CROWDED) return;
        if (bins.length < MIN_BINS_TO_INDEX) grow();
        else index(bin);
    }

    private void link(int bin, Node<K, V> after, Node<K, V> node) {
        node.next = after == null ? bins[bin] : after.next;
        if (after == null) bins[bin] = node;
        else after.next = node;
    }

    private void unlink(int bin, Node<K, V> node) {
        Node<K, V> before = bins[bin];
        if (before == node) {
            bins[bin] = node.next;
        } else {
            while (before.next != node) before = before.next;
            before.next = node.next;
        }
    }

    private void index(int bin) {
        if (indexes == null) indexes = (BinIndex<K, V>[]) new BinIndex<?, ?>[bins.length];
        indexes[bin] = new BinIndex<>();
        for (Node<K, V> node = bins[bin]; node != null; node = node.next) indexes[bin].add(node);
        putRootFirst(bin);
    }

    private void putRootFirst(int bin) {
        Node<K, V> root = indexes[bin].root();
        unlink(bin, root);
        link(bin, null, root);
    }

    private void grow() {
        Node<K, V>[] old = bins;
        BinIndex<K, V>[] oldIndexes = indexes;
        if (old != null && old.length == MAX_BINS) {
            limit = Integer.MAX_VALUE;
            return;
        }
        int count = old != null ? old.length * 2 : limit > 0 ? limit : 16;
        bins = (Node<K, V>[]) new Node<?, ?>[count];
        indexes = oldIndexes == null ? null : (BinIndex<K, V>[]) new BinIndex<?, ?>[count];
        limit = old != null && old.length >= 16 && limit < MAX_BINS ? limit * 2 : (int) (count * loadFactor);
        for (int bin = 0; old != null && bin < old.length; bin++) {
            split(old[bin], bin, oldIndexes == null ? null : oldIndexes[bin]);
        }
    }

    private void split(Node<K, V> node, int low, BinIndex<K, V> index) {
        int high = low + bins.length / 2, lowCount = 0, highCount = 0;
        for (Node<K, V> lowLast = null, highLast = null, next; node != null; node = next) {
            next = node.next;
            if ((node.hash & bins.length - 1) == low) {
                link(low, lowLast, lowLast = node);
                lowCount++;
            } else {
                link(high, highLast, highLast = node);
                highCount++;
            }
        }
        if (index == null) return;
        if (lowCount > SPARSE && highCount == 0) indexes[low] = index;
        else if (lowCount > SPARSE) index(low);
        if (highCount > SPARSE && lowCount == 0) indexes[high] = index;
        else if (highCount > SPARSE) index(high);
    }

    public V remove(Object key) {
        Node<K, V> node = findEntry(key);
        if (node != null) delete(node, true);
        return valueOf(node);
    }

    private void delete(Node<K, V> node, boolean mayReorder) {
        int bin = node.hash & bins.length - 1;
        unlink(bin, node);
        BinIndex<K, V> index = indexOf(bin);
        if (index != null && (bins[bin] == null || mayReorder && index.isShallow())) {
            indexes[bin] = null;
        } else if (index != null) {
            index.remove(node);
            if (mayReorder) putRootFirst(bin);
        }
        size--;
        modCount++;
        removed(node);
    }

    public void clear() {
        if (size > 0) Arrays.fill(bins, null);
        indexes = null;
        size = 0;
        modCount++;
    }

    public Set<Entry<K, V>> entrySet() {
        return new Entries() {
            public Iterator<Entry<K, V>> iterator() { return new Cursor(); }
        };
    }

    private final class Cursor implements Iterator<Entry<K, V>> {
        private Node<K, V> next = following(null), last;
        private int expected = modCount;

        public boolean hasNext() { return next != null; }

        public Entry<K, V> next() {
            if (modCount != expected) throw new ConcurrentModificationException();
            if (next == null) throw new NoSuchElementException();
            next = following(last = next);
            return last;
        }

        public void remove() {
            if (last == null) throw new IllegalStateException();
            if (modCount != expected) throw new ConcurrentModificationException();
            delete(last, false);
            last = null;
            expected = modCount;
        }
    }

    public Object clone() {
        try {
            HashMap<K, V> copy = (HashMap<K, V>) super.clone();
            copy.detach();
            copy.storeAll(this);
            return copy;
        } catch (CloneNotSupportedException impossible) {
            throw new InternalError(impossible);
        }
    }

    /** Empties a shallow copy, leaving the original's nodes alone. */
    void detach() {
        bins = null;
        indexes = null;
        limit = size = 0;
    }
}
