package java.lang;

@SuppressWarnings({"serial", "unchecked"})
public final class Float extends Number implements Comparable<Float> {
    public static final Class<Float> TYPE = (Class<Float>) Class.getPrimitiveClass("float");
    public static final int SIZE = 32, BYTES = 4;
    public static final int MAX_EXPONENT = 127, MIN_EXPONENT = -126;
    public static final float MIN_VALUE = 0x1p-149f, MIN_NORMAL = 0x1p-126f, MAX_VALUE = 0x1.fffffep127f;
    public static final float POSITIVE_INFINITY = 1 / 0.0f, NEGATIVE_INFINITY = -1 / 0.0f, NaN = 0 / 0.0f;

    private final float value;

    public Float(float value) { this.value = value; }

    public int intValue() { return (int) value; }
    public long longValue() { return (long) value; }
    public float floatValue() { return value; }
    public double doubleValue() { return value; }
    public String toString() { return toString(value); }
    public int hashCode() { return hashCode(value); }
    public boolean equals(Object other) { return other instanceof Float that && compare(value, that.value) == 0; }
    public int compareTo(Float other) { return compare(value, other.value); }
    public static int hashCode(float value) { return Integer.hashCode(floatToIntBits(value)); }

    public static int compare(float a, float b) {
        return a < b ? -1 : a > b ? 1 : Integer.compare(floatToIntBits(a), floatToIntBits(b));
    }

    public static float sum(float a, float b) { return a + b; }
    public static float min(float a, float b) { return Math.min(a, b); }
    public static float max(float a, float b) { return Math.max(a, b); }
    public static Float valueOf(String text) { return parseFloat(text); }
    public static Float valueOf(float value) { return new Float(value); }
    public static float parseFloat(String text) { return (float) FloatParser.parse(text, 24, -149); }
    public static boolean isNaN(float value) { return value != value; }
    public static boolean isInfinite(float value) { return value == POSITIVE_INFINITY || value == NEGATIVE_INFINITY; }
    public static boolean isFinite(float value) { return value - value == 0; }
    public boolean isNaN() { return isNaN(value); }
    public boolean isInfinite() { return isInfinite(value); }
    public static int floatToIntBits(float value) { return isNaN(value) ? 0x7FC0_0000 : floatToRawIntBits(value); }
    public static native int floatToRawIntBits(float value);
    public static native float intBitsToFloat(int bits);

    public static String toString(float value) {
        if (isNaN(value)) return "NaN";
        return (floatToRawIntBits(value) < 0 ? "-" : "") + (isInfinite(value) ? "Infinity"
                : Decimal.of(Math.abs(value)));
    }

    public static String toHexString(float value) { return Double.toHexString(value, -126); }
}
