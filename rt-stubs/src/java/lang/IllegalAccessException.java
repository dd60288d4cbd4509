package java.lang;

@SuppressWarnings("serial")
public class IllegalAccessException extends ReflectiveOperationException {
    public IllegalAccessException() {}
    public IllegalAccessException(String message) { super(message); }
}
