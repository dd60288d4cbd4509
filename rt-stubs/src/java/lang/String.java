package java.lang;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.StringJoiner;
import java.util.function.Function;
import jdk.internal.util.Unsupported;

@SuppressWarnings("serial")
public final class String implements Serializable, Comparable<String>, CharSequence {
    private static final byte LATIN1 = 0, UTF16 = 1;
    public static final Comparator<String> CASE_INSENSITIVE_ORDER = new CaseInsensitiveComparator();

    // The VM reads and writes these by name. Text that fits Latin-1 is always stored so; UTF-16 is little-endian.
    private final byte[] value;
    private final byte coder;
    private int hash;

    public String() { this(""); }
    public String(String other) { this(other.value, other.coder); }
    public String(StringBuilder builder) { this(builder.toString()); }
    public String(char[] chars) { this(chars, 0, chars.length); }
    public String(byte[] bytes) { this(bytes, 0, bytes.length); }

    public String(byte[] bytes, int offset, int count) {
        this(Utf8.decode(bytes, checkCount(offset, count, bytes.length), count));
    }

    public String(char[] chars, int offset, int count) {
        checkCount(offset, count, chars.length);
        byte[] bytes = new byte[count];
        int i = 0;
        for (char c; i < count && (c = chars[offset + i]) <= 0xFF; i++) bytes[i] = (byte) c;
        coder = i == count ? LATIN1 : UTF16;
        if (coder == UTF16) {
            bytes = new byte[Math.multiplyExact(count, 2)];
            for (i = 0; i < count; i++) {
                bytes[2 * i] = (byte) chars[offset + i];
                bytes[2 * i + 1] = (byte) (chars[offset + i] >> 8);
            }
        }
        value = bytes;
    }

    private String(byte[] value, byte coder) {
        this.value = value;
        this.coder = coder;
    }

    public native String intern();

    private static int checkCount(int offset, int count, int length) {
        if (offset >= 0 && count >= 0 && offset <= length - count) return offset;
        throw new StringIndexOutOfBoundsException("offset " + offset + ", count " + count + ", length " + length);
    }

    private void checkRange(int begin, int end) {
        if (begin >= 0 && begin <= end && end <= length()) return;
        throw new StringIndexOutOfBoundsException("begin " + begin + ", end " + end + ", length " + length());
    }

    private char at(int i) {
        return (char) (coder == LATIN1 ? value[i] & 0xFF : value[2 * i] & 0xFF | value[2 * i + 1] << 8);
    }

    public int length() { return value.length >> coder; }
    public boolean isEmpty() { return value.length == 0; }
    public boolean isBlank() { return stripLeading().isEmpty(); }
    public String toString() { return this; }

    public char charAt(int index) {
        if (coder == UTF16) return at(checkIndex(index));
        if (index < 0 || index >= value.length) throw new StringIndexOutOfBoundsException(index);
        return (char) (value[index] & 0xFF);
    }

    public int codePointAt(int index) { return Character.codePointAt(this, checkIndex(index)); }

    private int checkIndex(int index) {
        if (index >= 0 && index < length()) return index;
        throw new StringIndexOutOfBoundsException("index " + index + ", length " + length());
    }

    public int codePointCount(int begin, int end) {
        if (begin < 0 || begin > end || end > length()) throw new IndexOutOfBoundsException();
        int count = end - begin;
        for (int i = begin + 1; i < end; i++) {
            if (Character.isSurrogatePair(at(i - 1), at(i))) count--;
        }
        return count;
    }

    public void getChars(int begin, int end, char[] to, int offset) {
        checkRange(begin, end);
        checkCount(offset, end - begin, to.length);
        if (coder == LATIN1) {
            for (int i = begin; i < end; i++) to[offset++] = (char) (value[i] & 0xFF);
        } else {
            for (int i = begin; i < end; i++) to[offset++] = at(i);
        }
    }

    public char[] toCharArray() {
        char[] chars = new char[length()];
        getChars(0, chars.length, chars, 0);
        return chars;
    }

    public byte[] getBytes() {
        if (coder == UTF16) return Utf8.encode(this);
        for (byte b : value) {
            if (b < 0) return Utf8.encode(this);
        }
        return value.clone();
    }

    public int hashCode() {
        int sum = hash;
        if (sum == 0) {
            for (int i = 0, n = length(); i < n; i++) sum = 31 * sum + at(i);
            hash = sum;
        }
        return sum;
    }

    public boolean equals(Object other) {
        if (this == other) return true;
        if (!(other instanceof String that) || coder != that.coder || value.length != that.value.length) return false;
        for (int i = 0; i < value.length; i++) {
            if (value[i] != that.value[i]) return false;
        }
        return true;
    }

    public int compareTo(String other) {
        for (int i = 0, n = length(), m = other.length(); i < n && i < m; i++) {
            int difference = at(i) - other.at(i);
            if (difference != 0) return difference;
        }
        return length() - other.length();
    }

    public int compareToIgnoreCase(String other) {
        for (int i = 0; i < length() && i < other.length(); ) {
            int mine = codePointAt(i), difference = fold(mine) - fold(other.codePointAt(i));
            if (difference != 0) return difference;
            i += Character.charCount(mine);
        }
        return length() - other.length();
    }

    private static int fold(int c) { return Character.toLowerCase(Character.toUpperCase(c)); }
    public boolean equalsIgnoreCase(String other) { return other != null && compareToIgnoreCase(other) == 0; }
    public boolean contentEquals(CharSequence other) { return equals(other.toString()); }
    public boolean contains(CharSequence part) { return indexOf(part.toString()) >= 0; }
    public boolean startsWith(String prefix) { return startsWith(prefix, 0); }
    public boolean startsWith(String prefix, int offset) { return regionMatches(offset, prefix, 0, prefix.length()); }
    public boolean endsWith(String suffix) { return startsWith(suffix, length() - suffix.length()); }

    public boolean regionMatches(int offset, String other, int otherOffset, int count) {
        if (offset < 0 || otherOffset < 0) return false;
        if (count > length() - offset || count > other.length() - otherOffset) return false;
        for (int i = 0; i < count; i++) {
            if (at(offset + i) != other.at(otherOffset + i)) return false;
        }
        return true;
    }

    public int indexOf(int c) { return indexOf(c, 0); }
    public int indexOf(String part) { return indexOf(part, 0); }
    public int lastIndexOf(int c) { return lastIndexOf(c, length()); }
    public int lastIndexOf(String part) { return lastIndexOf(part, length()); }

    public int lastIndexOf(int c, int from) {
        return Character.isValidCodePoint(c) ? lastIndexOf(Character.toString(c), from) : -1;
    }

    public int indexOf(int c, int from) {
        if (c > 0xFFFF) return Character.isValidCodePoint(c) ? indexOf(Character.toString(c), from) : -1;
        for (int i = from < 0 ? 0 : from, n = length(); i < n; i++) {
            if (at(i) == c) return i;
        }
        return -1;
    }

    public int indexOf(String part, int from) {
        if (part.isEmpty()) return Math.max(0, Math.min(from, length()));
        int i = indexOf(part.at(0), from);
        while (i >= 0 && !startsWith(part, i)) i = indexOf(part.at(0), i + 1);
        return i;
    }

    public int lastIndexOf(String part, int from) {
        for (int i = Math.min(from, length() - part.length()); i >= 0; i--) {
            if (startsWith(part, i)) return i;
        }
        return -1;
    }

    public String substring(int begin) { return substring(begin, length()); }
    public CharSequence subSequence(int begin, int end) { return substring(begin, end); }

    public String substring(int begin, int end) {
        checkRange(begin, end);
        if (end - begin == length()) return this;
        if (begin == end) return "";
        if (coder == UTF16) {
            char[] chars = new char[end - begin];
            getChars(begin, end, chars, 0);
            return new String(chars);
        }
        byte[] bytes = new byte[end - begin];
        System.arraycopy(value, begin, bytes, 0, bytes.length);
        return new String(bytes, LATIN1);
    }

    public String concat(String other) { return other.isEmpty() ? this : this + other; }

    public String replace(char old, char replacement) {
        return old == replacement ? this : replace(valueOf(old), valueOf(replacement));
    }

    public String replace(CharSequence target, CharSequence replacement) {
        String old = target.toString(), fresh = replacement.toString();
        int found = indexOf(old), done = 0;
        if (found < 0) return this;
        StringBuilder out = new StringBuilder();
        while (found >= 0) {
            out.append(this, done, found).append(fresh);
            done = found + old.length();
            found = found == length() ? -1 : indexOf(old, Math.max(done, found + 1));
        }
        return out.append(this, done, length()).toString();
    }

    public String repeat(int count) {
        if (count < 0) throw new IllegalArgumentException("count is negative: " + count);
        if (count == 1) return this;
        if (count == 0 || isEmpty()) return "";
        if (value.length > Integer.MAX_VALUE / count) {
            throw new OutOfMemoryError("Required length exceeds implementation limit");
        }
        byte[] bytes = new byte[value.length * count];
        for (int i = 0; i < count; i++) System.arraycopy(value, 0, bytes, i * value.length, value.length);
        return new String(bytes, coder);
    }

    public String trim() {
        int begin = 0, end = length();
        while (begin < end && at(begin) <= ' ') begin++;
        while (begin < end && at(end - 1) <= ' ') end--;
        return substring(begin, end);
    }

    public String strip() { return stripLeading().stripTrailing(); }

    public String stripLeading() {
        int begin = 0;
        while (begin < length() && Character.isWhitespace(at(begin))) begin++;
        return substring(begin);
    }

    public String stripTrailing() {
        int end = length();
        while (end > 0 && Character.isWhitespace(at(end - 1))) end--;
        return substring(0, end);
    }

    public String toUpperCase() { return Unicode.changeCase(this, true); }
    public String toLowerCase() { return Unicode.changeCase(this, false); }
    public String[] split(String regex) { return split(regex, 0); }

    public String[] split(String regex, int limit) {
        String separator = literal(regex);
        ArrayList<String> parts = new ArrayList<>();
        int done = 0;
        while (done < length() && (limit <= 0 || parts.size() < limit - 1)) {
            int found = indexOf(separator, separator.isEmpty() ? done + 1 : done);
            if (found < 0) break;
            parts.add(substring(done, found));
            done = found + separator.length();
        }
        parts.add(substring(done));
        int count = parts.size();
        while (limit == 0 && done > 0 && count > 0 && parts.get(count - 1).isEmpty()) count--;
        return parts.subList(0, count).toArray(new String[count]);
    }

    /** The one text that the regular expression matches. */
    private static String literal(String regex) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < regex.length(); i++) {
            char c = regex.at(i);
            boolean escaped = c == '\\' && i + 1 < regex.length();
            if (escaped) c = regex.at(++i);
            if (escaped ? Character.isLetterOrDigit(c) : ".$|()[{^?*+\\".indexOf(c) >= 0) {
                throw Unsupported.feature("java.util.regex.Pattern, which \"" + regex + "\" needs,");
            }
            text.append(c);
        }
        return text.toString();
    }

    public static String join(CharSequence delimiter, CharSequence... parts) {
        return join(delimiter, Arrays.asList(parts));
    }

    public static String join(CharSequence delimiter, Iterable<? extends CharSequence> parts) {
        StringJoiner joiner = new StringJoiner(delimiter);
        for (CharSequence part : parts) joiner.add(part);
        return joiner.toString();
    }

    public static String format(String format, Object... arguments) { return Printf.format(format, arguments); }
    public String formatted(Object... arguments) { return format(this, arguments); }
    public static String valueOf(Object object) { return object == null ? "null" : object.toString(); }
    public static String valueOf(char[] chars) { return new String(chars); }
    public static String valueOf(char[] chars, int offset, int count) { return new String(chars, offset, count); }
    public static String copyValueOf(char[] chars) { return new String(chars); }
    public static String valueOf(boolean value) { return value ? "true" : "false"; }
    public static String valueOf(char value) { return new String(new char[] {value}); }
    // The VM concatenates integers itself, so these do not recurse.
    public static String valueOf(int value) { return "" + value; }
    public static String valueOf(long value) { return "" + value; }
    public static String valueOf(float value) { return Float.toString(value); }
    public static String valueOf(double value) { return Double.toString(value); }

    private static final class CaseInsensitiveComparator implements Comparator<String> {
        public int compare(String a, String b) { return a.compareToIgnoreCase(b); }
    }

    public String(int[] codePoints, int offset, int count) { this(ofCodePoints(codePoints, offset, count)); }
    public static String copyValueOf(char[] chars, int offset, int count) { return new String(chars, offset, count); }
    public int codePointBefore(int index) { return Character.codePointBefore(this, index); }
    public int offsetByCodePoints(int index, int count) { return Character.offsetByCodePoints(this, index, count); }
    public <R> R transform(Function<? super String, ? extends R> change) { return change.apply(this); }

    private static String ofCodePoints(int[] codePoints, int offset, int count) {
        if (offset < 0 || count < 0 || count > codePoints.length - offset) {
            throw new StringIndexOutOfBoundsException(
                    "offset " + offset + ", count " + count + ", length " + codePoints.length);
        }
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < count; i++) text.appendCodePoint(codePoints[offset + i]);
        return text.toString();
    }

    public boolean regionMatches(boolean ignoreCase, int offset, String other, int otherOffset, int count) {
        if (!ignoreCase || count <= 0) return regionMatches(offset, other, otherOffset, count);
        return offset >= 0 && otherOffset >= 0 && count <= length() - offset && count <= other.length() - otherOffset
                && substring(offset, offset + count).equalsIgnoreCase(other.substring(otherOffset, otherOffset + count));
    }

    public String replaceAll(String regex, String replacement) { return replace(literal(regex), plain(replacement)); }

    public String replaceFirst(String regex, String replacement) {
        String old = literal(regex);
        int found = indexOf(old);
        return found < 0 ? this : substring(0, found) + plain(replacement) + substring(found + old.length());
    }

    private static String plain(String replacement) {
        if (replacement.indexOf('$') < 0 && replacement.indexOf('\\') < 0) return replacement;
        throw Unsupported.feature("java.util.regex.Matcher, which \"" + replacement + "\" needs,");
    }
}
