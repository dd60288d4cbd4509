package java.util;

import java.lang.reflect.Array;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;

@SuppressWarnings({"unchecked", "varargs"})
public final class Arrays {
    private Arrays() {}

    @SafeVarargs
    public static <T> List<T> asList(T... elements) { return new ArrayList<>(elements); }

    private static final class ArrayList<E> extends AbstractList<E> implements RandomAccess {
        private final E[] elements;

        ArrayList(E[] elements) { this.elements = Objects.requireNonNull(elements); }

        public int size() { return elements.length; }
        public E get(int index) { return elements[index]; }

        public E set(int index, E element) {
            E old = elements[index];
            elements[index] = element;
            return old;
        }
    }

    private static void checkRange(int length, int from, int to) {
        if (from > to) throw new IllegalArgumentException("fromIndex(" + from + ") > toIndex(" + to + ")");
        if (from < 0 || to > length) throw new ArrayIndexOutOfBoundsException(from < 0 ? from : to);
    }

    private static int span(int from, int to) {
        if (from > to) throw new IllegalArgumentException(from + " > " + to);
        return to - from;
    }

    private static <A> A copyInto(A copy, int length, A source, int sourceLength, int from) {
        System.arraycopy(source, from, copy, 0, Math.min(length, sourceLength - from));
        return copy;
    }

    private static <T> T[] like(T[] a, int length) {
        return (T[]) Array.newInstance(a.getClass().getComponentType(), length);
    }

    public static <T> T[] copyOf(T[] a, int length) { return copyInto(like(a, length), length, a, a.length, 0); }

    public static <T> T[] copyOfRange(T[] a, int from, int to) {
        return copyInto(like(a, span(from, to)), to - from, a, a.length, from);
    }

    public static boolean[] copyOf(boolean[] a, int length) {
        return copyInto(new boolean[length], length, a, a.length, 0);
    }

    public static boolean[] copyOfRange(boolean[] a, int from, int to) {
        return copyInto(new boolean[span(from, to)], to - from, a, a.length, from);
    }

    public static byte[] copyOf(byte[] a, int length) { return copyInto(new byte[length], length, a, a.length, 0); }

    public static byte[] copyOfRange(byte[] a, int from, int to) {
        return copyInto(new byte[span(from, to)], to - from, a, a.length, from);
    }

    public static char[] copyOf(char[] a, int length) { return copyInto(new char[length], length, a, a.length, 0); }

    public static char[] copyOfRange(char[] a, int from, int to) {
        return copyInto(new char[span(from, to)], to - from, a, a.length, from);
    }

    public static short[] copyOf(short[] a, int length) { return copyInto(new short[length], length, a, a.length, 0); }

    public static short[] copyOfRange(short[] a, int from, int to) {
        return copyInto(new short[span(from, to)], to - from, a, a.length, from);
    }

    public static int[] copyOf(int[] a, int length) { return copyInto(new int[length], length, a, a.length, 0); }

    public static int[] copyOfRange(int[] a, int from, int to) {
        return copyInto(new int[span(from, to)], to - from, a, a.length, from);
    }

    public static long[] copyOf(long[] a, int length) { return copyInto(new long[length], length, a, a.length, 0); }

    public static long[] copyOfRange(long[] a, int from, int to) {
        return copyInto(new long[span(from, to)], to - from, a, a.length, from);
    }

    public static float[] copyOf(float[] a, int length) { return copyInto(new float[length], length, a, a.length, 0); }

    public static float[] copyOfRange(float[] a, int from, int to) {
        return copyInto(new float[span(from, to)], to - from, a, a.length, from);
    }

    public static double[] copyOf(double[] a, int length) {
        return copyInto(new double[length], length, a, a.length, 0);
    }

    public static double[] copyOfRange(double[] a, int from, int to) {
        return copyInto(new double[span(from, to)], to - from, a, a.length, from);
    }

    public static void fill(Object[] a, Object value) { fill(a, 0, a.length, value); }

    public static void fill(Object[] a, int from, int to, Object value) {
        checkRange(a.length, from, to);
        for (int i = from; i < to; i++) a[i] = value;
    }

    public static boolean equals(Object[] a, Object[] b) {
        if (a == null || b == null || a.length != b.length) return a == b;
        for (int i = 0; i < a.length; i++) if (!Objects.equals(a[i], b[i])) return false;
        return true;
    }

    public static int hashCode(Object[] a) {
        if (a == null) return 0;
        int hash = 1;
        for (Object element : a) hash = 31 * hash + Objects.hashCode(element);
        return hash;
    }

    public static String toString(Object[] a) { return a == null ? "null" : show(a.length, i -> a[i]); }

    public static void fill(boolean[] a, boolean value) { fill(a, 0, a.length, value); }

    public static void fill(boolean[] a, int from, int to, boolean value) {
        checkRange(a.length, from, to);
        for (int i = from; i < to; i++) a[i] = value;
    }

    public static boolean equals(boolean[] a, boolean[] b) {
        if (a == null || b == null || a.length != b.length) return a == b;
        for (int i = 0; i < a.length; i++) if (a[i] != b[i]) return false;
        return true;
    }

    public static int hashCode(boolean[] a) {
        if (a == null) return 0;
        int hash = 1;
        for (boolean element : a) hash = 31 * hash + Boolean.hashCode(element);
        return hash;
    }

    public static String toString(boolean[] a) { return a == null ? "null" : show(a.length, i -> a[i]); }

    public static void fill(byte[] a, byte value) { fill(a, 0, a.length, value); }

    public static void fill(byte[] a, int from, int to, byte value) {
        checkRange(a.length, from, to);
        for (int i = from; i < to; i++) a[i] = value;
    }

    public static boolean equals(byte[] a, byte[] b) {
        if (a == null || b == null || a.length != b.length) return a == b;
        for (int i = 0; i < a.length; i++) if (a[i] != b[i]) return false;
        return true;
    }

    public static int hashCode(byte[] a) {
        if (a == null) return 0;
        int hash = 1;
        for (byte element : a) hash = 31 * hash + Byte.hashCode(element);
        return hash;
    }

    public static String toString(byte[] a) { return a == null ? "null" : show(a.length, i -> a[i]); }

    public static void fill(char[] a, char value) { fill(a, 0, a.length, value); }

    public static void fill(char[] a, int from, int to, char value) {
        checkRange(a.length, from, to);
        for (int i = from; i < to; i++) a[i] = value;
    }

    public static boolean equals(char[] a, char[] b) {
        if (a == null || b == null || a.length != b.length) return a == b;
        for (int i = 0; i < a.length; i++) if (a[i] != b[i]) return false;
        return true;
    }

    public static int hashCode(char[] a) {
        if (a == null) return 0;
        int hash = 1;
        for (char element : a) hash = 31 * hash + Character.hashCode(element);
        return hash;
    }

    public static String toString(char[] a) { return a == null ? "null" : show(a.length, i -> a[i]); }

    public static void fill(short[] a, short value) { fill(a, 0, a.length, value); }

    public static void fill(short[] a, int from, int to, short value) {
        checkRange(a.length, from, to);
        for (int i = from; i < to; i++) a[i] = value;
    }

    public static boolean equals(short[] a, short[] b) {
        if (a == null || b == null || a.length != b.length) return a == b;
        for (int i = 0; i < a.length; i++) if (a[i] != b[i]) return false;
        return true;
    }

    public static int hashCode(short[] a) {
        if (a == null) return 0;
        int hash = 1;
        for (short element : a) hash = 31 * hash + Short.hashCode(element);
        return hash;
    }

    public static String toString(short[] a) { return a == null ? "null" : show(a.length, i -> a[i]); }

    public static void fill(int[] a, int value) { fill(a, 0, a.length, value); }

    public static void fill(int[] a, int from, int to, int value) {
        checkRange(a.length, from, to);
        for (int i = from; i < to; i++) a[i] = value;
    }

    public static boolean equals(int[] a, int[] b) {
        if (a == null || b == null || a.length != b.length) return a == b;
        for (int i = 0; i < a.length; i++) if (a[i] != b[i]) return false;
        return true;
    }

    public static int hashCode(int[] a) {
        if (a == null) return 0;
        int hash = 1;
        for (int element : a) hash = 31 * hash + Integer.hashCode(element);
        return hash;
    }

    public static String toString(int[] a) { return a == null ? "null" : show(a.length, i -> a[i]); }

    public static void fill(long[] a, long value) { fill(a, 0, a.length, value); }

    public static void fill(long[] a, int from, int to, long value) {
        checkRange(a.length, from, to);
        for (int i = from; i < to; i++) a[i] = value;
    }

    public static boolean equals(long[] a, long[] b) {
        if (a == null || b == null || a.length != b.length) return a == b;
        for (int i = 0; i < a.length; i++) if (a[i] != b[i]) return false;
        return true;
    }

    public static int hashCode(long[] a) {
        if (a == null) return 0;
        int hash = 1;
        for (long element : a) hash = 31 * hash + Long.hashCode(element);
        return hash;
    }

    public static String toString(long[] a) { return a == null ? "null" : show(a.length, i -> a[i]); }

    public static void fill(float[] a, float value) { fill(a, 0, a.length, value); }

    public static void fill(float[] a, int from, int to, float value) {
        checkRange(a.length, from, to);
        for (int i = from; i < to; i++) a[i] = value;
    }

    public static boolean equals(float[] a, float[] b) {
        if (a == null || b == null || a.length != b.length) return a == b;
        for (int i = 0; i < a.length; i++) if (Float.compare(a[i], b[i]) != 0) return false;
        return true;
    }

    public static int hashCode(float[] a) {
        if (a == null) return 0;
        int hash = 1;
        for (float element : a) hash = 31 * hash + Float.hashCode(element);
        return hash;
    }

    public static String toString(float[] a) { return a == null ? "null" : show(a.length, i -> a[i]); }

    public static void fill(double[] a, double value) { fill(a, 0, a.length, value); }

    public static void fill(double[] a, int from, int to, double value) {
        checkRange(a.length, from, to);
        for (int i = from; i < to; i++) a[i] = value;
    }

    public static boolean equals(double[] a, double[] b) {
        if (a == null || b == null || a.length != b.length) return a == b;
        for (int i = 0; i < a.length; i++) if (Double.compare(a[i], b[i]) != 0) return false;
        return true;
    }

    public static int hashCode(double[] a) {
        if (a == null) return 0;
        int hash = 1;
        for (double element : a) hash = 31 * hash + Double.hashCode(element);
        return hash;
    }

    public static String toString(double[] a) { return a == null ? "null" : show(a.length, i -> a[i]); }

    private static String show(int length, IntFunction<Object> element) {
        StringBuilder out = new StringBuilder("[");
        for (int i = 0; i < length; i++) out.append(i == 0 ? "" : ", ").append(element.apply(i));
        return out.append(']').toString();
    }

    public static String deepToString(Object[] a) { return deepShow(a, new java.util.ArrayList<>()); }

    private static String deepShow(Object value, List<Object> enclosing) {
        if (value instanceof boolean[] a) return toString(a);
        if (value instanceof byte[] a) return toString(a);
        if (value instanceof char[] a) return toString(a);
        if (value instanceof short[] a) return toString(a);
        if (value instanceof int[] a) return toString(a);
        if (value instanceof long[] a) return toString(a);
        if (value instanceof float[] a) return toString(a);
        if (value instanceof double[] a) return toString(a);
        if (!(value instanceof Object[] a)) return String.valueOf(value);
        if (enclosing.contains(value)) return "[...]";
        enclosing.add(value);
        String text = show(a.length, i -> deepShow(a[i], enclosing));
        enclosing.remove(value);
        return text;
    }

    public static boolean deepEquals(Object[] a, Object[] b) {
        if (a == b || a == null || b == null || a.length != b.length) return a == b;
        for (int i = 0; i < a.length; i++) if (!Objects.deepEquals(a[i], b[i])) return false;
        return true;
    }

    public static <T> void setAll(T[] a, IntFunction<? extends T> generator) {
        for (int i = 0; i < a.length; i++) a[i] = generator.apply(i);
    }

    public static void setAll(int[] a, IntUnaryOperator generator) {
        for (int i = 0; i < a.length; i++) a[i] = generator.applyAsInt(i);
    }

    public static void setAll(long[] a, IntToLongFunction generator) {
        for (int i = 0; i < a.length; i++) a[i] = generator.applyAsLong(i);
    }

    public static void setAll(double[] a, IntToDoubleFunction generator) {
        for (int i = 0; i < a.length; i++) a[i] = generator.applyAsDouble(i);
    }

    public static void sort(Object[] a) { sort(a, null); }
    public static void sort(Object[] a, int from, int to) { sort(a, from, to, null); }
    public static <T> void sort(T[] a, Comparator<? super T> order) { sort(a, 0, a.length, order); }

    public static <T> void sort(T[] a, int from, int to, Comparator<? super T> order) {
        checkRange(a.length, from, to);
        MergeSort.sort(a, from, to, like(a, (to - from) / 2), order);
    }

    public static int binarySearch(Object[] a, Object key) { return binarySearch(a, key, null); }

    public static <T> int binarySearch(T[] a, T key, Comparator<? super T> order) {
        return search(a.length, i -> compare(order, a[i], key));
    }

    /** A null order is the natural one. */
    static <T> int compare(Comparator<? super T> order, T a, T b) {
        return order == null ? ((Comparable<T>) a).compareTo(b) : order.compare(a, b);
    }

    static int search(int length, IntUnaryOperator compareToKey) {
        int low = 0;
        for (int high = length - 1; low <= high; ) {
            int middle = low + high >>> 1, order = compareToKey.applyAsInt(middle);
            if (order == 0) return middle;
            if (order < 0) low = middle + 1;
            else high = middle - 1;
        }
        return -low - 1;
    }

    public static int binarySearch(byte[] a, byte key) { return search(a.length, i -> Byte.compare(a[i], key)); }
    public static void sort(byte[] a) { sort(a, 0, a.length); }

    public static void sort(byte[] a, int from, int to) {
        checkRange(a.length, from, to);
        MergeSort.sort(a, from, to, new byte[(to - from) / 2]);
    }

    public static int binarySearch(char[] a, char key) { return search(a.length, i -> Character.compare(a[i], key)); }
    public static void sort(char[] a) { sort(a, 0, a.length); }

    public static void sort(char[] a, int from, int to) {
        checkRange(a.length, from, to);
        MergeSort.sort(a, from, to, new char[(to - from) / 2]);
    }

    public static int binarySearch(short[] a, short key) { return search(a.length, i -> Short.compare(a[i], key)); }
    public static void sort(short[] a) { sort(a, 0, a.length); }

    public static void sort(short[] a, int from, int to) {
        checkRange(a.length, from, to);
        MergeSort.sort(a, from, to, new short[(to - from) / 2]);
    }

    public static int binarySearch(int[] a, int key) { return search(a.length, i -> Integer.compare(a[i], key)); }
    public static void sort(int[] a) { sort(a, 0, a.length); }

    public static void sort(int[] a, int from, int to) {
        checkRange(a.length, from, to);
        MergeSort.sort(a, from, to, new int[(to - from) / 2]);
    }

    public static int binarySearch(long[] a, long key) { return search(a.length, i -> Long.compare(a[i], key)); }
    public static void sort(long[] a) { sort(a, 0, a.length); }

    public static void sort(long[] a, int from, int to) {
        checkRange(a.length, from, to);
        MergeSort.sort(a, from, to, new long[(to - from) / 2]);
    }

    public static int binarySearch(float[] a, float key) { return search(a.length, i -> Float.compare(a[i], key)); }
    public static void sort(float[] a) { sort(a, 0, a.length); }

    public static void sort(float[] a, int from, int to) {
        checkRange(a.length, from, to);
        MergeSort.sort(a, from, to, new float[(to - from) / 2]);
    }

    public static int binarySearch(double[] a, double key) { return search(a.length, i -> Double.compare(a[i], key)); }
    public static void sort(double[] a) { sort(a, 0, a.length); }

    public static void sort(double[] a, int from, int to) {
        checkRange(a.length, from, to);
        MergeSort.sort(a, from, to, new double[(to - from) / 2]);
    }

    public static int deepHashCode(Object[] a) {
        if (a == null) return 0;
        int hash = 1;
        for (Object element : a) hash = 31 * hash + deepHashOf(element);
        return hash;
    }

    private static int deepHashOf(Object element) {
        if (element instanceof Object[] a) return deepHashCode(a);
        if (element instanceof boolean[] a) return hashCode(a);
        if (element instanceof byte[] a) return hashCode(a);
        if (element instanceof char[] a) return hashCode(a);
        if (element instanceof short[] a) return hashCode(a);
        if (element instanceof int[] a) return hashCode(a);
        if (element instanceof long[] a) return hashCode(a);
        if (element instanceof float[] a) return hashCode(a);
        if (element instanceof double[] a) return hashCode(a);
        return Objects.hashCode(element);
    }

    public static <T, U> T[] copyOf(U[] a, int length, Class<? extends T[]> type) {
        return (T[]) copyInto(Array.newInstance(type.getComponentType(), length), length, a, a.length, 0);
    }

    public static int binarySearch(int[] a, int from, int to, int key) {
        checkRange(a.length, from, to);
        int found = search(to - from, i -> Integer.compare(a[from + i], key));
        return found < 0 ? found - from : found + from;
    }

    /** The first index at which two arrays of these lengths differ, or -1. */
    private static int mismatch(int length, int otherLength, IntUnaryOperator compareAt) {
        int shared = Math.min(length, otherLength);
        for (int i = 0; i < shared; i++) if (compareAt.applyAsInt(i) != 0) return i;
        return length == otherLength ? -1 : shared;
    }

    public static int mismatch(byte[] a, byte[] b) {
        return mismatch(a.length, b.length, i -> Byte.compare(a[i], b[i]));
    }

    public static int compare(byte[] a, byte[] b) {
        if (a == null || b == null) return Boolean.compare(a != null, b != null);
        int at = mismatch(a, b);
        return at >= 0 && at < Math.min(a.length, b.length) ? Byte.compare(a[at], b[at]) : a.length - b.length;
    }

    public static int mismatch(char[] a, char[] b) {
        return mismatch(a.length, b.length, i -> Character.compare(a[i], b[i]));
    }

    public static int compare(char[] a, char[] b) {
        if (a == null || b == null) return Boolean.compare(a != null, b != null);
        int at = mismatch(a, b);
        return at >= 0 && at < Math.min(a.length, b.length) ? Character.compare(a[at], b[at]) : a.length - b.length;
    }

    public static int mismatch(int[] a, int[] b) {
        return mismatch(a.length, b.length, i -> Integer.compare(a[i], b[i]));
    }

    public static int compare(int[] a, int[] b) {
        if (a == null || b == null) return Boolean.compare(a != null, b != null);
        int at = mismatch(a, b);
        return at >= 0 && at < Math.min(a.length, b.length) ? Integer.compare(a[at], b[at]) : a.length - b.length;
    }

    public static int mismatch(long[] a, long[] b) {
        return mismatch(a.length, b.length, i -> Long.compare(a[i], b[i]));
    }

    public static int compare(long[] a, long[] b) {
        if (a == null || b == null) return Boolean.compare(a != null, b != null);
        int at = mismatch(a, b);
        return at >= 0 && at < Math.min(a.length, b.length) ? Long.compare(a[at], b[at]) : a.length - b.length;
    }
}
