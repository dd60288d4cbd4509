package java.lang;

import java.io.Serializable;
import jdk.internal.util.Unsupported;

@SuppressWarnings({"serial", "unchecked"})
public final class Character implements Serializable, Comparable<Character> {
    public static final Class<Character> TYPE = (Class<Character>) Class.getPrimitiveClass("char");
    public static final int SIZE = 16, BYTES = 2;
    public static final char MIN_VALUE = 0, MAX_VALUE = 0xFFFF;
    public static final int MIN_RADIX = 2, MAX_RADIX = 36, MIN_CODE_POINT = 0, MAX_CODE_POINT = 0x10FFFF;

    private final char value;

    public Character(char value) { this.value = value; }

    private static final class Cache {
        static final Character[] BOXES = new Character[128];

        static {
            for (int i = 0; i < BOXES.length; i++) BOXES[i] = new Character((char) i);
        }
    }

    public static Character valueOf(char value) { return value <= 127 ? Cache.BOXES[value] : new Character(value); }
    public char charValue() { return value; }
    public String toString() { return toString(value); }
    public int hashCode() { return hashCode(value); }
    public boolean equals(Object other) { return other instanceof Character that && value == that.value; }
    public int compareTo(Character other) { return compare(value, other.value); }
    public static int hashCode(char value) { return value; }
    public static int compare(char a, char b) { return a - b; }
    public static String toString(char value) { return String.valueOf(value); }
    public static boolean isLetter(char c) { return Unicode.is(c, Unicode.LETTER); }
    public static boolean isLetter(int c) { return Unicode.is(c, Unicode.LETTER); }
    public static boolean isDigit(char c) { return Unicode.is(c, Unicode.DIGIT); }
    public static boolean isDigit(int c) { return Unicode.is(c, Unicode.DIGIT); }
    public static boolean isLetterOrDigit(char c) { return Unicode.is(c, Unicode.LETTER | Unicode.DIGIT); }
    public static boolean isLetterOrDigit(int c) { return Unicode.is(c, Unicode.LETTER | Unicode.DIGIT); }
    public static boolean isUpperCase(char c) { return Unicode.is(c, Unicode.UPPER_CASE); }
    public static boolean isUpperCase(int c) { return Unicode.is(c, Unicode.UPPER_CASE); }
    public static boolean isLowerCase(char c) { return Unicode.is(c, Unicode.LOWER_CASE); }
    public static boolean isLowerCase(int c) { return Unicode.is(c, Unicode.LOWER_CASE); }
    public static boolean isWhitespace(char c) { return Unicode.is(c, Unicode.WHITESPACE); }
    public static boolean isWhitespace(int c) { return Unicode.is(c, Unicode.WHITESPACE); }
    public static char toUpperCase(char c) { return (char) Unicode.upper(c); }
    public static int toUpperCase(int c) { return Unicode.upper(c); }
    public static char toLowerCase(char c) { return (char) Unicode.lower(c); }
    public static int toLowerCase(int c) { return Unicode.lower(c); }
    public static boolean isAlphabetic(int c) { return Unicode.is(c, Unicode.ALPHABETIC); }
    public static boolean isValidCodePoint(int c) { return c >= 0 && c <= MAX_CODE_POINT; }
    public static boolean isSurrogate(char c) { return c >= 0xD800 && c <= 0xDFFF; }
    public static boolean isHighSurrogate(char c) { return c >= 0xD800 && c <= 0xDBFF; }
    public static boolean isLowSurrogate(char c) { return c >= 0xDC00 && c <= 0xDFFF; }
    public static boolean isSurrogatePair(char high, char low) { return isHighSurrogate(high) && isLowSurrogate(low); }
    public static char highSurrogate(int c) { return (char) (0xD800 + (c - 0x10000 >> 10)); }
    public static char lowSurrogate(int c) { return (char) (0xDC00 + (c & 0x3FF)); }
    public static int toCodePoint(char high, char low) { return 0x10000 + (high - 0xD800 << 10) + low - 0xDC00; }
    public static int charCount(int c) { return c > 0xFFFF ? 2 : 1; }
    public static String toString(int c) { return new String(toChars(c)); }
    public static int digit(char c, int radix) { return digit((int) c, radix); }

    public static int digit(int c, int radix) {
        int narrow = c >= 0xFF21 && c <= 0xFF5A ? c - 0xFEE0 : c; // Full-width letters count too.
        int digit = (narrow | 0x20) >= 'a' && (narrow | 0x20) <= 'z' ? (narrow | 0x20) - 'a' + 10
                : Unicode.digitValue(c);
        return radix >= MIN_RADIX && radix <= MAX_RADIX && digit < radix ? digit : -1;
    }

    public static int getNumericValue(char c) {
        int digit = digit(c, MAX_RADIX);
        if (digit < 0 && c >= 0x80) throw Unsupported.feature("The numeric value of a character beyond ASCII");
        return digit;
    }

    public static char forDigit(int digit, int radix) {
        if (radix < MIN_RADIX || radix > MAX_RADIX || digit < 0 || digit >= radix) return 0;
        return (char) (digit < 10 ? '0' + digit : 'a' + digit - 10);
    }

    public static char[] toChars(int c) {
        if (!isValidCodePoint(c)) {
            throw new IllegalArgumentException(String.format("Not a valid Unicode code point: 0x%X", c));
        }
        return c > 0xFFFF ? new char[] {highSurrogate(c), lowSurrogate(c)} : new char[] {(char) c};
    }

    public static int codePointAt(CharSequence text, int index) {
        char c = text.charAt(index);
        boolean pair = isHighSurrogate(c) && index + 1 < text.length() && isLowSurrogate(text.charAt(index + 1));
        return pair ? toCodePoint(c, text.charAt(index + 1)) : c;
    }

    public static boolean isBmpCodePoint(int c) { return c >>> 16 == 0; }
    public static boolean isSupplementaryCodePoint(int c) { return !isBmpCodePoint(c) && isValidCodePoint(c); }
    public static boolean isISOControl(char c) { return isISOControl((int) c); }
    public static boolean isISOControl(int c) { return c >= 0 && c < 0x20 || c >= 0x7F && c < 0xA0; }
    public static char reverseBytes(char c) { return (char) (c << 8 | c >> 8); }

    public static int codePointBefore(CharSequence text, int index) {
        char last = text.charAt(index - 1);
        boolean paired = index > 1 && isLowSurrogate(last) && isHighSurrogate(text.charAt(index - 2));
        return paired ? codePointAt(text, index - 2) : last;
    }

    public static int offsetByCodePoints(CharSequence text, int index, int count) {
        if (index < 0 || index > text.length()) throw new IndexOutOfBoundsException();
        for (; count > 0 && index < text.length(); count--) index += charCount(codePointAt(text, index));
        for (; count < 0 && index > 0; count++) index -= charCount(codePointBefore(text, index));
        if (count != 0) throw new IndexOutOfBoundsException();
        return index;
    }
}
