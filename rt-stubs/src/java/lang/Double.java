package java.lang;

@SuppressWarnings({"serial", "unchecked"})
public final class Double extends Number implements Comparable<Double> {
    public static final Class<Double> TYPE = (Class<Double>) Class.getPrimitiveClass("double");
    public static final int SIZE = 64, BYTES = 8;
    public static final int MAX_EXPONENT = 1023, MIN_EXPONENT = -1022;
    public static final double MIN_VALUE = 0x1p-1074, MIN_NORMAL = 0x1p-1022, MAX_VALUE = 0x1.fffffffffffffp1023;
    public static final double POSITIVE_INFINITY = 1 / 0.0, NEGATIVE_INFINITY = -1 / 0.0, NaN = 0 / 0.0;

    private final double value;

    public Double(double value) { this.value = value; }

    public int intValue() { return (int) value; }
    public long longValue() { return (long) value; }
    public float floatValue() { return (float) value; }
    public double doubleValue() { return value; }
    public String toString() { return toString(value); }
    public int hashCode() { return hashCode(value); }
    public boolean equals(Object other) { return other instanceof Double that && compare(value, that.value) == 0; }
    public int compareTo(Double other) { return compare(value, other.value); }
    public static int hashCode(double value) { return Long.hashCode(doubleToLongBits(value)); }

    public static int compare(double a, double b) {
        return a < b ? -1 : a > b ? 1 : Long.compare(doubleToLongBits(a), doubleToLongBits(b));
    }

    public static double sum(double a, double b) { return a + b; }
    public static double min(double a, double b) { return Math.min(a, b); }
    public static double max(double a, double b) { return Math.max(a, b); }
    public static Double valueOf(String text) { return parseDouble(text); }
    public static Double valueOf(double value) { return new Double(value); }
    public static double parseDouble(String text) { return FloatParser.parse(text, 53, -1074); }
    public static boolean isNaN(double value) { return value != value; }
    public static boolean isInfinite(double value) { return value == POSITIVE_INFINITY || value == NEGATIVE_INFINITY; }
    public static boolean isFinite(double value) { return value - value == 0; }
    public boolean isNaN() { return isNaN(value); }
    public boolean isInfinite() { return isInfinite(value); }

    public static long doubleToLongBits(double value) {
        return isNaN(value) ? 0x7FF8_0000_0000_0000L : doubleToRawLongBits(value);
    }

    public static native long doubleToRawLongBits(double value);
    public static native double longBitsToDouble(long bits);

    public static String toString(double value) {
        if (isNaN(value)) return "NaN";
        return (doubleToRawLongBits(value) < 0 ? "-" : "") + (isInfinite(value) ? "Infinity"
                : Decimal.of(Math.abs(value)));
    }

    public static String toHexString(double value) { return toHexString(value, -1022); }

    /** Below 2 to the power {@code least}, numbers are subnormal. */
    static String toHexString(double value, int least) {
        if (!isFinite(value)) return toString(value);
        String sign = doubleToRawLongBits(value) < 0 ? "-" : "";
        if (value == 0) return sign + "0x0.0p0";
        int exponent = Math.max(Math.getExponent(value), least);
        long significand = (long) Math.scalb(Math.abs(value), 52 - exponent);
        String digits = Long.toHexString(significand | 1L << 56);
        int end = digits.length();
        while (end > 3 && digits.charAt(end - 1) == '0') end--;
        return sign + "0x" + digits.charAt(1) + "." + digits.substring(2, end) + "p" + exponent;
    }
}
