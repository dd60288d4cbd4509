/** Backtracking and small arrays: queens, pancake flips, union-find and a merge sort. */
public class Puzzles {
    static int queens(int[] columns, int row) {
        if (row == columns.length) return 1;
        int count = 0;
        for (int column = 0; column < columns.length; column++) {
            if (isSafe(columns, row, column)) {
                columns[row] = column;
                count += queens(columns, row + 1);
            }
        }
        return count;
    }

    static boolean isSafe(int[] columns, int row, int column) {
        for (int other = 0; other < row; other++) {
            if (columns[other] == column || Math.abs(columns[other] - column) == row - other) return false;
        }
        return true;
    }

    static void swap(int[] values, int i, int j) {
        int held = values[i];
        values[i] = values[j];
        values[j] = held;
    }

    static int mostFlips(int[] stack, int fixed) {
        int most = 0;
        if (fixed == stack.length) {
            for (int[] copy = stack.clone(); copy[0] != 0; most++) {
                for (int i = 0, j = copy[0]; i < j; i++, j--) swap(copy, i, j);
            }
        }
        for (int i = fixed; i < stack.length; i++) {
            swap(stack, fixed, i);
            most = Math.max(most, mostFlips(stack, fixed + 1));
            swap(stack, fixed, i);
        }
        return most;
    }

    static int root(int[] parents, int node) {
        while (parents[node] != node) node = parents[node] = parents[parents[node]];
        return node;
    }

    static void sort(int[] values, int[] spare, int from, int to) {
        if (to - from < 2) return;
        int middle = (from + to) / 2;
        sort(values, spare, from, middle);
        sort(values, spare, middle, to);
        for (int i = from, j = middle, k = from; k < to; k++) {
            spare[k] = j >= to || i < middle && values[i] <= values[j] ? values[i++] : values[j++];
        }
        System.arraycopy(spare, from, values, from, to - from);
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int round = 0; round < 9; round++) {
            int[] parents = new int[60_000];
            for (int i = 0; i < parents.length; i++) parents[i] = i;
            for (int i = 0; i < 40_000; i++) parents[root(parents, i * 7919 % 60_000)] = root(parents, (i * 31 + round) % 60_000);
            sort(parents, new int[parents.length], 0, parents.length);
            sum = sum * 31 + parents[777] + queens(new int[9], 0) + mostFlips(new int[] {0, 1, 2, 3, 4, 5, 6, 7}, 0);
        }
        System.out.println(sum);
    }
}
