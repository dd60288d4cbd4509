// library: core
// Less common members of the core classes give the same results on both runtimes.
import java.util.*;
import java.util.function.Supplier;

public class LibraryCorners {
    sealed interface Shape {}
    record Dot() implements Shape {}

    static void show(Supplier<Object> value) {
        try {
            System.out.println(value.get());
        } catch (RuntimeException e) {
            System.out.println(e);
        }
    }

    public static void main(String[] args) {
        for (String text : List.of("0", "-0x80000000", "#7f", "+017", "0x-1", "4294967295", "4294967296", "12z", "")) {
            show(() -> Integer.decode(text));
            show(() -> Integer.parseUnsignedInt(text));
        }
        show(() -> Long.parseUnsignedLong("18446744073709551615") + " " + Long.parseUnsignedLong("8000000000000000", 16));
        show(() -> Long.parseUnsignedLong("18446744073709551616"));
        for (double x : new double[] {-0.0, 1, -0.1, 1e-40, Double.MIN_VALUE, Double.MAX_VALUE, Double.NaN}) {
            show(() -> Double.toHexString(x) + " " + Float.toHexString((float) x) + " " + (Math.nextAfter(x, 1) > x) + " "
                    + Math.getExponent((float) x) + " " + Float.floatToIntBits(Math.scalb((float) x, -3)));
        }
        show(() -> Math.multiplyHigh(Long.MIN_VALUE + 77, -123456789012345L) + " " + Math.multiplyHigh(-1, 1));
        show(() -> Math.absExact(Integer.MIN_VALUE));
        String text = new String(new int[] {'a', 0x1F600, '.', 'B', '.'}, 0, 5);
        show(() -> text.codePointBefore(3) + " " + text.offsetByCodePoints(0, 2) + " " + text.offsetByCodePoints(3, -2));
        show(() -> text.regionMatches(true, 3, "x.b", 1, 2) + " " + text.regionMatches(true, 5, "..", 0, 2));
        show(() -> "a.b.c".replaceAll("\\.", "-") + "a.b.c".replaceFirst("\\.", "") + "ab".replaceAll("", "_"));
        show(() -> new StringJoiner(",", "[", "]").setEmptyValue("none"));
        show(() -> Shape.class.isSealed() + " " + Dot.class.isSealed() + " " + Dot.class.getNestHost());
        show(() -> Arrays.deepHashCode(new Object[] {new int[] {1}, null, new String[] {"s"}}));
        show(() -> Arrays.compare(new int[] {1, 2}, new int[] {1}) + " " + Arrays.mismatch(new long[] {1}, new long[] {2}));
        show(() -> Arrays.binarySearch(new int[] {9, 1, 3, 5}, 1, 4, 4));
        show(() -> Arrays.copyOf(new Object[] {"s"}, 2, String[].class).getClass());
        LinkedList<String> list = new LinkedList<>(Arrays.asList("b", null, "a", "b"));
        show(() -> list.removeLastOccurrence("b") + " " + list);
        list.sort(Comparator.nullsLast(Comparator.naturalOrder()));
        Collections.rotate(list, -4);
        show(() -> list);
        show(() -> Collections.unmodifiableCollection(list).add("c"));
        show(() -> new HashMap<>(Collections.singletonMap(1, null)).replace(1, null, 2));
    }
}
