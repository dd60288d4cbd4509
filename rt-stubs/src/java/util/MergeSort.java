package java.util;

/** A stable sort for each kind of array. {@code left} is scratch space for half of the range. */
final class MergeSort {
    private MergeSort() {}

    static <T> void sort(T[] a, int from, int to, T[] left, Comparator<? super T> order) {
        int half = (to - from) / 2, i = 0, right = from + half;
        if (half == 0) return;
        sort(a, from, right, left, order);
        sort(a, right, to, left, order);
        System.arraycopy(a, from, left, 0, half);
        try {
            for (; i < half && right < to; from++) {
                a[from] = Arrays.compare(order, a[right], left[i]) < 0 ? a[right++] : left[i++];
            }
        } finally {
            // No element is lost if the comparator throws.
            System.arraycopy(left, i, a, from, half - i);
        }
    }

    static void sort(byte[] a, int from, int to, byte[] left) {
        int half = (to - from) / 2, i = 0, right = from + half;
        if (half == 0) return;
        sort(a, from, right, left);
        sort(a, right, to, left);
        System.arraycopy(a, from, left, 0, half);
        while (i < half) a[from++] = right < to && a[right] < left[i] ? a[right++] : left[i++];
    }

    static void sort(char[] a, int from, int to, char[] left) {
        int half = (to - from) / 2, i = 0, right = from + half;
        if (half == 0) return;
        sort(a, from, right, left);
        sort(a, right, to, left);
        System.arraycopy(a, from, left, 0, half);
        while (i < half) a[from++] = right < to && a[right] < left[i] ? a[right++] : left[i++];
    }

    static void sort(short[] a, int from, int to, short[] left) {
        int half = (to - from) / 2, i = 0, right = from + half;
        if (half == 0) return;
        sort(a, from, right, left);
        sort(a, right, to, left);
        System.arraycopy(a, from, left, 0, half);
        while (i < half) a[from++] = right < to && a[right] < left[i] ? a[right++] : left[i++];
    }

    static void sort(int[] a, int from, int to, int[] left) {
        int half = (to - from) / 2, i = 0, right = from + half;
        if (half == 0) return;
        sort(a, from, right, left);
        sort(a, right, to, left);
        System.arraycopy(a, from, left, 0, half);
        while (i < half) a[from++] = right < to && a[right] < left[i] ? a[right++] : left[i++];
    }

    static void sort(long[] a, int from, int to, long[] left) {
        int half = (to - from) / 2, i = 0, right = from + half;
        if (half == 0) return;
        sort(a, from, right, left);
        sort(a, right, to, left);
        System.arraycopy(a, from, left, 0, half);
        while (i < half) a[from++] = right < to && a[right] < left[i] ? a[right++] : left[i++];
    }

    static void sort(float[] a, int from, int to, float[] left) {
        int half = (to - from) / 2, i = 0, right = from + half;
        if (half == 0) return;
        sort(a, from, right, left);
        sort(a, right, to, left);
        System.arraycopy(a, from, left, 0, half);
        while (i < half) a[from++] = right < to && Float.compare(a[right], left[i]) < 0 ? a[right++] : left[i++];
    }

    static void sort(double[] a, int from, int to, double[] left) {
        int half = (to - from) / 2, i = 0, right = from + half;
        if (half == 0) return;
        sort(a, from, right, left);
        sort(a, right, to, left);
        System.arraycopy(a, from, left, 0, half);
        while (i < half) a[from++] = right < to && Double.compare(a[right], left[i]) < 0 ? a[right++] : left[i++];
    }
}
