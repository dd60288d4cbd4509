package java.lang;

import java.util.Random;

public final class Math {
    public static final double E = 2.718281828459045, PI = 3.141592653589793;

    private Math() {}

    private static final class Shared {
        static final Random RANDOM = new Random();
    }

    public static double sin(double x) { return StrictMath.sin(x); }
    public static double cos(double x) { return StrictMath.cos(x); }
    public static double tan(double x) { return StrictMath.tan(x); }
    public static double asin(double x) { return StrictMath.asin(x); }
    public static double acos(double x) { return StrictMath.acos(x); }
    public static double atan(double x) { return StrictMath.atan(x); }
    public static double sinh(double x) { return StrictMath.sinh(x); }
    public static double cosh(double x) { return StrictMath.cosh(x); }
    public static double tanh(double x) { return StrictMath.tanh(x); }
    public static double exp(double x) { return StrictMath.exp(x); }
    public static double expm1(double x) { return StrictMath.expm1(x); }
    public static double log(double x) { return StrictMath.log(x); }
    public static double log10(double x) { return StrictMath.log10(x); }
    public static double log1p(double x) { return StrictMath.log1p(x); }
    public static double sqrt(double x) { return StrictMath.sqrt(x); }
    public static double cbrt(double x) { return StrictMath.cbrt(x); }
    public static double pow(double a, double b) { return StrictMath.pow(a, b); }
    public static double atan2(double a, double b) { return StrictMath.atan2(a, b); }
    public static double hypot(double a, double b) { return StrictMath.hypot(a, b); }
    public static double IEEEremainder(double a, double b) { return StrictMath.IEEEremainder(a, b); }

    public static int abs(int x) { return x < 0 ? -x : x; }
    public static int min(int a, int b) { return a < b ? a : b; }
    public static int max(int a, int b) { return a > b ? a : b; }
    public static int floorDiv(int a, int b) { return (a ^ b) < 0 && a % b != 0 ? a / b - 1 : a / b; }
    public static int floorMod(int a, int b) { return a - floorDiv(a, b) * b; }
    public static int negateExact(int x) { return subtractExact(0, x); }
    public static int incrementExact(int x) { return addExact(x, 1); }
    public static int decrementExact(int x) { return subtractExact(x, 1); }

    public static long abs(long x) { return x < 0 ? -x : x; }
    public static long min(long a, long b) { return a < b ? a : b; }
    public static long max(long a, long b) { return a > b ? a : b; }
    public static long floorDiv(long a, long b) { return (a ^ b) < 0 && a % b != 0 ? a / b - 1 : a / b; }
    public static long floorMod(long a, long b) { return a - floorDiv(a, b) * b; }
    public static long negateExact(long x) { return subtractExact(0, x); }
    public static long incrementExact(long x) { return addExact(x, 1); }
    public static long decrementExact(long x) { return subtractExact(x, 1); }

    public static float abs(float x) { return x <= 0 ? 0 - x : x; }

    public static float min(float a, float b) {
        return a < b ? a : b < a ? b : a == 0 && b == 0 ? -(-a - b) : a == b ? a : Float.NaN;
    }

    public static float max(float a, float b) {
        return a > b ? a : b > a ? b : a == 0 && b == 0 ? a + b : a == b ? a : Float.NaN;
    }

    public static float signum(float x) { return x > 0 ? 1 : x < 0 ? -1 : x; }
    public static float copySign(float x, float sign) { return Float.floatToRawIntBits(sign) < 0 ? -abs(x) : abs(x); }
    public static float nextDown(float x) { return -nextUp(-x); }

    public static float ulp(float x) {
        return abs(x) >= Float.MAX_VALUE ? abs(x) - nextDown(abs(x)) : nextUp(abs(x)) - abs(x);
    }

    public static float nextUp(float x) {
        if (x != x || x == Float.POSITIVE_INFINITY) return x;
        return Float.intBitsToFloat(Float.floatToRawIntBits(x + 0) + (x < 0 ? -1 : 1));
    }

    public static double abs(double x) { return x <= 0 ? 0 - x : x; }

    public static double min(double a, double b) {
        return a < b ? a : b < a ? b : a == 0 && b == 0 ? -(-a - b) : a == b ? a : Double.NaN;
    }

    public static double max(double a, double b) {
        return a > b ? a : b > a ? b : a == 0 && b == 0 ? a + b : a == b ? a : Double.NaN;
    }

    public static double signum(double x) { return x > 0 ? 1 : x < 0 ? -1 : x; }

    public static double copySign(double x, double sign) {
        return Double.doubleToRawLongBits(sign) < 0 ? -abs(x) : abs(x);
    }

    public static double nextDown(double x) { return -nextUp(-x); }

    public static double ulp(double x) {
        return abs(x) >= Double.MAX_VALUE ? abs(x) - nextDown(abs(x)) : nextUp(abs(x)) - abs(x);
    }

    public static double nextUp(double x) {
        if (x != x || x == Double.POSITIVE_INFINITY) return x;
        return Double.longBitsToDouble(Double.doubleToRawLongBits(x + 0) + (x < 0 ? -1 : 1));
    }

    public static double random() { return Shared.RANDOM.nextDouble(); }
    public static double toRadians(double degrees) { return degrees * (PI / 180); }
    public static double toDegrees(double radians) { return radians * (180 / PI); }
    public static int getExponent(double x) { return (int) (Double.doubleToRawLongBits(x) >> 52 & 0x7FF) - 1023; }
    public static double ceil(double x) { return -floor(-x); }
    public static int round(float x) { return (int) floor(x + 0.5); }
    public static long floorDiv(long a, int b) { return floorDiv(a, (long) b); }
    public static int floorMod(long a, int b) { return (int) floorMod(a, (long) b); }
    public static int addExact(int a, int b) { return toIntExact((long) a + b); }
    public static int subtractExact(int a, int b) { return toIntExact((long) a - b); }
    public static int multiplyExact(int a, int b) { return toIntExact((long) a * b); }
    public static long addExact(long a, long b) { return unlessOverflow(a + b, a + b < a != b < 0); }
    public static long subtractExact(long a, long b) { return unlessOverflow(a - b, a - b > a != b < 0); }
    public static long multiplyExact(long a, int b) { return multiplyExact(a, (long) b); }

    public static long multiplyExact(long a, long b) {
        return unlessOverflow(a * b, b == -1 ? a == Long.MIN_VALUE : b != 0 && a * b / b != a);
    }

    public static int toIntExact(long x) {
        if ((int) x != x) throw new ArithmeticException("integer overflow");
        return (int) x;
    }

    private static long unlessOverflow(long result, boolean overflow) {
        if (overflow) throw new ArithmeticException("long overflow");
        return result;
    }

    // From 2^52 up every double is whole, so adding it rounds half to even.
    public static double rint(double x) { return abs(x) < 0x1p52 ? copySign(abs(x) + 0x1p52 - 0x1p52, x) : x; }

    public static double floor(double x) {
        if (x == 0 || !(abs(x) < 0x1p52)) return x;
        double whole = (long) x;
        return whole > x ? whole - 1 : whole;
    }

    public static long round(double x) {
        double whole = floor(x);
        return (long) whole + (x - whole >= 0.5 ? 1 : 0);
    }

    public static double scalb(double x, int power) {
        power = max(-2200, min(power, 2200));
        // The small step goes first, so that only one step can round.
        x *= Double.longBitsToDouble(1023L + power % 512 << 52);
        for (int steps = abs(power) / 512; steps > 0; steps--) x *= power < 0 ? 0x1p-512 : 0x1p512;
        return x;
    }

    public static int getExponent(float x) { return (Float.floatToRawIntBits(x) >> 23 & 0xFF) - 127; }
    public static float scalb(float x, int power) { return (float) scalb((double) x, power); }
    public static long multiplyFull(int a, int b) { return (long) a * b; }

    public static double nextAfter(double x, double toward) {
        return x == toward ? toward : x < toward ? nextUp(x) : x > toward ? nextDown(x) : Double.NaN;
    }

    public static float nextAfter(float x, double toward) {
        return x == toward ? (float) toward : x < toward ? nextUp(x) : x > toward ? nextDown(x) : Float.NaN;
    }

    public static long multiplyHigh(long a, long b) {
        long lowA = a & 0xFFFF_FFFFL, lowB = b & 0xFFFF_FFFFL, middle = (a >> 32) * lowB + (lowA * lowB >>> 32);
        return (a >> 32) * (b >> 32) + (middle >> 32) + ((middle & 0xFFFF_FFFFL) + lowA * (b >> 32) >> 32);
    }

    public static int absExact(int x) {
        if (x != Integer.MIN_VALUE) return abs(x);
        throw new ArithmeticException("Overflow to represent absolute value of Integer.MIN_VALUE");
    }

    public static long absExact(long x) {
        if (x != Long.MIN_VALUE) return abs(x);
        throw new ArithmeticException("Overflow to represent absolute value of Long.MIN_VALUE");
    }
}
