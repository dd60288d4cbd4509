package java.util;

public interface Deque<E> extends Queue<E> {
    void addFirst(E element);
    E pollFirst();
    E peekFirst();
    default E removeFirst() { return Collections.nonEmpty(this).pollFirst(); }
    default E getFirst() { return Collections.nonEmpty(this).peekFirst(); }

    default boolean offerFirst(E element) {
        addFirst(element);
        return true;
    }

    void addLast(E element);
    E pollLast();
    E peekLast();
    default E removeLast() { return Collections.nonEmpty(this).pollLast(); }
    default E getLast() { return Collections.nonEmpty(this).peekLast(); }

    default boolean offerLast(E element) {
        addLast(element);
        return true;
    }

    Iterator<E> descendingIterator();
    default boolean offer(E element) { return offerLast(element); }
    default E poll() { return pollFirst(); }
    default E peek() { return peekFirst(); }
    default E remove() { return removeFirst(); }
    default E element() { return getFirst(); }
    default void push(E element) { addFirst(element); }
    default E pop() { return removeFirst(); }

    default boolean removeFirstOccurrence(Object element) { return remove(element); }

    default boolean removeLastOccurrence(Object element) {
        for (Iterator<E> each = descendingIterator(); each.hasNext(); ) {
            if (Objects.equals(element, each.next())) {
                each.remove();
                return true;
            }
        }
        return false;
    }
}
