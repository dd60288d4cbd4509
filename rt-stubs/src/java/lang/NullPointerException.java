package java.lang;

@SuppressWarnings("serial")
public class NullPointerException extends RuntimeException {
    private transient boolean filled, described;
    private transient String description;

    public NullPointerException() {}
    public NullPointerException(String message) { super(message); }

    private native String getExtendedNPEMessage();

    public synchronized Throwable fillInStackTrace() {
        // The description comes from the first backtrace, which is about to be lost.
        if (filled) describe();
        filled = true;
        return super.fillInStackTrace();
    }

    public String getMessage() {
        String message = super.getMessage();
        return message != null ? message : describe();
    }

    private synchronized String describe() {
        if (!described) description = getExtendedNPEMessage();
        described = true;
        return description;
    }
}
