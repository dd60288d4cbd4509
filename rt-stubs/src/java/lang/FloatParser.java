package java.lang;

/** Text to the nearest float or double, by exact arithmetic. */
final class FloatParser {
    /** No halfway point between doubles has this many digits, so later ones only matter as zero or not. */
    private static final int KEPT_DIGITS = 800;

    private FloatParser() {}

    /** The result has {@code precision} bits at most, none below 2 to the {@code minExponent}. */
    static double parse(String input, int precision, int minExponent) {
        String whole = input.trim();
        if (whole.isEmpty()) throw new NumberFormatException("empty String");
        double sign = whole.startsWith("-") ? -1 : 1;
        String text = sign < 0 || whole.startsWith("+") ? whole.substring(1) : whole;
        if (text.equals("NaN")) return Double.NaN;
        if (text.equals("Infinity")) return sign * Double.POSITIVE_INFINITY;
        boolean hex = text.startsWith("0x")
                || text.startsWith("0X"), sawPoint = false, sawDigit = false, dropped = false;
        int radix = hex ? 16 : 10, i = hex ? 2 : 0, end = text.length(), kept = 0;
        if (end > 0 && "fFdD".indexOf(text.charAt(end - 1)) >= 0) end--;
        Natural value = new Natural(0);
        long places = 0;
        for (; i < end; i++) {
            char c = text.charAt(i);
            if (c == '.') {
                if (sawPoint) throw hex ? Digits.malformed(whole, 10) : new NumberFormatException("multiple points");
                sawPoint = true;
                continue;
            }
            int digit = c < 0x80 ? Character.digit(c, radix) : -1;
            if (digit < 0) break;
            sawDigit = true;
            if (sawPoint) places--;
            if (kept == KEPT_DIGITS) {
                dropped |= digit != 0;
                places++;
            } else if (!value.multiplyAdd(radix, digit).isZero()) {
                kept++;
            }
        }
        boolean marked = i < end && (text.charAt(i) | 0x20) == (hex ? 'p' : 'e');
        if (!sawDigit || !marked && (hex || i < end)) throw Digits.malformed(whole, 10);
        long exponent = (marked ? exponent(text.substring(i + 1, end), whole) : 0) + (hex ? places * 4 : places);
        // Far enough out that the result is zero or infinite.
        int power = (int) Math.max(hex ? -5000 : -400 - kept, Math.min(exponent, hex ? 2000 : 400));
        int twos = hex ? power : 0, tens = hex ? 0 : power;
        if (value.isZero()) return sign * 0.0;
        return sign * round(value.scale(twos, tens), new Natural(1).scale(-twos, -tens), dropped, precision,
                minExponent);
    }

    private static long exponent(String text, String whole) {
        int i = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
        if (i == text.length()) throw Digits.malformed(whole, 10);
        long sum = 0;
        for (; i < text.length(); i++) {
            int digit = text.charAt(i) - '0';
            if (digit < 0 || digit > 9) throw Digits.malformed(whole, 10);
            sum = Math.min(sum * 10 + digit, 1L << 40);
        }
        return text.startsWith("-") ? -sum : sum;
    }

    /** Long division a bit at a time, rounded half to even. */
    private static double round(Natural rest, Natural divisor, boolean inexact, int precision, int minExponent) {
        int weight = rest.bitLength() - divisor.bitLength() + 1;
        if (weight < minExponent) return 0;
        rest.scale(-weight, 0);
        divisor.scale(weight, 0);
        long bits = 0;
        for (; bits >> precision == 0 && weight >= minExponent; weight--) {
            bits = bits * 2 + rest.multiplyAdd(2, 0).divide(divisor);
        }
        boolean up = (bits & 1) != 0 && (inexact || !rest.isZero() || (bits & 2) != 0);
        return Math.scalb((double) ((bits >> 1) + (up ? 1 : 0)), weight + 1);
    }
}
