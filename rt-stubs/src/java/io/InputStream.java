package java.io;

import java.util.Objects;

public abstract class InputStream implements Closeable {
    public InputStream() {}

    public abstract int read() throws IOException;
    public int read(byte[] bytes) throws IOException { return read(bytes, 0, bytes.length); }
    public void close() throws IOException {}

    public int read(byte[] bytes, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        int count = 0;
        for (int b; count < length && (b = read()) >= 0; count++) bytes[offset + count] = (byte) b;
        return count == 0 && length > 0 ? -1 : count;
    }

    public byte[] readAllBytes() throws IOException {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        byte[] chunk = new byte[8192];
        for (int count; (count = read(chunk)) >= 0; ) all.write(chunk, 0, count);
        return all.toByteArray();
    }
}
