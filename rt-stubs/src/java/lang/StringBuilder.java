package java.lang;

import java.io.Serializable;

@SuppressWarnings("serial")
public final class StringBuilder implements Serializable, Comparable<StringBuilder>, CharSequence, Appendable {
    private char[] chars;
    private int count;

    public StringBuilder() { this(16); }
    public StringBuilder(int capacity) { chars = new char[capacity]; }
    public StringBuilder(CharSequence text) { this(text.toString()); }

    public StringBuilder(String text) {
        this(text.length() + 16);
        append(text);
    }

    public int length() { return count; }
    public int capacity() { return chars.length; }
    public String toString() { return new String(chars, 0, count); }
    public int compareTo(StringBuilder other) { return toString().compareTo(other.toString()); }
    public char charAt(int index) { return chars[checkIndex(index)]; }
    public void setCharAt(int index, char c) { chars[checkIndex(index)] = c; }
    public int indexOf(String part) { return toString().indexOf(part); }
    public int indexOf(String part, int from) { return toString().indexOf(part, from); }
    public int lastIndexOf(String part) { return toString().lastIndexOf(part); }
    public String substring(int start) { return substring(start, count); }
    public CharSequence subSequence(int start, int end) { return substring(start, end); }

    public String substring(int start, int end) {
        checkRange(start, end);
        return new String(chars, start, end - start);
    }

    private int checkIndex(int index) {
        if (index >= 0 && index < count) return index;
        throw new StringIndexOutOfBoundsException("index " + index + ", length " + count);
    }

    private void checkRange(int start, int end) {
        if (start >= 0 && start <= end && end <= count) return;
        throw new StringIndexOutOfBoundsException("start " + start + ", end " + end + ", length " + count);
    }

    public void ensureCapacity(int capacity) {
        if (capacity <= chars.length) return;
        char[] larger = new char[Math.max(capacity, chars.length * 2 + 2)];
        System.arraycopy(chars, 0, larger, 0, count);
        chars = larger;
    }

    private void makeRoom(int extra) {
        if (count + extra < 0) throw new OutOfMemoryError("Required length exceeds implementation limit");
        ensureCapacity(count + extra);
    }

    public void setLength(int length) {
        if (length < 0) throw new StringIndexOutOfBoundsException(length);
        ensureCapacity(length);
        while (count < length) chars[count++] = 0;
        count = length;
    }

    public StringBuilder append(char c) {
        if (count == chars.length) makeRoom(1);
        chars[count++] = c;
        return this;
    }

    public StringBuilder append(String text) {
        if (text == null) text = "null";
        int length = text.length();
        if (length > chars.length - count) makeRoom(length);
        text.getChars(0, length, chars, count);
        count += length;
        return this;
    }

    public StringBuilder append(CharSequence text, int start, int end) {
        if (text == null) text = "null";
        if (start < 0 || start > end || end > text.length()) {
            throw new IndexOutOfBoundsException("start " + start + ", end " + end + ", length " + text.length());
        }
        for (int i = start; i < end; i++) append(text.charAt(i));
        return this;
    }

    public StringBuilder append(CharSequence text) {
        return text == null ? append("null") : append(text, 0, text.length());
    }

    public StringBuilder append(char[] text, int offset, int length) {
        return append(new String(text, offset, length));
    }

    public StringBuilder appendCodePoint(int c) {
        return c >>> 16 == 0 ? append((char) c) : append(Character.toChars(c));
    }

    public StringBuilder append(Object value) { return append(String.valueOf(value)); }
    public StringBuilder append(char[] value) { return append(String.valueOf(value)); }
    public StringBuilder append(boolean value) { return append(String.valueOf(value)); }
    public StringBuilder append(int value) { return append(String.valueOf(value)); }
    public StringBuilder append(long value) { return append(String.valueOf(value)); }
    public StringBuilder append(float value) { return append(String.valueOf(value)); }
    public StringBuilder append(double value) { return append(String.valueOf(value)); }
    public StringBuilder insert(int offset, Object value) { return insert(offset, String.valueOf(value)); }
    public StringBuilder insert(int offset, CharSequence value) { return insert(offset, String.valueOf(value)); }
    public StringBuilder insert(int offset, char[] value) { return insert(offset, String.valueOf(value)); }
    public StringBuilder insert(int offset, boolean value) { return insert(offset, String.valueOf(value)); }
    public StringBuilder insert(int offset, char value) { return insert(offset, String.valueOf(value)); }
    public StringBuilder insert(int offset, int value) { return insert(offset, String.valueOf(value)); }
    public StringBuilder insert(int offset, long value) { return insert(offset, String.valueOf(value)); }
    public StringBuilder insert(int offset, float value) { return insert(offset, String.valueOf(value)); }
    public StringBuilder insert(int offset, double value) { return insert(offset, String.valueOf(value)); }
    public StringBuilder delete(int start, int end) { return replace(start, end, ""); }
    public StringBuilder deleteCharAt(int index) { return delete(checkIndex(index), index + 1); }

    public StringBuilder insert(int offset, String text) {
        if (offset < 0 || offset > count) {
            throw new StringIndexOutOfBoundsException("offset " + offset + ", length " + count);
        }
        return replace(offset, offset, text == null ? "null" : text);
    }

    public StringBuilder replace(int start, int end, String text) {
        end = Math.min(end, count);
        checkRange(start, end);
        int growth = text.length() - (end - start);
        makeRoom(growth);
        System.arraycopy(chars, end, chars, end + growth, count - end);
        text.getChars(0, text.length(), chars, start);
        count += growth;
        return this;
    }

    public StringBuilder reverse() {
        for (int i = 0; i < count / 2; i++) swap(i, count - 1 - i);
        for (int i = 1; i < count; i++) {
            if (Character.isSurrogatePair(chars[i], chars[i - 1])) swap(i - 1, i++);
        }
        return this;
    }

    private void swap(int i, int j) {
        char held = chars[i];
        chars[i] = chars[j];
        chars[j] = held;
    }

    public int codePointAt(int index) { return Character.codePointAt(this, index); }
    public int codePointBefore(int index) { return Character.codePointBefore(this, index); }
    public int codePointCount(int begin, int end) { return toString().codePointCount(begin, end); }
    public int lastIndexOf(String part, int from) { return toString().lastIndexOf(part, from); }
    public void getChars(int begin, int end, char[] to, int at) { toString().getChars(begin, end, to, at); }
    public void trimToSize() { chars = toString().toCharArray(); }

    public StringBuilder insert(int index, char[] text, int offset, int length) {
        return insert(index, new String(text, offset, length));
    }
}
