package java.util;

/** The balancing of a search tree (Cormen et al., chapter 13). Its users compare the keys. */
final class RedBlackTree<K, V> {
    static final class Node<K, V> extends Pair<K, V> {
        Node<K, V> parent, left, right;
        boolean red = true;

        Node(K key, V value) { super(key, value); }

        Node<K, V> child(boolean onRight) { return onRight ? right : left; }
        boolean isRightChild() { return parent.right == this; }

        Node<K, V> extreme(boolean onRight) {
            Node<K, V> node = this;
            while (node.child(onRight) != null) node = node.child(onRight);
            return node;
        }

        Node<K, V> neighbour(boolean onRight) {
            if (child(onRight) != null) return child(onRight).extreme(!onRight);
            Node<K, V> node = this;
            while (node.parent != null && node.isRightChild() == onRight) node = node.parent;
            return node.parent;
        }
    }

    Node<K, V> root;
    int size, modCount;

    private static boolean isRed(Node<?, ?> node) { return node != null && node.red; }

    private void attach(Node<K, V> parent, boolean onRight, Node<K, V> child) {
        if (parent == null) root = child;
        else if (onRight) parent.right = child;
        else parent.left = child;
        if (child != null) child.parent = parent;
    }

    private void replace(Node<K, V> old, Node<K, V> node) {
        attach(old.parent, old.parent != null && old.isRightChild(), node);
    }

    /** Rotates the node above its parent. */
    private void raise(Node<K, V> node) {
        Node<K, V> parent = node.parent;
        boolean side = node.isRightChild();
        replace(parent, node);
        attach(parent, side, node.child(!side));
        attach(node, !side, parent);
    }

    void insert(Node<K, V> under, boolean onRight, K key, V value) {
        Node<K, V> node = new Node<>(key, value);
        attach(under, onRight, node);
        while (isRed(node.parent)) {
            Node<K, V> parent = node.parent, grandparent = parent.parent,
                    uncle = grandparent.child(!parent.isRightChild());
            grandparent.red = true;
            if (isRed(uncle)) {
                parent.red = uncle.red = false;
                node = grandparent;
                continue;
            }
            if (node.isRightChild() != parent.isRightChild()) raise(parent = node);
            parent.red = false;
            raise(parent);
            break;
        }
        root.red = false;
        size++;
        modCount++;
    }

    /** A node with two children stays, and takes over the entry of its successor. */
    void delete(Node<K, V> node) {
        if (node.left != null && node.right != null) {
            Node<K, V> successor = node.neighbour(true);
            node.key = successor.key;
            node.value = successor.value;
            node = successor;
        }
        Node<K, V> child = node.child(node.left == null);
        if (child != null) child.red = false;
        else if (!node.red) makeUpForBlack(node);
        replace(node, child);
        size--;
        modCount++;
    }

    private void makeUpForBlack(Node<K, V> node) {
        while (node != root && !node.red) {
            Node<K, V> parent = node.parent;
            boolean far = !node.isRightChild();
            Node<K, V> sibling = parent.child(far);
            if (sibling.red) {
                sibling.red = false;
                parent.red = true;
                raise(sibling);
            } else if (isRed(sibling.child(far))) {
                sibling.red = parent.red;
                parent.red = sibling.child(far).red = false;
                raise(sibling);
                return;
            } else if (isRed(sibling.child(!far))) {
                sibling.red = true;
                sibling.child(!far).red = false;
                raise(sibling.child(!far));
            } else {
                sibling.red = true;
                node = parent;
            }
        }
        node.red = false;
    }
}
