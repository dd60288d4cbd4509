// library: core
public class NullShapes {
    static NullShapes none;
    static int[] order = {0, 1};
    NullShapes next;
    NullShapes[] many = new NullShapes[2];
    long wide;
    byte[] bytes;
    boolean[] flags;
    double[] doubles;

    static Object nothing(StringBuilder text, Object[][] grid, java.util.List<String> list, long count) { return null; }
    void take(double first, String second, long third) {}
    int second(long first, String second) { return second.length(); }
    static int replaced(String text) { text = null; return text.length(); }
    static int replacedOnOnePath(String text, boolean is) { if (is) text = null; return text.length(); }
    static int replacedLater(String text) { for (;;) { if (text.isEmpty()) return 0; text = null; } }
    static int inHandler(String text) {
        text = null;
        try { throw new IllegalStateException(); } catch (IllegalStateException e) { return text.length(); }
    }
    static long indexed(NullShapes[] all, int index) { return all[index].wide; }

    static void attempt(int shape, NullShapes it) {
        NullShapes ring = new NullShapes();
        ring.next = ring;
        int one = 1;
        switch (shape) {
            case 0 -> none.wide = 1;
            case 1 -> it.next.wide++;
            case 2 -> it.next.take(1, "", 2);
            case 3 -> nothing(null, null, null, 0).toString();
            case 4 -> it.bytes[0] = 1;
            case 5 -> it.take(it.flags[0] ? 1 : 2, "", 0);
            case 6 -> it.doubles[0] += 2;
            case 7 -> it.doubles.clone();
            case 8 -> it.many[order[one]].wide = 1;
            case 9 -> it.many[one - 1].wide = 1;
            case 10 -> it.many["x".length()].wide = 1;
            case 11 -> ring.next.next.next.next.next.next.many[1].wide = 1;
            case 12 -> new NullShapes().next.wide = 1;
            case 13 -> (one > 0 ? it : ring).next.wide = 1;
            case 14 -> (one > 0 ? none : ring).wide = 1;
            case 15 -> (new Object[1])[0].hashCode();
            case 16 -> ((String) null).length();
            case 17 -> it.second(0, null);
            case 18 -> replaced("");
            case 19 -> replacedOnOnePath(null, false);
            case 20 -> replacedLater("x");
            case 21 -> inHandler("");
            case 22 -> indexed(it.many, 1);
            case 23 -> (ring = none).wide = 1;
            case 24 -> ((NullShapes) nothing(null, null, null, 0)).next.wide = 1;
            case 25 -> { synchronized (none) { one++; } }
            case 26 -> System.arraycopy(null, 0, order, 0, 1);
            case 27 -> { java.util.function.ToIntFunction<String> length = String::length; length.applyAsInt(null); }
            case 28 -> it.many[it.many[0].bytes.length].wide = 1;
            case 29 -> { Object[][][][][][][] deep = new Object[1][1][1][1][1][1][1]; deep[0][0][0][0][0][0][0].hashCode(); }
            default -> throw new NullPointerException();
        }
    }

    public static void main(String[] args) {
        for (int shape = 0; shape < 31; shape++) {
            try {
                attempt(shape, new NullShapes());
            } catch (NullPointerException e) {
                System.out.println(shape + ": " + e.getMessage());
            }
        }
    }
}
