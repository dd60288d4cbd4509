package java.util;

public interface NavigableMap<K, V> extends SortedMap<K, V> {
    Entry<K, V> firstEntry();
    Entry<K, V> lastEntry();
    Entry<K, V> pollFirstEntry();
    Entry<K, V> pollLastEntry();
    Entry<K, V> lowerEntry(K key);
    K lowerKey(K key);
    Entry<K, V> floorEntry(K key);
    K floorKey(K key);
    Entry<K, V> ceilingEntry(K key);
    K ceilingKey(K key);
    Entry<K, V> higherEntry(K key);
    K higherKey(K key);
    NavigableMap<K, V> descendingMap();
    NavigableMap<K, V> headMap(K to, boolean inclusive);
    NavigableMap<K, V> tailMap(K from, boolean inclusive);
    NavigableMap<K, V> subMap(K from, boolean withFrom, K to, boolean withTo);
    NavigableSet<K> navigableKeySet();
    NavigableSet<K> descendingKeySet();
}
