package java.util;

import java.io.Serializable;

/** The linear congruential generator that the Java SE specification prescribes. */
@SuppressWarnings({"serial", "this-escape"})
public class Random implements Serializable {
    private static final long MULTIPLIER = 0x5DEECE66DL, MASK = (1L << 48) - 1;

    private long state;

    public Random() { this(System.nanoTime() * MULTIPLIER + new Object().hashCode()); }
    public Random(long seed) { setSeed(seed); }

    public synchronized void setSeed(long seed) { state = (seed ^ MULTIPLIER) & MASK; }
    protected synchronized int next(int bits) { return (int) ((state = state * MULTIPLIER + 11 & MASK) >>> 48 - bits); }
    public int nextInt() { return next(32); }
    public long nextLong() { return ((long) next(32) << 32) + next(32); }
    public boolean nextBoolean() { return next(1) != 0; }
    public float nextFloat() { return next(24) * 0x1p-24f; }
    public double nextDouble() { return (((long) next(26) << 27) + next(27)) * 0x1p-53; }

    public int nextInt(int bound) {
        if (bound <= 0) throw new IllegalArgumentException("bound must be positive");
        if ((bound & bound - 1) == 0) return (int) ((long) bound * next(31) >> 31);
        while (true) {
            int draw = next(31), value = draw % bound;
            // The last, partial run of `bound` values would bias the result.
            if (draw - value + bound - 1 >= 0) return value;
        }
    }

    public void nextBytes(byte[] bytes) {
        for (int i = 0, draw = 0; i < bytes.length; i++) bytes[i] = (byte) (draw = i % 4 == 0 ? nextInt() : draw >> 8);
    }
}
