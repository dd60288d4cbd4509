package java.util;

/** A search tree over one crowded bin of a {@link HashMap}, ordered by hash and then by key. */
final class BinIndex<K, V> {
    private final RedBlackTree<HashMap.Node<K, V>, Void> tree = new RedBlackTree<>();

    HashMap.Node<K, V> root() { return tree.root.key; }
    HashMap.Node<K, V> find(int hash, Object key) { return AbstractMap.keyOf(find(tree.root, hash, key)); }
    void remove(HashMap.Node<K, V> node) { tree.delete(find(tree.root, node.hash, node.key)); }
    boolean isShallow() { return tree.root.right == null || tree.root.left == null || tree.root.left.left == null; }

    private static int compare(int hash, Object key, HashMap.Node<?, ?> node) {
        if (hash != node.hash) return hash < node.hash ? -1 : 1;
        if (!(key instanceof Comparable<?>) || node.key == null || node.key.getClass() != key.getClass()) return 0;
        try {
            return Arrays.compare(null, key, node.key);
        } catch (ClassCastException comparableToAnotherClass) {
            return 0;
        }
    }

    private RedBlackTree.Node<HashMap.Node<K, V>, Void> find(RedBlackTree.Node<HashMap.Node<K, V>, Void> at, int hash,
            Object key) {
        while (at != null && !at.key.matches(hash, key)) {
            int order = compare(hash, key, at.key);
            var onRight = order == 0 ? find(at.right, hash, key) : null;
            if (onRight != null) return onRight;
            at = at.child(order > 0);
        }
        return at;
    }

    /** Returns the entry that the new one was hung under, or null for the first. */
    HashMap.Node<K, V> add(HashMap.Node<K, V> node) {
        RedBlackTree.Node<HashMap.Node<K, V>, Void> parent = null;
        int order = 0;
        for (var at = tree.root; at != null; at = at.child(order > 0)) {
            parent = at;
            order = compare(node.hash, node.key, at.key);
            Object a = node.key, b = at.key.key;
            if (order == 0 && a != null && b != null) order = a.getClass().getName().compareTo(b.getClass().getName());
            if (order == 0) order = System.identityHashCode(a) - System.identityHashCode(b);
        }
        tree.insert(parent, order > 0, node, null);
        return AbstractMap.keyOf(parent);
    }
}
