package java.util;

@SuppressWarnings("serial")
public class MissingFormatWidthException extends IllegalFormatException {
    public MissingFormatWidthException(String specifier) { super(specifier); }
}
