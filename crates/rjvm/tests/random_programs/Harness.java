/**
 * Runs generated programs, and prints a hash of what each computes and throws. Arguments: the first seed, and a count.
 * With -Dverbose=true it prints each value, for finding where two VMs part.
 */
public abstract class Harness {
    static final boolean VERBOSE = Boolean.getBoolean("verbose");
    static final long[] LONGS = {
        0, 1, -1, 2, 7, 31, 32, 63, 64, 127, 128, 65535, 12345678, -987654321, Integer.MAX_VALUE, Integer.MIN_VALUE,
        1L << 32, (1L << 53) + 1, Long.MAX_VALUE, Long.MIN_VALUE,
    };
    static final double[] DOUBLES = {
        0.0, -0.0, 1, -1, 2, 0.5, -7.5, 6, 1e-310, 1e-40, 3e9, 0x1p63, -0x1p63, 1e300, Double.NaN,
        Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY,
    };
    static final String[] TEXTS = {"abcdefgh", "abc\u20acefgh", "short"};
    static final Fuel FUEL = new Fuel();

    /** 0 while code gets hot. Then come new receivers and nulls, and last the other faults. */
    static int phase;
    static long hash;
    static int state, thrown;

    /** Limits on time and memory. The mutator leaves virtual calls alone. */
    static class Fuel {
        int left;

        int small(int length) {
            return (length & 3) - phase / 2;
        }

        void burn() {
            if (--left < 0) throw new AssertionError();
        }
    }

    abstract void round(int turn);

    static int next(int bound) {
        state = state * 1103515245 + 12345;
        return (state >>> 16) % bound;
    }

    static void mix(long value) {
        hash = (hash ^ value ^ hash >>> 29) * 0x9e3779b97f4a7c15L;
        if (VERBOSE) System.out.println(value + " " + java.util.Arrays.toString(new Throwable().getStackTrace()));
    }

    static void mix(double value) {
        mix(Double.doubleToLongBits(value));
    }

    static void mix(boolean value) {
        mix(value ? 1L : 2L);
    }

    static void note(Throwable exception) {
        mix(exception.getClass().getName().hashCode());
        // Messages and traces are slow to make.
        if (++thrown % (thrown < 500 ? 5 : 101) != 0) return;
        if (VERBOSE) exception.printStackTrace(System.out);
        mix(String.valueOf(exception.getMessage()).hashCode());
        for (StackTraceElement frame : exception.getStackTrace()) {
            mix(frame.getLineNumber() + 31L * frame.getMethodName().hashCode());
        }
    }

    static void run(Class<?> program) throws ReflectiveOperationException {
        hash = phase = state = thrown = 0;
        Harness instance = (Harness) program.getDeclaredConstructor().newInstance();
        for (int turn = 0; turn < 1500; turn++) {
            phase = turn < 900 ? 0 : turn < 1200 ? 1 : 2;
            FUEL.left = 400;
            try {
                instance.round(turn);
            } catch (RuntimeException | AssertionError | IncompatibleClassChangeError exception) {
                note(exception);
            }
        }
        System.out.println(program.getName() + " " + hash + " " + thrown);
        phase = 0;
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        for (int index = 0; index < Integer.parseInt(args[1]); index++) {
            run(Class.forName("P" + (Long.parseLong(args[0]) + index)));
        }
    }
}
