package java.io;

public class FileInputStream extends InputStream {
    private final FileDescriptor fd;

    public FileInputStream(FileDescriptor fd) { this.fd = fd; }

    /** Checks the range, then reads once; -1 at the end of input. */
    private native int readBytes(byte[] bytes, int offset, int length) throws IOException;

    public int read(byte[] bytes, int offset, int length) throws IOException {
        return readBytes(bytes, offset, length);
    }

    public int read() throws IOException {
        byte[] one = new byte[1];
        return readBytes(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }
}
