package java.io;

public class FileOutputStream extends OutputStream {
    private final FileDescriptor fd;

    public FileOutputStream(FileDescriptor fd) { this.fd = fd; }

    /** Checks the range, then writes all of it. */
    private native void writeBytes(byte[] bytes, int offset, int length, boolean append) throws IOException;

    public void write(int b) throws IOException { writeBytes(new byte[] {(byte) b}, 0, 1, false); }

    public void write(byte[] bytes, int offset, int length) throws IOException {
        writeBytes(bytes, offset, length, false);
    }
}
