package java.util;

@SuppressWarnings("unchecked")
public abstract class AbstractList<E> extends AbstractCollection<E> implements List<E> {
    protected transient int modCount;

    protected AbstractList() {}

    public E set(int index, E element) { throw new UnsupportedOperationException(); }
    public void add(int index, E element) { throw new UnsupportedOperationException(); }
    public E remove(int index) { throw new UnsupportedOperationException(); }
    public void clear() { removeRange(0, size()); }
    public Iterator<E> iterator() { return listIterator(0); }
    public ListIterator<E> listIterator() { return listIterator(0); }
    public ListIterator<E> listIterator(int index) { return new Cursor(checkPosition(index)); }
    public int hashCode() { return Arrays.hashCode(toArray()); }

    public boolean equals(Object other) {
        return other == this || other instanceof List<?> that && Arrays.equals(toArray(), that.toArray());
    }

    final int checkPosition(int index) {
        if (index < 0 || index > size()) throw new IndexOutOfBoundsException("Index: " + index + ", Size: " + size());
        return index;
    }

    final void checkUnchanged(int expectedModCount) {
        if (modCount != expectedModCount) throw new ConcurrentModificationException();
    }

    public boolean add(E element) {
        add(size(), element);
        return true;
    }

    public boolean addAll(Collection<? extends E> others) { return addAll(size(), others); }

    public boolean addAll(int index, Collection<? extends E> others) {
        ListIterator<E> at = listIterator(index);
        Object[] added = others.toArray();
        for (Object element : added) at.add((E) element);
        return added.length > 0;
    }

    protected void removeRange(int from, int to) {
        for (ListIterator<E> each = listIterator(to); to > from; to--) {
            each.previous();
            each.remove();
        }
    }

    public int indexOf(Object element) {
        for (ListIterator<E> each = listIterator(); each.hasNext(); ) {
            if (Objects.equals(element, each.next())) return each.previousIndex();
        }
        return -1;
    }

    public int lastIndexOf(Object element) {
        for (ListIterator<E> each = listIterator(size()); each.hasPrevious(); ) {
            if (Objects.equals(element, each.previous())) return each.nextIndex();
        }
        return -1;
    }

    public List<E> subList(int from, int to) {
        if (from < 0) throw new IndexOutOfBoundsException("fromIndex = " + from);
        if (to > size()) throw new IndexOutOfBoundsException("toIndex = " + to);
        if (from > to) throw new IllegalArgumentException("fromIndex(" + from + ") > toIndex(" + to + ")");
        return new SubList<>(this, from, to - from);
    }

    private final class Cursor implements ListIterator<E> {
        private int next, last = -1, expected = modCount;

        Cursor(int next) { this.next = next; }

        public boolean hasNext() { return next != size(); }
        public boolean hasPrevious() { return next != 0; }
        public int nextIndex() { return next; }
        public int previousIndex() { return next - 1; }
        public void set(E element) { AbstractList.this.set(lastIndex(), element); }

        public E next() {
            checkUnchanged(expected);
            if (next >= size()) throw new NoSuchElementException();
            return get(last = next++);
        }

        public E previous() {
            checkUnchanged(expected);
            if (next <= 0) throw new NoSuchElementException();
            return get(last = --next);
        }

        private int lastIndex() {
            if (last < 0) throw new IllegalStateException();
            checkUnchanged(expected);
            return last;
        }

        public void remove() {
            AbstractList.this.remove(lastIndex());
            changed(last);
        }

        public void add(E element) {
            checkUnchanged(expected);
            AbstractList.this.add(next, element);
            changed(next + 1);
        }

        private void changed(int position) {
            next = position;
            last = -1;
            expected = modCount;
        }
    }

    private static final class SubList<E> extends AbstractList<E> {
        private final AbstractList<E> whole;
        private final int offset;
        private int size;

        SubList(AbstractList<E> whole, int offset, int size) {
            this.whole = whole;
            this.offset = offset;
            resized(size);
        }

        private void resized(int change) {
            size += change;
            modCount = whole.modCount;
        }

        public int size() {
            whole.checkUnchanged(modCount);
            return size;
        }

        public E get(int index) { return whole.get(offset + Objects.checkIndex(index, size())); }
        public E set(int index, E element) { return whole.set(offset + Objects.checkIndex(index, size()), element); }

        public void add(int index, E element) {
            whole.add(offset + checkPosition(index), element);
            resized(1);
        }

        public E remove(int index) {
            E old = whole.remove(offset + Objects.checkIndex(index, size()));
            resized(-1);
            return old;
        }

        protected void removeRange(int from, int to) {
            whole.removeRange(offset + from, offset + to);
            resized(from - to);
        }
    }
}
