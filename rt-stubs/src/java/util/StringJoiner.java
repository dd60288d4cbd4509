package java.util;

public final class StringJoiner {
    private final StringBuilder text;
    private final String delimiter, suffix;
    private String whenEmpty;
    private boolean started;

    public StringJoiner(CharSequence delimiter) { this(delimiter, "", ""); }

    public StringJoiner(CharSequence delimiter, CharSequence prefix, CharSequence suffix) {
        text = new StringBuilder(prefix);
        this.delimiter = delimiter.toString();
        this.suffix = suffix.toString();
    }

    public int length() { return toString().length(); }
    public String toString() { return started || whenEmpty == null ? text + suffix : whenEmpty; }

    public StringJoiner add(CharSequence part) {
        if (started) text.append(delimiter);
        started = true;
        text.append(String.valueOf(part));
        return this;
    }

    public StringJoiner setEmptyValue(CharSequence value) {
        whenEmpty = value.toString();
        return this;
    }
}
