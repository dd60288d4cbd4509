/** Bytes and bits: a sliding-window compressor, a table-driven checksum and a block cipher's rounds. */
public class Codec {
    static final int[] TABLE = new int[256];

    static {
        for (int i = 0; i < 256; i++) {
            int bits = i;
            for (int k = 0; k < 8; k++) bits = (bits & 1) != 0 ? bits >>> 1 ^ 0xEDB88320 : bits >>> 1;
            TABLE[i] = bits;
        }
    }

    private final byte[] out = new byte[1 << 16];
    private int length;
    private long pending;
    private int pendingBits;

    void write(int value, int bits) {
        pending |= (long) value << pendingBits;
        for (pendingBits += bits; pendingBits >= 8; pendingBits -= 8) {
            out[length++] = (byte) pending;
            pending >>>= 8;
        }
    }

    void compress(byte[] data) {
        int[] last = new int[4096];
        for (int at = 0; at < data.length - 3; ) {
            int hash = ((data[at] & 0xff) << 8 ^ (data[at + 1] & 0xff) << 4 ^ data[at + 2] & 0xff) & 4095;
            int from = last[hash], run = 0;
            last[hash] = at;
            while (from > 0 && at + run < data.length && run < 63 && data[from + run] == data[at + run]) run++;
            if (run >= 3) {
                write((at - from) << 7 | run << 1 | 1, 22);
                at += run;
            } else {
                write((data[at++] & 0xff) << 1, 9);
            }
        }
    }

    static int checksum(byte[] data, int length) {
        int crc = -1;
        for (int i = 0; i < length; i++) crc = TABLE[(crc ^ data[i]) & 0xff] ^ crc >>> 8;
        return ~crc;
    }

    static long encipher(long block, int[] key) {
        int left = (int) (block >>> 32), right = (int) block, sum = 0;
        for (int turn = 0; turn < 32; turn++) {
            left += (right << 4 ^ right >>> 5) + right ^ sum + key[sum & 3];
            sum += 0x9E3779B9;
            right += (left << 4 ^ left >>> 5) + left ^ sum + key[sum >>> 11 & 3];
        }
        return (long) left << 32 | right & 0xffffffffL;
    }

    public static void main(String[] args) {
        byte[] data = new byte[20_000];
        long state = 1;
        for (int round = 0; round < 330; round++) {
            for (int i = 0; i < data.length; i++) {
                state = state * 6364136223846793005L + 1442695040888963407L;
                data[i] = (byte) (i > 50 && state >>> 61 != 0 ? data[i - 37] : 'a' + (state >>> 40 & 15));
            }
            Codec codec = new Codec();
            codec.compress(data);
            state ^= checksum(codec.out, codec.length);
            for (int i = 0; i < 300; i++) state = encipher(state, TABLE);
        }
        System.out.println(state);
    }
}
