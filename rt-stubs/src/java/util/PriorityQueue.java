package java.util;

import java.io.Serializable;
import java.util.function.Predicate;

@SuppressWarnings({"serial", "unchecked"})
public class PriorityQueue<E> extends AbstractCollection<E> implements Queue<E>, Serializable {
    private final ArrayList<E> heap = new ArrayList<>();
    private final Comparator<? super E> order;

    public PriorityQueue() { this(1, null); }
    public PriorityQueue(int capacity) { this(capacity, null); }
    public PriorityQueue(Comparator<? super E> order) { this(1, order); }

    public PriorityQueue(int capacity, Comparator<? super E> order) {
        if (capacity < 1) throw new IllegalArgumentException();
        this.order = order;
    }

    public PriorityQueue(PriorityQueue<? extends E> others) { this((Collection<? extends E>) others); }

    public PriorityQueue(Collection<? extends E> others) {
        order = (Comparator<? super E>) (others instanceof PriorityQueue<?> queue ? queue.order
                : others instanceof SortedSet<?> set ? set.comparator() : null);
        for (E element : others) heap.add(Objects.requireNonNull(element));
        heapify();
    }

    public int size() { return heap.size(); }
    public void clear() { heap.clear(); }
    public Comparator<? super E> comparator() { return order; }
    public boolean add(E element) { return offer(element); }
    public E peek() { return heap.isEmpty() ? null : heap.get(0); }
    public E poll() { return heap.isEmpty() ? null : removeAt(0); }
    public E remove() { return Collections.nonEmpty(this).poll(); }
    public E element() { return Collections.nonEmpty(this).peek(); }

    public boolean offer(E element) {
        if (order == null && element != null) Comparable.class.cast(element);
        heap.add(Objects.requireNonNull(element));
        rise(heap.size() - 1, element);
        return true;
    }

    public boolean remove(Object element) {
        int index = heap.indexOf(element);
        if (index >= 0) removeAt(index);
        return index >= 0;
    }

    public boolean removeIf(Predicate<? super E> unwanted) {
        boolean changed = heap.removeIf(unwanted);
        if (changed) heapify();
        return changed;
    }

    public Iterator<E> iterator() {
        return new Iterator<>() {
            private Iterator<E> each = heap.iterator();
            private int visited;
            private boolean detached;
            private E last;

            public boolean hasNext() { return each.hasNext(); }

            public E next() {
                visited++;
                return last = each.next();
            }

            public void remove() {
                if (last == null) throw new IllegalStateException();
                // Removal reorders the heap, so go on with a copy of what is still to come.
                if (!detached) each = new ArrayList<>(heap).listIterator(visited);
                detached = true;
                int index = 0;
                while (heap.get(index) != last) index++;
                removeAt(index);
                last = null;
            }
        };
    }

    private void heapify() {
        for (int i = heap.size() / 2 - 1; i >= 0; i--) sink(i, heap.get(i));
    }

    private E removeAt(int index) {
        E removed = heap.get(index), moved = heap.remove(heap.size() - 1);
        if (index < heap.size() && sink(index, moved) == index) rise(index, moved);
        return removed;
    }

    private void rise(int index, E element) {
        for (; index > 0 && Arrays.compare(order, element, heap.get((index - 1) / 2)) < 0; index = (index - 1) / 2) {
            heap.set(index, heap.get((index - 1) / 2));
        }
        heap.set(index, element);
    }

    private int sink(int index, E element) {
        for (int child, size = heap.size(); (child = 2 * index + 1) < size; index = child) {
            if (child + 1 < size && Arrays.compare(order, heap.get(child), heap.get(child + 1)) > 0) child++;
            if (Arrays.compare(order, element, heap.get(child)) <= 0) break;
            heap.set(index, heap.get(child));
        }
        heap.set(index, element);
        return index;
    }
}
