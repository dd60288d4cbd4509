package java.lang;

import java.util.Arrays;

/** A mutable unsigned integer of any size, with what exact decimal conversion needs. */
final class Natural {
    private static final long WORD = 0xFFFF_FFFFL;

    /** Least significant first. */
    private int[] words = new int[8];
    private int size;

    Natural(long value) {
        for (; value != 0; value >>>= 32) words[size++] = (int) value;
    }

    boolean isZero() { return size == 0; }
    int bitLength() { return size == 0 ? 0 : size * 32 - Integer.numberOfLeadingZeros(words[size - 1]); }

    Natural multiplyAdd(int factor, int addend) {
        long carry = addend;
        for (int i = 0; i < size; i++, carry >>>= 32) {
            carry += (words[i] & WORD) * factor;
            words[i] = (int) carry;
        }
        if (carry != 0) {
            if (size == words.length) words = Arrays.copyOf(words, size * 2);
            words[size++] = (int) carry;
        }
        return this;
    }

    /** Multiplies by 2 to the {@code twos} and 10 to the {@code tens}; a negative power counts as zero. */
    Natural scale(int twos, int tens) {
        for (; twos > 0; twos -= 30) multiplyAdd(1 << Math.min(twos, 30), 0);
        for (; tens >= 9; tens -= 9) multiplyAdd(1_000_000_000, 0);
        for (; tens > 0; tens--) multiplyAdd(10, 0);
        return this;
    }

    /** Leaves the remainder here and returns the quotient, which must be small. */
    int divide(Natural divisor) {
        int quotient = 0;
        for (; compareSum(null, divisor) >= 0; quotient++) {
            long borrow = 0;
            for (int i = 0; i < size; i++, borrow >>= 32) {
                borrow += word(i) - divisor.word(i);
                words[i] = (int) borrow;
            }
            while (size > 0 && words[size - 1] == 0) size--;
        }
        return quotient;
    }

    /** The sign of {@code this + addend - other}, where a null addend is zero. */
    int compareSum(Natural addend, Natural other) {
        long lead = 0;
        for (int i = Math.max(Math.max(size, other.size), addend == null ? 0 : addend.size) - 1; i >= 0; i--) {
            lead = (lead << 32) + word(i) + (addend == null ? 0 : addend.word(i)) - other.word(i);
            if (lead > 0 || lead < -1) break;
        }
        return Long.signum(lead);
    }

    private long word(int i) { return i < size ? words[i] & WORD : 0; }
}
