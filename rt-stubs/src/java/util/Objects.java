package java.util;

import java.util.function.Supplier;

public final class Objects {
    private Objects() {}

    public static boolean equals(Object a, Object b) { return a == b || a != null && a.equals(b); }
    public static int hashCode(Object object) { return object == null ? 0 : object.hashCode(); }
    public static int hash(Object... values) { return Arrays.hashCode(values); }
    public static String toString(Object object) { return String.valueOf(object); }
    public static String toString(Object object, String ifNull) { return object == null ? ifNull : object.toString(); }
    public static boolean isNull(Object object) { return object == null; }
    public static boolean nonNull(Object object) { return object != null; }
    public static <T> int compare(T a, T b, Comparator<? super T> order) { return a == b ? 0 : order.compare(a, b); }

    public static <T> T requireNonNullElse(T object, T fallback) {
        return object != null ? object : requireNonNull(fallback, "defaultObj");
    }

    public static <T> T requireNonNull(T object) {
        if (object == null) throw new NullPointerException();
        return object;
    }

    public static <T> T requireNonNull(T object, String message) {
        if (object == null) throw new NullPointerException(message);
        return object;
    }

    public static <T> T requireNonNull(T object, Supplier<String> message) {
        if (object == null) throw new NullPointerException(message == null ? null : message.get());
        return object;
    }

    public static boolean deepEquals(Object a, Object b) {
        if (a instanceof Object[] x && b instanceof Object[] y) return Arrays.deepEquals(x, y);
        if (a instanceof boolean[] x && b instanceof boolean[] y) return Arrays.equals(x, y);
        if (a instanceof byte[] x && b instanceof byte[] y) return Arrays.equals(x, y);
        if (a instanceof char[] x && b instanceof char[] y) return Arrays.equals(x, y);
        if (a instanceof short[] x && b instanceof short[] y) return Arrays.equals(x, y);
        if (a instanceof int[] x && b instanceof int[] y) return Arrays.equals(x, y);
        if (a instanceof long[] x && b instanceof long[] y) return Arrays.equals(x, y);
        if (a instanceof float[] x && b instanceof float[] y) return Arrays.equals(x, y);
        if (a instanceof double[] x && b instanceof double[] y) return Arrays.equals(x, y);
        return equals(a, b);
    }

    public static int checkIndex(int index, int length) {
        if (index >= 0 && index < length) return index;
        throw new IndexOutOfBoundsException("Index " + index + " out of bounds for length " + length);
    }

    public static int checkFromIndexSize(int from, int size, int length) {
        if ((from | size | length) >= 0 && size <= length - from) return from;
        throw new IndexOutOfBoundsException("Range [" + from + ", " + from + " + " + size
                + ") out of bounds for length " + length);
    }

    public static <T> T requireNonNullElseGet(T object, Supplier<? extends T> fallback) {
        return object != null ? object : requireNonNull(requireNonNull(fallback, "supplier").get(), "supplier.get()");
    }

    public static int checkFromToIndex(int from, int to, int length) {
        if (from >= 0 && from <= to && to <= length) return from;
        throw new IndexOutOfBoundsException("Range [" + from + ", " + to + ") out of bounds for length " + length);
    }
}
