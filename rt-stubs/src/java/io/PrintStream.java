package java.io;

public class PrintStream extends OutputStream implements Appendable {
    protected OutputStream out;
    private final boolean autoFlush;
    private boolean failed;
    /** A high surrogate that ended the last text and waits for its other half. */
    private String pending;

    public PrintStream(OutputStream out) { this(out, false); }

    public PrintStream(OutputStream out, boolean autoFlush) {
        if (out == null) throw new NullPointerException("Null output stream");
        this.out = out;
        this.autoFlush = autoFlush;
    }

    public void write(int b) { send(new byte[] {(byte) b}, 0, 1, autoFlush && b == '\n'); }
    public void write(byte[] bytes, int offset, int length) { send(bytes, offset, length, autoFlush); }
    public void writeBytes(byte[] bytes) { write(bytes, 0, bytes.length); }
    public void flush() { send(null, 0, 0, true); }

    private synchronized void send(byte[] bytes, int offset, int length, boolean flush) {
        if (out == null) {
            failed = true;
            return;
        }
        try {
            if (length != 0) out.write(bytes, offset, length);
            if (flush) out.flush();
        } catch (IOException failure) {
            failed = true;
        }
    }

    private synchronized void emit(String text) {
        if (pending != null) text = pending + text;
        int last = text.length() - 1;
        pending = last >= 0 && (text.charAt(last) & 0xFC00) == 0xD800 ? text.substring(last) : null;
        writeBytes((pending == null ? text : text.substring(0, last)).getBytes());
    }

    /** One write for the whole line, unless a subclass may want to see {@code print} called. */
    private synchronized void emitLine(String text) {
        if (getClass() == PrintStream.class) {
            emit(text + "\n");
        } else {
            print(text);
            emit("\n");
        }
    }

    public synchronized void close() {
        try {
            if (out != null) out.close();
        } catch (IOException failure) {
            failed = true;
        }
        out = null;
    }

    public synchronized boolean checkError() {
        if (out != null) flush();
        return failed;
    }

    public void print(String text) { emit(text == null ? "null" : text); }
    public void println(String text) { emitLine(text); }
    public void println() { emit("\n"); }
    public void print(Object value) { emit(String.valueOf(value)); }
    public void println(Object value) { emitLine(String.valueOf(value)); }
    public void print(char[] value) { emit(String.valueOf(value)); }
    public void println(char[] value) { emitLine(String.valueOf(value)); }
    public void print(boolean value) { emit(String.valueOf(value)); }
    public void println(boolean value) { emitLine(String.valueOf(value)); }
    public void print(char value) { emit(String.valueOf(value)); }
    public void println(char value) { emitLine(String.valueOf(value)); }
    public void print(int value) { emit(String.valueOf(value)); }
    public void println(int value) { emitLine(String.valueOf(value)); }
    public void print(long value) { emit(String.valueOf(value)); }
    public void println(long value) { emitLine(String.valueOf(value)); }
    public void print(float value) { emit(String.valueOf(value)); }
    public void println(float value) { emitLine(String.valueOf(value)); }
    public void print(double value) { emit(String.valueOf(value)); }
    public void println(double value) { emitLine(String.valueOf(value)); }
    public PrintStream printf(String format, Object... arguments) { return format(format, arguments); }
    public PrintStream format(String format, Object... arguments) { return append(String.format(format, arguments)); }
    public PrintStream append(char c) { return append(String.valueOf(c)); }

    public PrintStream append(CharSequence text, int start, int end) {
        return append(String.valueOf(text).substring(start, end));
    }

    public PrintStream append(CharSequence text) {
        print(String.valueOf(text));
        return this;
    }
}
