package java.util;

@SuppressWarnings({"unchecked", "varargs"})
public final class Collections {
    private Collections() {}

    public static <T> List<T> emptyList() { return List.of(); }
    public static <T> Set<T> emptySet() { return Set.of(); }
    public static <K, V> Map<K, V> emptyMap() { return Map.of(); }
    public static <T> List<T> singletonList(T element) { return nCopies(1, element); }
    public static <T> Set<T> singleton(T element) { return unmodifiableSet(new HashSet<>(singletonList(element))); }
    public static <T> List<T> unmodifiableList(List<? extends T> list) { return new ReadOnly.ListView<>(list); }

    public static <T> Set<T> unmodifiableSet(Set<? extends T> set) {
        return new ReadOnly.SetView<T>(set, element -> element);
    }

    public static <K, V> Map<K, V> unmodifiableMap(Map<? extends K, ? extends V> map) {
        return new ReadOnly.MapView<>(map);
    }

    public static <T extends Comparable<? super T>> void sort(List<T> list) { list.sort(null); }
    public static <T> void sort(List<T> list, Comparator<? super T> order) { list.sort(order); }
    public static <T> Comparator<T> reverseOrder() { return reverseOrder(null); }
    public static <T> Comparator<T> reverseOrder(Comparator<T> order) { return (a, b) -> Arrays.compare(order, b, a); }

    public static <T> int binarySearch(List<? extends Comparable<? super T>> list, T key) {
        return Arrays.search(list.size(), i -> list.get(i).compareTo(key));
    }

    public static <T extends Object & Comparable<? super T>> T min(Collection<? extends T> all) {
        return min(all, null);
    }

    public static <T extends Object & Comparable<? super T>> T max(Collection<? extends T> all) {
        return max(all, null);
    }

    public static <T> T max(Collection<? extends T> all, Comparator<? super T> order) {
        return min(all, reverseOrder(order));
    }

    public static void swap(List<?> list, int i, int j) {
        ((List<Object>) list).set(i, ((List<Object>) list).set(j, list.get(i)));
    }

    public static void shuffle(List<?> list) { shuffle(list, new Random()); }

    @SafeVarargs
    public static <T> boolean addAll(Collection<? super T> to, T... elements) {
        return to.addAll(Arrays.asList(elements));
    }

    public static <T> T min(Collection<? extends T> all, Comparator<? super T> order) {
        Iterator<? extends T> each = all.iterator();
        T least = each.next();
        while (each.hasNext()) {
            T element = each.next();
            if (Arrays.compare(order, element, least) < 0) least = element;
        }
        return least;
    }

    public static <T> List<T> nCopies(int count, T element) {
        if (count < 0) throw new IllegalArgumentException("List length = " + count);
        return new AbstractList<>() {
            public int size() { return count; }

            public T get(int index) {
                Objects.checkIndex(index, count);
                return element;
            }
        };
    }

    public static int frequency(Collection<?> all, Object wanted) {
        int count = 0;
        for (Object element : all) if (Objects.equals(wanted, element)) count++;
        return count;
    }

    public static void reverse(List<?> list) {
        Object[] elements = list.toArray();
        List<Object> view = Arrays.asList(elements);
        for (int i = 0; i < elements.length / 2; i++) swap(view, i, elements.length - 1 - i);
        overwrite(list, elements);
    }

    public static void shuffle(List<?> list, Random random) {
        Object[] elements = list.toArray();
        List<Object> view = Arrays.asList(elements);
        for (int i = elements.length; i > 1; i--) swap(view, i - 1, random.nextInt(i));
        overwrite(list, elements);
    }

    static <E> void overwrite(List<E> list, Object[] elements) {
        ListIterator<E> each = list.listIterator();
        for (Object element : elements) {
            each.next();
            each.set((E) element);
        }
    }

    static <C extends Collection<?>> C nonEmpty(C collection) {
        if (collection.isEmpty()) throw new NoSuchElementException();
        return collection;
    }

    static <E> Iterator<E> backwards(ListIterator<E> each) {
        return new Iterator<>() {
            public boolean hasNext() { return each.hasPrevious(); }
            public E next() { return each.previous(); }
            public void remove() { each.remove(); }
        };
    }

    public static <T> Iterator<T> emptyIterator() { return Collections.<T>emptyList().iterator(); }
    public static <T> void fill(List<? super T> list, T element) { list.replaceAll(old -> element); }

    public static <T> Collection<T> unmodifiableCollection(Collection<? extends T> all) {
        return new ReadOnly.CollectionView<>(all);
    }

    public static <K, V> Map<K, V> singletonMap(K key, V value) {
        Map<K, V> map = new HashMap<>();
        map.put(key, value);
        return unmodifiableMap(map);
    }

    public static <T> int binarySearch(List<? extends T> list, T key, Comparator<? super T> order) {
        return Arrays.search(list.size(), i -> Arrays.<T>compare(order, list.get(i), key));
    }

    public static boolean disjoint(Collection<?> a, Collection<?> b) {
        for (Object element : a) if (b.contains(element)) return false;
        return true;
    }

    public static void rotate(List<?> list, int distance) {
        Object[] old = list.toArray();
        for (int i = 0; i < old.length; i++) {
            ((List<Object>) list).set(Math.floorMod((long) i + distance, old.length), old[i]);
        }
    }
}
