package java.lang;

@SuppressWarnings({"serial", "unchecked"})
public final class Long extends Number implements Comparable<Long> {
    public static final Class<Long> TYPE = (Class<Long>) Class.getPrimitiveClass("long");
    public static final int SIZE = 64, BYTES = 8;
    public static final long MIN_VALUE = 1L << 63, MAX_VALUE = ~MIN_VALUE;

    private final long value;

    public Long(long value) { this.value = value; }

    private static final class Cache {
        static final Long[] BOXES = new Long[256];

        static {
            for (int i = 0; i < BOXES.length; i++) BOXES[i] = new Long(i - 128);
        }
    }

    public static Long valueOf(long value) {
        return value >= -128 && value <= 127 ? Cache.BOXES[(int) value + 128] : new Long(value);
    }

    public int intValue() { return (int) value; }
    public long longValue() { return value; }
    public float floatValue() { return value; }
    public double doubleValue() { return value; }
    public String toString() { return toString(value); }
    public int hashCode() { return hashCode(value); }
    public boolean equals(Object other) { return other instanceof Long that && value == that.value; }
    public int compareTo(Long other) { return compare(value, other.value); }
    public static int hashCode(long value) { return (int) (value ^ value >>> 32); }
    public static int compare(long a, long b) { return a < b ? -1 : a > b ? 1 : 0; }
    public static String toString(long value) { return String.valueOf(value); }
    public static long sum(long a, long b) { return a + b; }
    public static long min(long a, long b) { return Math.min(a, b); }
    public static long max(long a, long b) { return Math.max(a, b); }
    public static Long valueOf(String text) { return parseLong(text); }
    public static Long valueOf(String text, int radix) { return parseLong(text, radix); }
    public static long parseLong(String text) { return parseLong(text, 10); }
    public static long parseLong(String text, int radix) { return Digits.parse(text, radix, MAX_VALUE); }
    public static String toString(long value, int radix) { return Digits.signed(value, radix); }
    public static String toUnsignedString(long value, int radix) { return Digits.unsigned(value, radix); }
    public static String toUnsignedString(long value) { return toUnsignedString(value, 10); }
    public static String toHexString(long value) { return toUnsignedString(value, 16); }
    public static String toOctalString(long value) { return toUnsignedString(value, 8); }
    public static String toBinaryString(long value) { return toUnsignedString(value, 2); }
    public static int compareUnsigned(long a, long b) { return compare(a ^ MIN_VALUE, b ^ MIN_VALUE); }
    public static long remainderUnsigned(long a, long b) { return a - divideUnsigned(a, b) * b; }
    public static int signum(long value) { return compare(value, 0); }
    public static long rotateLeft(long value, int by) { return value << by | value >>> -by; }
    public static long rotateRight(long value, int by) { return value >>> by | value << -by; }
    public static long lowestOneBit(long value) { return value & -value; }
    public static long highestOneBit(long value) { return value & MIN_VALUE >>> numberOfLeadingZeros(value); }
    public static int numberOfTrailingZeros(long value) { return bitCount(lowestOneBit(value) - 1); }

    public static long divideUnsigned(long a, long b) {
        if (b < 0) return compareUnsigned(a, b) < 0 ? 0 : 1;
        if (a >= 0) return a / b;
        long nearly = (a >>> 1) / b << 1;
        return compareUnsigned(a - nearly * b, b) < 0 ? nearly : nearly + 1;
    }

    public static int bitCount(long value) {
        value -= value >>> 1 & 0x5555_5555_5555_5555L;
        value = (value & 0x3333_3333_3333_3333L) + (value >>> 2 & 0x3333_3333_3333_3333L);
        return (int) ((value + (value >>> 4) & 0x0F0F_0F0F_0F0F_0F0FL) * 0x0101_0101_0101_0101L >>> 56);
    }

    public static int numberOfLeadingZeros(long value) {
        for (int shift = 1; shift < SIZE; shift *= 2) value |= value >>> shift;
        return bitCount(~value);
    }

    public static long reverse(long value) { return reverseGroups(value, 1); }
    public static long reverseBytes(long value) { return reverseGroups(value, 8); }

    private static long reverseGroups(long value, int bits) {
        long reversed = 0;
        for (int i = 0; i < SIZE; i += bits) reversed = reversed << bits | value >>> i & (1 << bits) - 1;
        return reversed;
    }

    public Long(String text) { this(parseLong(text)); }
    public static Long decode(String text) { return Digits.decode(text, MAX_VALUE); }
    public static long parseUnsignedLong(String text) { return parseUnsignedLong(text, 10); }
    public static long parseUnsignedLong(String text, int radix) { return Digits.parseUnsigned(text, radix, SIZE); }
}
