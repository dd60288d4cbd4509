package java.lang;

import java.io.PrintStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

@SuppressWarnings({"serial", "this-escape"})
public class Throwable implements Serializable {
    // The VM reads and writes these by name. A cause of `this` is one not yet set.
    private transient Object backtrace;
    private transient int depth;
    private String detailMessage;
    private Throwable cause = this;
    /** Null until it is asked for. */
    private StackTraceElement[] stackTrace;

    private Throwable[] suppressed;
    private boolean suppressionDisabled;
    private boolean traceDisabled;

    public Throwable() { fillInStackTrace(); }
    public Throwable(Throwable cause) { this(cause == null ? null : cause.toString(), cause); }
    public Throwable(String message, Throwable cause) { this(message, cause, true, true); }

    public Throwable(String message) {
        fillInStackTrace();
        detailMessage = message;
    }

    protected Throwable(String message, Throwable cause, boolean enableSuppression, boolean writableStackTrace) {
        if (writableStackTrace) fillInStackTrace();
        detailMessage = message;
        this.cause = cause;
        suppressionDisabled = !enableSuppression;
        traceDisabled = !writableStackTrace;
    }

    private native Throwable fillInStackTrace(int unused);

    public synchronized Throwable fillInStackTrace() {
        if (!traceDisabled) {
            fillInStackTrace(0);
            stackTrace = null;
        }
        return this;
    }

    public String getMessage() { return detailMessage; }
    public String getLocalizedMessage() { return getMessage(); }
    public synchronized Throwable getCause() { return cause == this ? null : cause; }
    public StackTraceElement[] getStackTrace() { return frames().clone(); }

    public final synchronized Throwable[] getSuppressed() {
        return suppressed == null ? new Throwable[0] : suppressed.clone();
    }

    public synchronized Throwable initCause(Throwable cause) {
        if (this.cause != this) {
            throw new IllegalStateException("Can't overwrite cause with " + Objects.toString(cause, "a null"), this);
        }
        if (cause == this) throw new IllegalArgumentException("Self-causation not permitted", this);
        this.cause = cause;
        return this;
    }

    public final synchronized void addSuppressed(Throwable other) {
        if (other == this) throw new IllegalArgumentException("Self-suppression not permitted", other);
        if (other == null) throw new NullPointerException("Cannot suppress a null exception.");
        if (suppressionDisabled) return;
        suppressed = suppressed == null ? new Throwable[1] : Arrays.copyOf(suppressed, suppressed.length + 1);
        suppressed[suppressed.length - 1] = other;
    }

    public synchronized void setStackTrace(StackTraceElement[] trace) {
        StackTraceElement[] copy = trace.clone();
        for (int i = 0; i < copy.length; i++) {
            if (copy[i] == null) throw new NullPointerException("stackTrace[" + i + "]");
        }
        if (!traceDisabled) stackTrace = copy;
    }

    private synchronized StackTraceElement[] frames() {
        if (stackTrace == null) stackTrace = StackTraceElement.of(this, backtrace == null ? 0 : depth);
        return stackTrace;
    }

    public String toString() {
        String message = getLocalizedMessage();
        return message == null ? getClass().getName() : getClass().getName() + ": " + message;
    }

    public void printStackTrace() { printStackTrace(System.err); }

    public void printStackTrace(PrintStream out) {
        synchronized (out) {
            print(out, "", "", new StackTraceElement[0], new ArrayList<>());
        }
    }

    private void print(PrintStream out, String indent, String caption, StackTraceElement[] outer,
            List<Throwable> seen) {
        for (Throwable earlier : seen) {
            if (earlier == this) {
                out.println(indent + caption + "[CIRCULAR REFERENCE: " + this + "]");
                return;
            }
        }
        seen.add(this);
        StackTraceElement[] trace = frames();
        int own = trace.length;
        for (int i = outer.length; own > 0 && i > 0 && trace[own - 1].equals(outer[i - 1]); i--) own--;
        out.println(indent + caption + this);
        for (int i = 0; i < own; i++) out.println(indent + "\tat " + trace[i]);
        if (own < trace.length) out.println(indent + "\t... " + (trace.length - own) + " more");
        for (Throwable other : getSuppressed()) other.print(out, indent + "\t", "Suppressed: ", trace, seen);
        Throwable reason = getCause();
        if (reason != null) reason.print(out, indent, "Caused by: ", trace, seen);
    }
}
