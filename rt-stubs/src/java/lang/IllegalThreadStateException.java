package java.lang;

@SuppressWarnings("serial")
public class IllegalThreadStateException extends IllegalArgumentException {
    public IllegalThreadStateException() {}
    public IllegalThreadStateException(String message) { super(message); }
}
