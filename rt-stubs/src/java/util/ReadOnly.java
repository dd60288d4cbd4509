package java.util;

import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Views that refuse changes, and the {@code of} collections, which are such views of private copies. */
@SuppressWarnings("unchecked")
final class ReadOnly {
    private ReadOnly() {}

    private static UnsupportedOperationException refusal() { return new UnsupportedOperationException(); }

    static <E> List<E> list(Object... elements) {
        for (Object element : elements) Objects.requireNonNull(element);
        List<E> list = Arrays.asList((E[]) elements);
        // In the JDK, only the longer ones report a bad index as an array does.
        return new ListView<>(elements.length > 2 ? list : new ArrayList<>(list));
    }

    static <E> Set<E> set(Object... elements) {
        Set<E> set = new LinkedHashSet<>();
        for (Object element : elements) {
            if (!set.add((E) Objects.requireNonNull(element))) {
                throw new IllegalArgumentException("duplicate element: " + element);
            }
        }
        return new SetView<>(set, element -> element);
    }

    static <K, V> Map<K, V> map(Object... keysAndValues) {
        List<Map.Entry<K, V>> entries = new ArrayList<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            entries.add(Map.entry((K) keysAndValues[i], (V) keysAndValues[i + 1]));
        }
        return mapOfEntries(entries);
    }

    static <K, V> Map<K, V> mapOfEntries(Collection<? extends Map.Entry<? extends K, ? extends V>> entries) {
        Map<K, V> map = new LinkedHashMap<>();
        for (Map.Entry<? extends K, ? extends V> entry : entries) {
            K key = Objects.requireNonNull(entry.getKey());
            if (map.put(key, Objects.requireNonNull(entry.getValue())) != null) {
                throw new IllegalArgumentException("duplicate key: " + key);
            }
        }
        return new MapView<>(map);
    }

    static final class CollectionView<E> extends AbstractCollection<E> {
        private final Collection<? extends E> all;

        CollectionView(Collection<? extends E> all) { this.all = Objects.requireNonNull(all); }

        public int size() { return all.size(); }
        public boolean contains(Object element) { return all.contains(element); }
        public Iterator<E> iterator() { return guard(all.iterator(), element -> element); }
        public boolean remove(Object element) { throw refusal(); }
    }

    static final class ListView<E> extends AbstractList<E> {
        private final List<? extends E> list;

        ListView(List<? extends E> list) { this.list = Objects.requireNonNull(list); }

        public int size() { return list.size(); }
        public E get(int index) { return list.get(index); }
        public Iterator<E> iterator() { return guard(list.iterator(), element -> element); }
        public void sort(Comparator<? super E> order) { throw refusal(); }
        public boolean remove(Object element) { throw refusal(); }
        public boolean removeIf(Predicate<? super E> unwanted) { throw refusal(); }
        public void clear() { throw refusal(); }
        public void replaceAll(UnaryOperator<E> change) { throw refusal(); }
        public boolean addAll(Collection<? extends E> others) { throw refusal(); }
        public boolean removeAll(Collection<?> others) { throw refusal(); }
        public boolean retainAll(Collection<?> others) { throw refusal(); }
    }

    static final class SetView<E> extends AbstractSet<E> {
        private final Set<? extends E> set;
        private final UnaryOperator<E> protect;

        SetView(Set<? extends E> set, UnaryOperator<E> protect) {
            this.set = Objects.requireNonNull(set);
            this.protect = protect;
        }

        public int size() { return set.size(); }
        public boolean contains(Object element) { return set.contains(element); }
        public Iterator<E> iterator() { return guard(set.iterator(), protect); }
        public boolean remove(Object element) { throw refusal(); }
        public boolean removeIf(Predicate<? super E> unwanted) { throw refusal(); }
    }

    static final class MapView<K, V> extends AbstractMap<K, V> {
        private final Map<K, V> map;

        MapView(Map<? extends K, ? extends V> map) { this.map = (Map<K, V>) Objects.requireNonNull(map); }

        public int size() { return map.size(); }
        public boolean containsKey(Object key) { return map.containsKey(key); }
        public V get(Object key) { return map.get(key); }
        public Set<Entry<K, V>> entrySet() { return new SetView<>(map.entrySet(), SimpleImmutableEntry::new); }
        public V remove(Object key) { throw refusal(); }
    }

    private static <E> Iterator<E> guard(Iterator<? extends E> each, UnaryOperator<E> protect) {
        return new Iterator<>() {
            public boolean hasNext() { return each.hasNext(); }
            public E next() { return protect.apply(each.next()); }
            public void remove() { throw refusal(); }
        };
    }
}
