package java.lang;

import java.util.Arrays;

/** The runtime's only charset. */
final class Utf8 {
    private static final char REPLACEMENT = '\uFFFD';

    private Utf8() {}

    static byte[] encode(String text) {
        byte[] bytes = new byte[Math.multiplyExact(text.length(), 3)];
        int size = 0;
        for (int i = 0; i < text.length(); ) {
            int c = text.codePointAt(i);
            i += Character.charCount(c);
            if (c >= 0xD800 && c <= 0xDFFF) c = '?';
            int trailing = c < 0x80 ? 0 : c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
            bytes[size++] = (byte) (trailing == 0 ? c : 0xFF80 >> trailing | c >> 6 * trailing);
            while (trailing-- > 0) bytes[size++] = (byte) (0x80 | c >> 6 * trailing & 0x3F);
        }
        return Arrays.copyOf(bytes, size);
    }

    static String decode(byte[] bytes, int offset, int count) {
        StringBuilder out = new StringBuilder(count);
        for (int i = offset, end = offset + count; i < end; ) {
            int lead = bytes[i++] & 0xFF;
            if (lead < 0xC2 || lead > 0xF4) {
                out.append(lead < 0x80 ? (char) lead : REPLACEMENT);
                continue;
            }
            int missing = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3, c = lead & 0x3F >> missing;
            // The second byte's range rules out overlong forms and values past U+10FFFF.
            int low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80, high = lead == 0xF4 ? 0x8F : 0xBF;
            for (; missing > 0 && i < end && (bytes[i] & 0xFF) >= low && (bytes[i] & 0xFF) <= high; missing--) {
                c = c << 6 | bytes[i++] & 0x3F;
                low = 0x80;
                high = 0xBF;
            }
            out.appendCodePoint(missing > 0 || c >= 0xD800 && c <= 0xDFFF ? REPLACEMENT : c);
        }
        return out.toString();
    }
}
