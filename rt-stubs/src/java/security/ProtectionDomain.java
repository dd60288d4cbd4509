package java.security;

/** Only named in the descriptor of {@code ClassLoader.defineClass1}. */
public final class ProtectionDomain {
    private ProtectionDomain() {}
}
