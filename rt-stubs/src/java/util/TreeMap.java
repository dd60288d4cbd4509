package java.util;

import java.io.Serializable;

@SuppressWarnings({"serial", "this-escape", "unchecked"})
public class TreeMap<K, V> extends OrderedMap<K, V> implements Cloneable, Serializable {
    private RedBlackTree<K, V> tree = new RedBlackTree<>();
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
    RedBlackTree.Node<K, V> end(boolean last) { return tree.root == null ? null : tree.root.extreme(last); }
    RedBlackTree.Node<K, V> after(RedBlackTree.Node<K, V> node) { return node.neighbour(true); }
    MapRange<K, V> asRange() { return new MapRange<>(this); }
    RedBlackTree<K, V> tree() { return tree; }

    RedBlackTree.Node<K, V> findEntry(Object key) {
        if (order == null) Objects.requireNonNull(key);
        RedBlackTree.Node<K, V> node = tree.root;
        for (int side; node != null && (side = Arrays.compare(order, (K) key, node.key)) != 0; ) {
            node = node.child(side > 0);
        }
        return node;
    }

    RedBlackTree.Node<K, V> nearest(K key, boolean above, boolean inclusive) {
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

    public Object clone() {
        try {
            TreeMap<K, V> copy = (TreeMap<K, V>) super.clone();
            copy.tree = new RedBlackTree<>();
            copy.putAll(this);
            return copy;
        } catch (CloneNotSupportedException impossible) {
            throw new InternalError(impossible);
        }
    }
}
