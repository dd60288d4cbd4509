package java.util;

import java.io.Serializable;

@SuppressWarnings({"serial", "this-escape", "unchecked"})
public class ArrayDeque<E> extends AbstractCollection<E> implements Deque<E>, Cloneable, Serializable {
    /** A ring whose length is a power of two; unused slots are null. */
    private Object[] ring = new Object[16];
    private int head, size;

    public ArrayDeque() {}
    public ArrayDeque(int expectedSize) {}
    public ArrayDeque(Collection<? extends E> others) { addAll(others); }

    private int slot(int index) { return head + index & ring.length - 1; }
    public int size() { return size; }
    public boolean add(E element) { return offerLast(element); }
    public E peekFirst() { return (E) ring[head]; }
    public E peekLast() { return (E) ring[slot(size - 1)]; }
    public E pollFirst() { return size == 0 ? null : removeAt(0); }
    public E pollLast() { return size == 0 ? null : removeAt(size - 1); }
    public Iterator<E> iterator() { return new Indexed().iterator(); }
    public Iterator<E> descendingIterator() { return Collections.backwards(new Indexed().listIterator(size)); }

    public void addFirst(E element) {
        makeRoom(element);
        ring[head = slot(-1)] = element;
        size++;
    }

    public void addLast(E element) {
        makeRoom(element);
        ring[slot(size++)] = element;
    }

    private void makeRoom(E element) {
        if (element == null) throw new NullPointerException();
        if (size < ring.length) return;
        Object[] larger = new Object[size * 2];
        System.arraycopy(ring, head, larger, 0, size - head);
        System.arraycopy(ring, 0, larger, size - head, head);
        ring = larger;
        head = 0;
    }

    private E removeAt(int index) {
        E old = (E) ring[slot(index)];
        if (index < --size - index) {
            for (; index > 0; index--) ring[slot(index)] = ring[slot(index - 1)];
            ring[head] = null;
            head = slot(1);
        } else {
            for (; index < size; index++) ring[slot(index)] = ring[slot(index + 1)];
            ring[slot(size)] = null;
        }
        return old;
    }

    /** The deque as a list, for one iteration. */
    private final class Indexed extends AbstractList<E> {
        private int expectedSize = size;

        public int size() { return expectedSize; }

        public E get(int index) {
            if (size != expectedSize) throw new ConcurrentModificationException();
            return (E) ring[slot(index)];
        }

        public E remove(int index) {
            expectedSize--;
            return removeAt(index);
        }
    }

    public ArrayDeque<E> clone() {
        try {
            ArrayDeque<E> copy = (ArrayDeque<E>) super.clone();
            copy.ring = ring.clone();
            return copy;
        } catch (CloneNotSupportedException impossible) {
            throw new InternalError(impossible);
        }
    }
}
