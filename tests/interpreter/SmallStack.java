// Handlers are joined by tail calls. Any that kept its native frame would use up this thread's stack long before the end.
// stress: off
import java.lang.invoke.*;
import java.util.function.IntUnaryOperator;

public class SmallStack {
    static final int TURNS = 400_000;
    static final MethodHandle[] HANDLES = new MethodHandle[2];
    static final IntUnaryOperator[] OPERATORS = {x -> x + 1, x -> x * 3, Integer::bitCount};
    static final RuntimeException THROWN = new IllegalStateException();
    static volatile long shared;

    static synchronized int locked(int x) { return x >>> 1; }

    static int twice(int x) { return 2 * x; }

    static long turn(int index, Object[] objects, byte[] bytes, double[] doubles) throws Throwable {
        long sum = OPERATORS[index % 3].applyAsInt(index) + locked(index) + (int) HANDLES[0].invokeExact(index);
        sum += (int) HANDLES[1].invokeExact("text") + ("n" + index).charAt(1) + Math.abs(index) / (index | 1);
        objects[index & 1] = index % 2 == 0 ? new int[1][1] : new StringBuilder().append(index);
        synchronized (objects) {
            shared += objects[0] instanceof Object[] ? ((int[][]) objects[0]).length : 0;
        }
        doubles[0] = Math.sqrt(index) % 0.7 + (float) index % 1.5f + bytes[index & 3]++;
        switch (index & 0x1001) { case 0 -> sum++; case 0x1000 -> sum--; default -> sum ^= (long) doubles[0]; }
        switch (index & 3) { case 0 -> sum <<= 1; case 1 -> sum %= 1000; case 2 -> sum *= shared; default -> { } }
        try {
            if (System.identityHashCode(null) == 0) throw THROWN;
        } catch (IllegalStateException e) {
            sum++;
        }
        return sum;
    }

    public static void main(String[] args) throws Exception {
        HANDLES[0] = MethodHandles.lookup().findStatic(SmallStack.class, "twice", MethodType.methodType(int.class, int.class));
        HANDLES[1] = MethodHandles.lookup().findVirtual(String.class, "length", MethodType.methodType(int.class));
        Runnable work = () -> {
            long sum = 0;
            try {
                for (int index = 0; index < TURNS; index++) sum += turn(index, new Object[2], new byte[4], new double[1]);
            } catch (Throwable e) {
                e.printStackTrace(System.out);
            }
            System.out.println(sum);
        };
        new Thread(null, work, "small", 256 << 10).start();
    }
}
