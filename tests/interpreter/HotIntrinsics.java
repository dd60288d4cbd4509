// The library's hot leaves give what their Java code gives, errors included, on arguments at and past every edge.
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.zip.*;

public class HotIntrinsics {
    static final int[] PLACES = {Integer.MIN_VALUE, -1, 0, 1, 3, 16, 17, 40, 41, 1 << 30, Integer.MAX_VALUE};
    static final long[] LONGS = {0, 1, -1, 10, 0x80, 3037000500L, Integer.MIN_VALUE, Long.MAX_VALUE, Long.MIN_VALUE};
    static final double[] DOUBLES = {0.0, -0.0, 0.5, -0.5, 1, -1, 2.5, 1e-320, 1e300, Double.NaN, 1 / 0.0, -1 / 0.0};
    static final String LONG = "the quick brown fox jumps over a laz\u00ff do";
    static final String[] TEXTS = {null, "", "o", "the", "\u00ff", "\u20ac", "\ud83d\ude00", LONG, LONG.replace('x', '\u20ac'), LONG + "g"};
    static final TreeMap<String, Long> HASHES = new TreeMap<>();

    static void check(String subject, Callable<Object> work) {
        String outcome;
        try {
            outcome = Arrays.deepToString(new Object[] {work.call()});
        } catch (Exception e) {
            // JDKs word their messages differently, and choose different subclasses.
            outcome = e instanceof IndexOutOfBoundsException ? "bounds" : e.getClass().getName();
        }
        long hash = HASHES.getOrDefault(subject, 0L);
        for (char unit : outcome.toCharArray()) hash = hash * 1000003 + unit;
        HASHES.put(subject, hash);
    }

    static byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        new Random(length).nextBytes(bytes);
        return bytes;
    }

    static void strings(String text) {
        check("hash", () -> new String(text.toCharArray()).hashCode());
        for (var set : List.of(StandardCharsets.UTF_8, StandardCharsets.US_ASCII, StandardCharsets.ISO_8859_1)) {
            check("coding", () -> new Object[] {text.getBytes(set), new String(text.getBytes(set), set), set.encode(java.nio.CharBuffer.wrap(text.toCharArray())).hashCode()});
        }
        for (String other : TEXTS) {
            check("compare", () -> new Object[] {text.equals(other), text.compareTo(other), text.indexOf(other)});
            check("append", () -> new StringBuilder(text).append(other).append('\u00ff').append(-1).append('\u20ac').append(other).append(Long.MIN_VALUE));
            for (int at : PLACES) {
                check("search", () -> new Object[] {text.startsWith(other, at), text.indexOf(other, at), new StringBuilder(text).indexOf(other, at)});
            }
        }
        for (int at : PLACES) {
            check("charAt", () -> text.charAt(at));
            for (int wanted : new int[] {-1, 'o', 'o' + 256, 0xff, 0x20ac, 0x1f600}) {
                check("indexOf", () -> new int[] {text.indexOf(wanted, at), text.lastIndexOf(wanted, at)});
            }
            for (int end : PLACES) {
                check("substring", () -> text.substring(at, end));
                check("getChars", () -> { char[] to = new char[18]; text.getChars(at, end, to, 2); return to; });
                check("fromChars", () -> new String(text.toCharArray(), at, end));
            }
        }
    }

    static void ranges(int start, int end) {
        check("fill", () -> { long[] array = new long[40]; Arrays.fill(array, start, end, -2); return array; });
        check("fill", () -> { char[] array = new char[40]; Arrays.fill(array, start, end, 'x'); return array; });
        check("mismatch", () -> { byte[] other = bytes(40); other[20]++; return Arrays.mismatch(bytes(40), start, end, other, start, end); });
        for (Checksum sum : List.of(new CRC32(), new CRC32C())) {
            check("checksums", () -> { sum.update(end); sum.update(bytes(40), start, end); return sum.getValue(); });
        }
        if (start >= -1 && end >= -1 && end < 100 && (start <= 40 || end < start)) {
            check("copy", () -> Arrays.copyOfRange(bytes(40), start, end));
            check("copy", () -> Arrays.copyOfRange(Arrays.copyOf(TEXTS, 40), start, end));
            check("copy", () -> Arrays.copyOf(TEXTS, end).getClass());
        }
    }

    static void lengths(int length) {
        byte[] bytes = bytes(length);
        char[] chars = new String(bytes, StandardCharsets.UTF_16BE).toCharArray();
        int[] ints = new Random(length).ints(length).toArray();
        check("arrays", () -> new Object[] {Arrays.hashCode(bytes), Arrays.hashCode(chars), Arrays.hashCode(ints), Arrays.hashCode((int[]) null)});
        check("arrays", () -> new Object[] {Arrays.equals(bytes, bytes(9)), Arrays.equals(ints, null), Arrays.equals((long[]) null, null)});
        float[] odd = new float[length + 1], usual = odd.clone();
        odd[length / 2] = Float.intBitsToFloat(0x7fc00001);
        usual[length / 2] = Float.NaN;
        check("arrays", () -> Arrays.mismatch(odd, usual));
        for (String name : List.of("SHA-1", "SHA-224", "SHA-256", "SHA-384", "SHA-512")) {
            check("digests", () -> MessageDigest.getInstance(name).digest(bytes));
        }
        BigInteger big = new BigInteger(1, bytes), ones = BigInteger.ONE.shiftLeft(8 * length + 1).subtract(BigInteger.ONE);
        check("big", () -> new Object[] {big.multiply(ones), ones.pow(2), big.modPow(BigInteger.valueOf(65537), ones)});
    }

    public static void main(String[] args) {
        for (String text : TEXTS) strings(text);
        for (int start : PLACES) for (int end : PLACES) ranges(start, end);
        for (int length = 0; length < 300; length += 1 + length / 8) lengths(length);
        for (long x : LONGS) {
            int low = (int) x;
            check("bits", () -> new long[] {Long.bitCount(x), Long.numberOfLeadingZeros(x), Long.numberOfTrailingZeros(x), Long.reverse(x), Long.reverseBytes(x)});
            check("bits", () -> new int[] {Integer.bitCount(low), Integer.numberOfLeadingZeros(low), Integer.numberOfTrailingZeros(low), Integer.reverse(low), Integer.reverseBytes(low)});
            check("decimal", () -> Long.toString(x) + Integer.toString(low));
            for (long y : LONGS) {
                check("products", () -> Math.multiplyHigh(x, y));
                check("products", () -> Math.multiplyExact(x, y));
            }
        }
        for (double x : DOUBLES) {
            check("rounding", () -> new long[] {bits(Math.sqrt(x)), bits(Math.floor(x)), bits(Math.ceil(x)), bits(Math.rint(x)), bits(Math.fma(x, 0.1, -x))});
            // These may be an ulp off, which a float does not show.
            for (double near : new double[] {Math.sin(x), Math.cos(x), Math.tan(x), Math.exp(x), Math.log(x), Math.log10(x)}) {
                check("functions", () -> bits((float) near));
            }
            for (double y : DOUBLES) check("pow", () -> bits((float) Math.pow(x, y)));
        }
        HASHES.forEach((subject, hash) -> System.out.println(subject + " " + hash));
    }

    static long bits(double value) { return Double.doubleToLongBits(value); }
}
