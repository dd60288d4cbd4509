package java.util;

@SuppressWarnings("serial")
public class IllegalFormatException extends IllegalArgumentException {
    IllegalFormatException(String message) { super(message); }
}
