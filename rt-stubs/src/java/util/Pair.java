package java.util;

/** What every map entry has in common. */
class Pair<K, V> implements Map.Entry<K, V> {
    K key;
    V value;

    Pair(K key, V value) {
        this.key = key;
        this.value = value;
    }

    public K getKey() { return key; }
    public V getValue() { return value; }
    public int hashCode() { return Objects.hashCode(key) ^ Objects.hashCode(value); }
    public String toString() { return key + "=" + value; }

    public boolean equals(Object other) {
        return other instanceof Map.Entry<?, ?> that && Objects.equals(key, that.getKey())
                && Objects.equals(value, that.getValue());
    }

    public V setValue(V value) {
        V old = this.value;
        this.value = value;
        return old;
    }
}
