# A security manager checks permissions up the stack, and access to restricted packages. JDK 24 removed it.
cat > Main.java <<'EOF'
import java.security.*;
public class Main {
    static void attempt(Runnable work) {
        try { work.run(); System.out.println("allowed"); } catch (AccessControlException e) { System.out.println(e.getPermission()); }
    }
    public static void main(String[] args) throws Exception {
        attempt(() -> System.getProperty("java.version"));
        attempt(() -> System.getProperty("user.home"));
        attempt(() -> AccessController.doPrivileged((PrivilegedAction<String>) () -> System.getProperty("user.home")));
        attempt(() -> sun.misc.Signal.class.getName());
    }
}
EOF
cat > wanted <<'EOF'
allowed
("java.util.PropertyPermission" "user.home" "read")
("java.util.PropertyPermission" "user.home" "read")
("java.lang.RuntimePermission" "accessClassInPackage.sun.misc")
EOF
"$JAVAC" Main.java 2>/dev/null
if "$JAVA_HOME/bin/java" -Djava.security.manager -version >/dev/null 2>&1; then
  "$RJVM" -Djava.security.manager Main 2>/dev/null | diff wanted -
elif "$RJVM" -Djava.security.manager Main >/dev/null 2>&1; then
  echo "ran without the manager that was asked for"
fi
echo done
