package java.lang;

public final class StrictMath {
    private StrictMath() {}

    public static native double sin(double x);
    public static native double cos(double x);
    public static native double tan(double x);
    public static native double asin(double x);
    public static native double acos(double x);
    public static native double atan(double x);
    public static native double sinh(double x);
    public static native double cosh(double x);
    public static native double tanh(double x);
    public static native double exp(double x);
    public static native double expm1(double x);
    public static native double log(double x);
    public static native double log10(double x);
    public static native double log1p(double x);
    public static native double sqrt(double x);
    public static native double cbrt(double x);
    public static native double pow(double a, double b);
    public static native double atan2(double a, double b);
    public static native double hypot(double a, double b);
    public static native double IEEEremainder(double a, double b);
}
