package java.util;

@SuppressWarnings("unchecked")
public abstract class AbstractCollection<E> implements Collection<E> {
    protected AbstractCollection() {}

    public boolean isEmpty() { return size() == 0; }
    public boolean add(E element) { throw new UnsupportedOperationException(); }
    public boolean contains(Object element) { return seek(element) != null; }
    public boolean removeAll(Collection<?> others) { return removeIf(others::contains); }
    public boolean retainAll(Collection<?> others) { return removeIf(element -> !others.contains(element)); }
    public void clear() { removeIf(element -> true); }
    public Object[] toArray() { return toArray(new Object[size()]); }

    /** An iterator that has just returned the element, or null. */
    private Iterator<E> seek(Object element) {
        for (Iterator<E> each = iterator(); each.hasNext(); ) if (Objects.equals(element, each.next())) return each;
        return null;
    }

    public boolean remove(Object element) {
        Iterator<E> found = seek(element);
        if (found != null) found.remove();
        return found != null;
    }

    public boolean containsAll(Collection<?> others) {
        for (Object element : others) if (!contains(element)) return false;
        return true;
    }

    public boolean addAll(Collection<? extends E> others) {
        boolean changed = false;
        for (E element : others) changed |= add(element);
        return changed;
    }

    public <T> T[] toArray(T[] array) {
        if (array.length < size()) array = Arrays.copyOf(array, size());
        int i = 0;
        for (E element : this) array[i++] = (T) element;
        if (i < array.length) array[i] = null;
        return array;
    }

    public String toString() {
        StringJoiner out = new StringJoiner(", ", "[", "]");
        for (E element : this) out.add(element == this ? "(this Collection)" : String.valueOf(element));
        return out.toString();
    }
}
