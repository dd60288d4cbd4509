/** Numeric loops over arrays: heat diffusion, a Fourier transform, the Mandelbrot set and the game of life. */
public class Grids {
    static double diffuse(double[][] grid) {
        for (int i = 1; i < grid.length - 1; i++) {
            double[] above = grid[i - 1], row = grid[i], below = grid[i + 1];
            for (int j = 1; j < row.length - 1; j++) row[j] = 0.25 * (above[j] + below[j] + row[j - 1] + row[j + 1]);
        }
        return grid[grid.length / 2][3];
    }

    static void butterflies(double[] real, double[] imaginary) {
        for (int half = 1; half < real.length; half *= 2) {
            double cos = 1 - 1.0 / half, sin = Math.sqrt(1 - cos * cos);
            for (int start = 0; start < real.length; start += 2 * half) {
                double wr = 1, wi = 0;
                for (int i = start; i < start + half; i++) {
                    double r = real[i + half] * wr - imaginary[i + half] * wi;
                    double m = real[i + half] * wi + imaginary[i + half] * wr;
                    real[i + half] = (real[i] - r) / 2;
                    imaginary[i + half] = (imaginary[i] - m) / 2;
                    real[i] += r;
                    imaginary[i] += m;
                    double next = wr * cos - wi * sin;
                    wi = wr * sin + wi * cos;
                    wr = next;
                }
            }
        }
    }

    static int escape(double cr, double ci) {
        double zr = 0, zi = 0;
        int turns = 0;
        for (; turns < 60 && zr * zr + zi * zi <= 4.0; turns++) {
            double next = zr * zr - zi * zi + cr;
            zi = 2 * zr * zi + ci;
            zr = next;
        }
        return turns;
    }

    static boolean[][] live(boolean[][] cells) {
        int size = cells.length;
        boolean[][] next = new boolean[size][size];
        for (int y = 0; y < size; y++) {
            for (int x = 0; x < size; x++) {
                int near = 0;
                for (int dy = -1; dy <= 1; dy++) {
                    for (int dx = -1; dx <= 1; dx++) {
                        if (cells[(y + dy + size) % size][(x + dx + size) % size]) near++;
                    }
                }
                next[y][x] = near == 3 || near == 4 && cells[y][x];
            }
        }
        return next;
    }

    public static void main(String[] args) {
        double[][] grid = new double[100][100];
        java.util.Arrays.fill(grid[0], 100);
        boolean[][] cells = new boolean[32][32];
        for (int i = 0; i < 300; i++) cells[i * 7 % 32][i * i % 31] = true;
        double sum = 0;
        for (int round = 0; round < 900; round++) {
            double[] real = new double[512];
            for (int i = 0; i < real.length; i++) real[i] = (i + round) % 17;
            butterflies(real, new double[512]);
            for (int x = 0; x < 300; x++) sum += escape(x / 100.0 - 2, round / 900.0);
            cells = live(cells);
            sum += diffuse(grid) + real[5] + (cells[3][round % 32] ? 1 : 0);
        }
        System.out.println(sum);
    }
}
