package java.util;

public abstract class AbstractSet<E> extends AbstractCollection<E> implements Set<E> {
    protected AbstractSet() {}

    public boolean equals(Object other) {
        try {
            return other == this || other instanceof Set<?> that && size() == that.size() && containsAll(that);
        } catch (ClassCastException | NullPointerException foreignElement) {
            return false;
        }
    }

    public int hashCode() {
        int hash = 0;
        for (E element : this) hash += Objects.hashCode(element);
        return hash;
    }

    public boolean removeAll(Collection<?> others) {
        if (size() <= others.size()) return super.removeAll(others);
        boolean changed = false;
        for (Object element : others) changed |= remove(element);
        return changed;
    }
}
