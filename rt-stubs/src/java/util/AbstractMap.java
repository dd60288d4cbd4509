package java.util;

@SuppressWarnings("unchecked")
public abstract class AbstractMap<K, V> implements Map<K, V> {
    protected AbstractMap() {}

    /** Subclasses in this package look it up directly. */
    Entry<K, V> findEntry(Object key) {
        for (Entry<K, V> entry : entrySet()) if (Objects.equals(key, entry.getKey())) return entry;
        return null;
    }

    static <K> K keyOf(Entry<K, ?> entry) { return entry == null ? null : entry.getKey(); }
    static <V> V valueOf(Entry<?, V> entry) { return entry == null ? null : entry.getValue(); }
    public int size() { return entrySet().size(); }
    public boolean isEmpty() { return size() == 0; }
    public boolean containsKey(Object key) { return findEntry(key) != null; }
    public boolean containsValue(Object value) { return values().contains(value); }
    public V get(Object key) { return valueOf(findEntry(key)); }
    public V put(K key, V value) { throw new UnsupportedOperationException(); }
    public void clear() { entrySet().clear(); }
    public Set<K> keySet() { return new Keys(); }
    public int hashCode() { return entrySet().hashCode(); }

    public boolean equals(Object other) {
        return other == this || other instanceof Map<?, ?> that && entrySet().equals(that.entrySet());
    }

    public V remove(Object key) {
        Entry<K, V> entry = findEntry(key);
        V old = valueOf(entry);
        if (entry != null) entrySet().remove(entry);
        return old;
    }

    public void putAll(Map<? extends K, ? extends V> other) {
        for (Entry<? extends K, ? extends V> entry : other.entrySet()) put(entry.getKey(), entry.getValue());
    }

    public String toString() {
        StringJoiner out = new StringJoiner(", ", "{", "}");
        for (Entry<K, V> entry : entrySet()) out.add(show(entry.getKey()) + "=" + show(entry.getValue()));
        return out.toString();
    }

    private String show(Object part) { return part == this ? "(this Map)" : String.valueOf(part); }

    public Collection<V> values() {
        return new AbstractCollection<>() {
            public int size() { return AbstractMap.this.size(); }
            public Iterator<V> iterator() { return new Parts<>(false); }
        };
    }

    private final class Keys extends AbstractSet<K> {
        public int size() { return AbstractMap.this.size(); }
        public boolean contains(Object key) { return containsKey(key); }
        public Iterator<K> iterator() { return new Parts<>(true); }

        public boolean remove(Object key) {
            boolean present = containsKey(key);
            if (present) AbstractMap.this.remove(key);
            return present;
        }
    }

    private final class Parts<T> implements Iterator<T> {
        private final Iterator<Entry<K, V>> entries = entrySet().iterator();
        private final boolean keys;

        Parts(boolean keys) { this.keys = keys; }

        public boolean hasNext() { return entries.hasNext(); }
        public T next() { return (T) (keys ? entries.next().getKey() : entries.next().getValue()); }
        public void remove() { entries.remove(); }
    }

    /** The entry set of a map that overrides {@code size}, {@code findEntry} and {@code remove}. */
    abstract class Entries extends AbstractSet<Entry<K, V>> {
        public int size() { return AbstractMap.this.size(); }

        public boolean contains(Object other) {
            return other instanceof Entry<?, ?> entry && entry.equals(findEntry(entry.getKey()));
        }

        public boolean remove(Object other) {
            return contains(other) && keySet().remove(((Entry<?, ?>) other).getKey());
        }
    }

    public static class SimpleEntry<K, V> extends Pair<K, V> {
        public SimpleEntry(K key, V value) { super(key, value); }
        public SimpleEntry(Entry<? extends K, ? extends V> entry) { super(entry.getKey(), entry.getValue()); }
    }

    public static class SimpleImmutableEntry<K, V> extends Pair<K, V> {
        public SimpleImmutableEntry(K key, V value) { super(key, value); }
        public SimpleImmutableEntry(Entry<? extends K, ? extends V> entry) { super(entry.getKey(), entry.getValue()); }

        public V setValue(V value) { throw new UnsupportedOperationException(); }
    }
}
