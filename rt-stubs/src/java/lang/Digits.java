package java.lang;

/** Whole numbers to and from text in any radix. */
final class Digits {
    private Digits() {}

    static String signed(long value, int radix) {
        return value < 0 ? "-" + unsigned(-value, radix) : unsigned(value, radix);
    }

    static String unsigned(long value, int radix) {
        if (radix < Character.MIN_RADIX || radix > Character.MAX_RADIX) radix = 10;
        char[] text = new char[64];
        int start = text.length;
        do {
            long rest = Long.divideUnsigned(value, radix);
            int digit = (int) (value - rest * radix);
            text[--start] = (char) (digit < 10 ? '0' + digit : 'a' + digit - 10);
            value = rest;
        } while (value != 0);
        return new String(text, start, text.length - start);
    }

    /** Parses a number from {@code -max - 1} to {@code max}. */
    static long parse(String text, int radix, long max) {
        if (text == null) throw new NumberFormatException("Cannot parse null string");
        if (radix < 2) throw new NumberFormatException("radix " + radix + " less than Character.MIN_RADIX");
        if (radix > 36) throw new NumberFormatException("radix " + radix + " greater than Character.MAX_RADIX");
        boolean negative = text.startsWith("-");
        int i = negative || text.startsWith("+") ? 1 : 0;
        if (i == text.length()) throw malformed(text, radix);
        // Summed below zero, where there is room for the minimum.
        long floor = negative ? -max - 1 : -max, sum = 0;
        for (; i < text.length(); i++) {
            int digit = Character.digit(text.charAt(i), radix);
            if (digit < 0 || sum < floor / radix || sum * radix < floor + digit) throw malformed(text, radix);
            sum = sum * radix - digit;
        }
        return negative ? sum : -sum;
    }

    static int parseNarrow(String text, int radix, int max) {
        int value = Integer.parseInt(text, radix);
        if (value >= -max - 1 && value <= max) return value;
        throw new NumberFormatException("Value out of range. Value:\"" + text + "\" Radix:" + radix);
    }

    static NumberFormatException malformed(String text, int radix) {
        return new NumberFormatException("For input string: \"" + text + "\"" + (radix == 10 ? ""
                : " under radix " + radix));
    }
}
