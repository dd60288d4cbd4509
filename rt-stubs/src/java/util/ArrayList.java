package java.util;

import java.io.Serializable;
import java.util.function.Consumer;
import java.util.function.Predicate;

@SuppressWarnings({"serial", "this-escape", "unchecked"})
public class ArrayList<E> extends AbstractList<E> implements RandomAccess, Cloneable, Serializable {
    private Object[] elements;
    private int size;

    public ArrayList() { this(0); }

    public ArrayList(int capacity) {
        if (capacity < 0) throw new IllegalArgumentException("Illegal Capacity: " + capacity);
        elements = new Object[capacity];
    }

    public ArrayList(Collection<? extends E> others) {
        this(0);
        insertAll(0, others.toArray());
    }

    public int size() { return size; }

    public E get(int index) {
        return (E) elements[index >= 0 && index < size ? index : Objects.checkIndex(index, size)];
    }

    public Object[] toArray() { return Arrays.copyOf(elements, size); }
    public void trimToSize() { elements = Arrays.copyOf(elements, size); }

    public boolean addAll(int index, Collection<? extends E> others) {
        return insertAll(checkPosition(index), others.toArray());
    }

    public void ensureCapacity(int capacity) {
        if (capacity <= elements.length) return;
        Object[] larger = new Object[Math.max(capacity, size + size / 2 + 8)];
        System.arraycopy(elements, 0, larger, 0, size);
        elements = larger;
    }

    public E set(int index, E element) {
        E old = (E) elements[Objects.checkIndex(index, size)];
        elements[index] = element;
        return old;
    }

    public boolean add(E element) {
        if (size == elements.length) ensureCapacity(size + 1);
        modCount++;
        elements[size++] = element;
        return true;
    }

    public void add(int index, E element) { insertAll(checkPosition(index), new Object[] {element}); }

    private boolean insertAll(int index, Object[] added) {
        ensureCapacity(size + added.length);
        System.arraycopy(elements, index, elements, index + added.length, size - index);
        System.arraycopy(added, 0, elements, index, added.length);
        size += added.length;
        modCount++;
        return added.length > 0;
    }

    public E remove(int index) {
        E old = (E) elements[Objects.checkIndex(index, size)];
        removeRange(index, index + 1);
        return old;
    }

    protected void removeRange(int from, int to) {
        System.arraycopy(elements, to, elements, from, size - to);
        for (int i = from; i < to; i++) elements[--size] = null;
        modCount++;
    }

    public boolean removeIf(Predicate<? super E> unwanted) {
        ArrayList<E> kept = new ArrayList<>(size);
        forEach(element -> {
            if (!unwanted.test(element)) kept.add(element);
        });
        if (kept.size == size) return false;
        elements = kept.elements;
        size = kept.size;
        modCount++;
        return true;
    }

    public void forEach(Consumer<? super E> action) {
        for (int i = 0, expected = modCount; i < size; i++) {
            action.accept((E) elements[i]);
            checkUnchanged(expected);
        }
    }

    public void sort(Comparator<? super E> order) {
        Arrays.sort((E[]) elements, 0, size, order);
        modCount++;
    }

    public Object clone() {
        try {
            ArrayList<?> copy = (ArrayList<?>) super.clone();
            copy.elements = elements.clone();
            return copy;
        } catch (CloneNotSupportedException impossible) {
            throw new InternalError(impossible);
        }
    }
}
