package java.lang;

/** Character properties, looked up in {@link UnicodeTables} beyond ASCII. */
final class Unicode {
    private Unicode() {}

    /** Each table is pairs of a first code point and the value from there on. */
    private static final class Runs {
        static final int[] KIND = decode(UnicodeTables.KIND), UPPER = decode(UnicodeTables.UPPER),
                LOWER = decode(UnicodeTables.LOWER);
    }

    // Bits of a kind; a digit's value is stored above them.
    static final int LETTER = 1, UPPER_CASE = 2, LOWER_CASE = 4, ALPHABETIC = 8, WHITESPACE = 16, DIGIT = 32;

    static boolean is(int c, int bits) { return (kind(c) & bits) != 0; }
    static int digitValue(int c) { return is(c, DIGIT) ? kind(c) >> 6 : -1; }
    static int upper(int c) { return c < 0x80 ? (c >= 'a' && c <= 'z' ? c - 32 : c) : c + find(Runs.UPPER, c); }
    static int lower(int c) { return c < 0x80 ? (c >= 'A' && c <= 'Z' ? c + 32 : c) : c + find(Runs.LOWER, c); }

    private static int kind(int c) {
        if (c >= 0x80) return find(Runs.KIND, c);
        if (c >= 'a' && c <= 'z') return LETTER | ALPHABETIC | LOWER_CASE;
        if (c >= 'A' && c <= 'Z') return LETTER | ALPHABETIC | UPPER_CASE;
        if (c >= '0' && c <= '9') return DIGIT | c - '0' << 6;
        return c >= '\t' && c <= '\r' || c >= 0x1C && c <= ' ' ? WHITESPACE : 0;
    }

    static String changeCase(String text, boolean upper) {
        StringBuilder out = new StringBuilder(text.length());
        for (int i = 0, c; i < text.length(); i += Character.charCount(c)) {
            c = text.codePointAt(i);
            int special = upper && c >= 0x80 && c <= 0xFFFF ? UnicodeTables.EXPANDING.indexOf(c) : -1;
            if (special >= 0) out.append(UnicodeTables.EXPANSIONS.substring(special * 3, special * 3 + 3).trim());
            else if (upper) out.appendCodePoint(upper(c));
            else if (c == '\u0130') out.append("i\u0307");
            else if (c == '\u03A3' && isCased(text, i - 1) && !isCased(text, i + 1)) out.append('\u03C2');
            else out.appendCodePoint(lower(c));
        }
        return text.contentEquals(out) ? text : out.toString();
    }

    private static boolean isCased(String text, int i) {
        return i >= 0 && i < text.length() && is(text.charAt(i), UPPER_CASE | LOWER_CASE);
    }

    private static int find(int[] runs, int c) {
        int low = 0, high = runs.length / 2;
        while (high - low > 1) {
            int middle = low + high >>> 1;
            if (runs[middle * 2] <= c) low = middle;
            else high = middle;
        }
        return runs[low * 2 + 1];
    }

    /** Reads base-36 numbers, each ended by a space; code points are stored as the step from the last. */
    private static int[] decode(String table) {
        String[] numbers = table.split(" ");
        int[] runs = new int[numbers.length];
        for (int i = 0; i < runs.length; i++) {
            runs[i] = Integer.parseInt(numbers[i], 36) + (i > 0 && i % 2 == 0 ? runs[i - 2] : 0);
        }
        return runs;
    }
}
