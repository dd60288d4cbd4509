package java.util;

import java.io.Serializable;

@SuppressWarnings({"serial", "this-escape", "unchecked"})
public class LinkedList<E> extends AbstractList<E> implements Deque<E>, Cloneable, Serializable {
    private static final class Node<E> {
        E element;
        Node<E> previous = this, next = this;
    }

    /** Closes the ring of nodes; its element is null. */
    private Node<E> end = new Node<>();
    private int size;

    public LinkedList() {}
    public LinkedList(Collection<? extends E> others) { addAll(others); }

    public int size() { return size; }
    public void addFirst(E element) { link(element, end.next); }
    public void addLast(E element) { link(element, end); }
    public E peekFirst() { return end.next.element; }
    public E peekLast() { return end.previous.element; }
    public E pollFirst() { return size == 0 ? null : unlink(end.next); }
    public E pollLast() { return size == 0 ? null : unlink(end.previous); }
    public E get(int index) { return existing(index).element; }
    public void add(int index, E element) { link(element, nodeAt(checkPosition(index))); }
    public E remove(int index) { return unlink(existing(index)); }
    public ListIterator<E> listIterator(int index) { return new Cursor(checkPosition(index)); }
    public Iterator<E> descendingIterator() { return Collections.backwards(listIterator(size)); }

    public E set(int index, E element) {
        Node<E> node = existing(index);
        E old = node.element;
        node.element = element;
        return old;
    }

    private Node<E> existing(int index) {
        if (index < 0 || index >= size) throw new IndexOutOfBoundsException("Index: " + index + ", Size: " + size);
        return nodeAt(index);
    }

    private Node<E> nodeAt(int index) {
        Node<E> node = end;
        if (index < size / 2) for (int i = -1; i < index; i++) node = node.next;
        else for (int i = size; i > index; i--) node = node.previous;
        return node;
    }

    private void link(E element, Node<E> next) {
        Node<E> node = new Node<>();
        node.element = element;
        node.next = next;
        node.previous = next.previous;
        next.previous = node.previous.next = node;
        size++;
        modCount++;
    }

    private E unlink(Node<E> node) {
        node.previous.next = node.next;
        node.next.previous = node.previous;
        size--;
        modCount++;
        return node.element;
    }

    private final class Cursor implements ListIterator<E> {
        private Node<E> next, last;
        private int index, expected = modCount;

        Cursor(int index) { next = nodeAt(this.index = index); }

        public boolean hasNext() { return index < size; }
        public boolean hasPrevious() { return index > 0; }
        public int nextIndex() { return index; }
        public int previousIndex() { return index - 1; }
        public void set(E element) { lastNode().element = element; }

        public E next() {
            checkUnchanged(expected);
            if (!hasNext()) throw new NoSuchElementException();
            next = (last = next).next;
            index++;
            return last.element;
        }

        public E previous() {
            checkUnchanged(expected);
            if (!hasPrevious()) throw new NoSuchElementException();
            last = next = next.previous;
            index--;
            return last.element;
        }

        private Node<E> lastNode() {
            checkUnchanged(expected);
            if (last == null) throw new IllegalStateException();
            return last;
        }

        public void remove() {
            unlink(lastNode());
            if (next == last) next = last.next;
            else index--;
            last = null;
            expected++;
        }

        public void add(E element) {
            checkUnchanged(expected);
            link(element, next);
            last = null;
            index++;
            expected++;
        }
    }

    public Object clone() {
        try {
            LinkedList<E> copy = (LinkedList<E>) super.clone();
            copy.end = new Node<>();
            copy.size = 0;
            copy.addAll(this);
            return copy;
        } catch (CloneNotSupportedException impossible) {
            throw new InternalError(impossible);
        }
    }
}
