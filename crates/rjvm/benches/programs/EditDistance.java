/** Dynamic programming over tables: edit distance, common subsequences and a knapsack. */
public class EditDistance {
    static int distance(String a, String b) {
        int[][] table = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) table[i][0] = i;
        for (int j = 0; j <= b.length(); j++) table[0][j] = j;
        for (int i = 1; i <= a.length(); i++) {
            for (int j = 1; j <= b.length(); j++) {
                int change = table[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                table[i][j] = Math.min(change, Math.min(table[i - 1][j], table[i][j - 1]) + 1);
            }
        }
        return table[a.length()][b.length()];
    }

    static int common(char[] a, char[] b) {
        int[] previous = new int[b.length + 1];
        int[] row = new int[b.length + 1];
        for (char c : a) {
            for (int j = 1; j <= b.length; j++) {
                row[j] = c == b[j - 1] ? previous[j - 1] + 1 : Math.max(previous[j], row[j - 1]);
            }
            int[] spare = previous;
            previous = row;
            row = spare;
        }
        return previous[b.length];
    }

    static long pack(int capacity, int items) {
        long[] best = new long[capacity + 1];
        for (int item = 1; item <= items; item++) {
            int weight = item * 7 % 23 + 1;
            long worth = item * 13L % 41;
            for (int room = capacity; room >= weight; room--) {
                if (best[room - weight] + worth > best[room]) best[room] = best[room - weight] + worth;
            }
        }
        return best[capacity];
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int round = 0; round < 330; round++) {
            String a = Long.toBinaryString(round * 0x9E3779B97F4A7C15L).repeat(2);
            String b = Long.toOctalString(round * 0xC2B2AE3D27D4EB4FL).repeat(6);
            sum = sum * 7 + distance(a, b) + common(a.repeat(2).toCharArray(), b.toCharArray()) + pack(900, 60);
        }
        System.out.println(sum);
    }
}
