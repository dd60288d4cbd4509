package java.util;

@SuppressWarnings({"serial", "this-escape"})
public class LinkedHashMap<K, V> extends HashMap<K, V> {
    private static final class Link<K, V> extends Node<K, V> {
        Link<K, V> older = this, newer = this;

        Link(int hash, K key, V value) { super(hash, key, value); }
    }

    /** Closes the ring of entries. */
    private Link<K, V> end = new Link<>(0, null, null);
    private boolean accessOrder;

    public LinkedHashMap() {}
    public LinkedHashMap(int capacity) { super(capacity); }
    public LinkedHashMap(int capacity, float loadFactor) { super(capacity, loadFactor); }
    public LinkedHashMap(Map<? extends K, ? extends V> other) { storeAll(other); }

    public LinkedHashMap(int capacity, float loadFactor, boolean accessOrder) {
        super(capacity, loadFactor);
        this.accessOrder = accessOrder;
    }

    protected boolean removeEldestEntry(Entry<K, V> eldest) { return false; }
    Node<K, V> newNode(int hash, K key, V value) { return append(new Link<>(hash, key, value)); }

    Node<K, V> following(Node<K, V> node) {
        Link<K, V> next = (node == null ? end : (Link<K, V>) node).newer;
        return next == end ? null : next;
    }

    void inserted() {
        Link<K, V> eldest = end.newer;
        if (removeEldestEntry(eldest)) super.remove(eldest.key);
    }

    void accessed(Node<K, V> node) {
        if (!accessOrder || node == end.older) return;
        removed(node);
        append((Link<K, V>) node);
        modCount++;
    }

    void removed(Node<K, V> node) {
        Link<K, V> link = (Link<K, V>) node;
        link.older.newer = link.newer;
        link.newer.older = link.older;
    }

    private Link<K, V> append(Link<K, V> link) {
        link.newer = end;
        link.older = end.older;
        return end.older = link.older.newer = link;
    }

    public void clear() {
        super.clear();
        end.older = end.newer = end;
    }

    void detach() {
        super.detach();
        end = new Link<>(0, null, null);
    }
}
