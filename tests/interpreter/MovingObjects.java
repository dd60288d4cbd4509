// References survive collections in wide frames, in inlined calls, on the stack of a loop, and while other threads poll.
// flags: -Xmx32m
// stress: off
public class MovingObjects {
    record Cell(int value, Cell next) {
        Cell push(int more) { return new Cell(more, this); }
    }

    static volatile boolean isDone;
    static Object garbage;

    static Cell cell(int value) {
        garbage = new byte[200];
        return new Cell(value, null);
    }

    static int sum(Cell... cells) {
        int sum = 0;
        for (Cell first : cells) for (Cell cell = first; cell != null; cell = cell.next) sum += cell.value;
        return sum;
    }

    static int wide(int n) {
        Cell a = cell(n), b = a.push(1), c = cell(2), d = cell(3), e = cell(4), f = cell(5), g = cell(6), h = cell(7);
        long i = n, j = i + 1, k = j + 1, l = k + 1, m = l + 1, o = m + 1, p = o + 1, q = p + 1, r = q + 1, s = r + 1;
        double t = s, u = t + 1, v = u + 1, w = v + 1, x = w + 1, y = x + 1, z = y + 1, aa = z + 1, ab = aa + 1, ac = ab + 1;
        Cell ad = cell(8), ae = cell(9).push(cell(10).value), af = cell((int) (ac - n)), ag = ae.push(11);
        return sum(a, b, c, d, e, f, g, h, ad, af, ag) - 2 * n;
    }

    static int slotChangesKind(int n) {
        int sum = 0;
        for (int turn = 0; turn < 3; turn++) {
            if ((n + turn) % 2 == 0) {
                Cell reference = cell(1);
                sum += cell(1).value + reference.value;
            } else {
                int number = 0x7fff_fff1;
                sum += cell(1).value + number % 2;
            }
        }
        return sum;
    }

    static int spinWithValuesOnStack(int n) {
        return sum(cell(1), switch (n) {
            case 0 -> null;
            default -> {
                while (!isDone) n++;
                yield cell(2);
            }
        });
    }

    public static void main(String[] args) throws Exception {
        int[] spun = new int[1];
        Thread spinner = new Thread(() -> spun[0] = spinWithValuesOnStack(1));
        spinner.start();
        var results = new java.util.TreeSet<Integer>();
        for (int n = 0; n < 60_000; n++) {
            results.add(wide(n));
            results.add(slotChangesKind(n));
            if (n % 10_000 == 0) System.gc();
        }
        isDone = true;
        spinner.join();
        System.out.println(results + " " + spun[0]);
    }
}
