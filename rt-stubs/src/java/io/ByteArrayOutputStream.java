package java.io;

import java.util.Arrays;
import java.util.Objects;

public class ByteArrayOutputStream extends OutputStream {
    protected byte[] buf = new byte[32];
    protected int count;

    public ByteArrayOutputStream() {}

    public void write(int b) { write(new byte[] {(byte) b}, 0, 1); }
    public synchronized int size() { return count; }
    public synchronized void reset() { count = 0; }
    public synchronized byte[] toByteArray() { return Arrays.copyOf(buf, count); }
    public synchronized String toString() { return new String(buf, 0, count); }

    public synchronized void write(byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        if (length > buf.length - count) buf = Arrays.copyOf(buf, Math.max(Math.addExact(count, length), count * 2));
        System.arraycopy(bytes, offset, buf, count, length);
        count += length;
    }
}
