package java.util;

public final class StringJoiner {
    private final StringBuilder text;
    private final String delimiter, suffix;
    private boolean started;

    public StringJoiner(CharSequence delimiter) { this(delimiter, "", ""); }

    public StringJoiner(CharSequence delimiter, CharSequence prefix, CharSequence suffix) {
        text = new StringBuilder(prefix);
        this.delimiter = delimiter.toString();
        this.suffix = suffix.toString();
    }

    public int length() { return text.length() + suffix.length(); }
    public String toString() { return text + suffix; }

    public StringJoiner add(CharSequence part) {
        if (started) text.append(delimiter);
        started = true;
        text.append(String.valueOf(part));
        return this;
    }
}
