package jdk.internal.util;

public final class Unsupported {
    private Unsupported() {}

    /** For a method that exists here, given an argument that needs more of the JDK's library. */
    public static LinkageError feature(String what) {
        return new LinkageError(what + " is not in the built-in runtime; install a JDK and set JAVA_HOME to use it");
    }
}
