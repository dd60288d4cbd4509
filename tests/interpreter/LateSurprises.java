// What optimized code has learned on its usual way must not be believed on a way that it first meets later.
public class LateSurprises {
    static class Box {
        int[] values = {1};
        int first() { return values[0]; }
    }

    static class Broken extends Box {
        @Override int first() { throw new IllegalStateException(); }
    }

    static int oddities;

    static int entersLoopAfterTrap(Box box) {
        if (box == null) oddities++;
        int sum = 0;
        for (int turn = 0; turn < 10; turn++) sum += box == null ? 100 : 1;
        return sum;
    }

    static int entersHandlerAfterGuard(Box box) {
        try {
            return box.first();
        } catch (RuntimeException e) {
            return box == null ? -1 : box instanceof Broken ? -2 : -3;
        }
    }

    static int sizeOrFail(Box box, int[] other) { return box != null ? box.values.length : other.length; }

    static int entersHandlerFromOtherBranch(Box box) {
        try {
            return sizeOrFail(box, null);
        } catch (NullPointerException e) {
            return box == null ? -1 : -3;
        }
    }

    public static void main(String[] args) {
        Box box = new Box();
        for (int call = 0; call < 5000; call++) {
            entersLoopAfterTrap(box);
            entersHandlerAfterGuard(box);
            entersHandlerFromOtherBranch(box);
        }
        for (Box late : new Box[] {null, new Broken(), box}) {
            System.out.println(entersLoopAfterTrap(late) + " " + entersHandlerAfterGuard(late) + " " + entersHandlerFromOtherBranch(late));
        }
    }
}
