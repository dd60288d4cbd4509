package java.lang;

/** A non-negative number as 0.digits times ten to the {@code point}, and how floating point is printed. */
final class Decimal {
    private final StringBuilder digits = new StringBuilder();
    private int point = 1;

    private Decimal() {}

    static Decimal of(double magnitude) {
        // At most one decimal of 15 digits rounds to a given double, so a hit here is the shortest.
        double scale = 1;
        for (int places = 0; places <= 22 && magnitude * scale < 1e15; places++, scale *= 10) {
            long whole = (long) (magnitude * scale + 0.5);
            if (whole / scale == magnitude) {
                Decimal exact = new Decimal();
                exact.point = exact.digits.append(whole).length() - places;
                return exact.trimmed();
            }
        }
        return shortest(Double.doubleToRawLongBits(magnitude), 52, -1074, magnitude);
    }

    static Decimal of(float magnitude) {
        return magnitude == 0 ? new Decimal() : shortest(Float.floatToRawIntBits(magnitude), 23, -149, magnitude);
    }

    /** Steele and White's method: emit digits until they single out the value from its neighbours. */
    private static Decimal shortest(long bits, int fractionBits, int minExponent, double magnitude) {
        int biased = (int) (bits >> fractionBits), exponent = minExponent + Math.max(biased - 1, 0);
        long fraction = bits & (1L << fractionBits) - 1, mantissa = biased == 0 ? fraction
                : fraction | 1L << fractionBits;
        Decimal result = new Decimal();
        // Never too small; leading zeros are dropped below.
        result.point = (int) Math.floor((Math.getExponent(magnitude) + 1) * 0.30103) + 2;
        Natural rest = new Natural(mantissa * 4).scale(exponent, -result.point);
        Natural above = new Natural(2).scale(exponent, -result.point);
        Natural below = new Natural(fraction == 0 && biased > 1 ? 1 : 2).scale(exponent, -result.point);
        Natural unit = new Natural(4).scale(-exponent, result.point);
        int strict = (int) mantissa & 1;
        while (true) {
            int digit = rest.multiplyAdd(10, 0).divide(unit);
            above.multiplyAdd(10, 0);
            below.multiplyAdd(10, 0);
            if (digit == 0 && result.digits.isEmpty()) result.point--;
            else result.digits.append((char) ('0' + digit));
            // Two digits are always printed, so the closest two are wanted.
            if (result.digits.length() < 2) continue;
            boolean down = below.compareSum(null, rest) >= strict, up = rest.compareSum(above, unit) >= strict;
            if (!down && !up) continue;
            if (up && (!down || rest.compareSum(rest, unit) + (digit & 1) > 0)) result.increment();
            return result.trimmed();
        }
    }

    private Decimal trimmed() {
        while (!digits.isEmpty() && digit(digits.length() - 1) == '0') digits.setLength(digits.length() - 1);
        return this;
    }

    private void increment() {
        int i = digits.length() - 1;
        for (; i >= 0 && digit(i) == '9'; i--) digits.setCharAt(i, '0');
        if (i >= 0) {
            digits.setCharAt(i, (char) (digit(i) + 1));
        } else {
            digits.insert(0, '1');
            point++;
        }
    }

    private char digit(int i) { return i >= 0 && i < digits.length() ? digits.charAt(i) : '0'; }

    private void roundHalfUp(int kept) {
        boolean up = digit(kept) >= '5';
        if (kept < digits.length()) digits.setLength(Math.max(kept, 0));
        if (up) increment();
    }

    private String layOut(int whole, int places) {
        StringBuilder out = new StringBuilder();
        for (int i = Math.min(0, whole - 1); i < whole + places; i++) (i == whole ? out.append('.')
                : out).append(digit(i));
        return out.toString();
    }

    /** As {@code %f} prints it. */
    String fixed(int places) {
        roundHalfUp(point + places);
        return layOut(point, places);
    }

    /** As {@code %e} prints it. */
    String scientific(int places) {
        roundHalfUp(1 + places);
        int exponent = Math.abs(point - 1);
        return layOut(1, places) + (point > 0 ? "e+" : "e-") + (exponent < 10 ? "0" : "") + exponent;
    }

    /** As {@code Double.toString} prints it. */
    public String toString() {
        if (point > -3 && point <= 7) return layOut(point, Math.max(digits.length() - point, 1));
        return layOut(1, Math.max(digits.length() - 1, 1)) + "E" + (point - 1);
    }
}
