package java.lang;

@SuppressWarnings("serial")
public class ClassCircularityError extends LinkageError {
    public ClassCircularityError() {}
    public ClassCircularityError(String message) { super(message); }
}
