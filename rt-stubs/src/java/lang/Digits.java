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

    /** The radix is told by a prefix, as in source code. */
    static long decode(String text, long max) {
        if (text.isEmpty()) throw new NumberFormatException("Zero length string");
        String sign = text.startsWith("-") ? "-" : "", rest = text.substring(text.startsWith("+") ? 1 : sign.length());
        int prefix = rest.startsWith("0x") || rest.startsWith("0X") ? 2 : rest.startsWith("#") ? 1 : 0;
        int radix = prefix > 0 ? 16 : rest.startsWith("0") && rest.length() > 1 ? 8 : 10;
        rest = rest.substring(radix == 8 ? 1 : prefix);
        if (rest.startsWith("-") || rest.startsWith("+")) {
            throw new NumberFormatException("Sign character in wrong position");
        }
        return parse(sign + rest, radix, max);
    }

    static long parseUnsigned(String text, int radix, int bits) {
        if (text != null && text.startsWith("-")) {
            throw new NumberFormatException("Illegal leading minus sign on unsigned string " + text + ".");
        }
        if (text == null || text.length() < 3) return parse(text, radix, Long.MAX_VALUE);
        // All but the last digit fit in a signed number.
        long max = -1L >>> -bits, head;
        try {
            head = parse(text.substring(0, text.length() - 1), radix, Long.MAX_VALUE);
        } catch (NumberFormatException e) {
            throw malformed(text, radix);
        }
        int last = Character.digit(text.charAt(text.length() - 1), radix);
        if (last < 0) throw malformed(text, radix);
        if (head <= Long.divideUnsigned(max - last, radix)) return head * radix + last;
        String type = bits == Long.SIZE ? "long" : "int";
        throw new NumberFormatException("String value " + text + " exceeds range of unsigned " + type + ".");
    }
}
