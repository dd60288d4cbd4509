# The -XX flags that change behaviour do so, and what is missing is named.
cat > Main.java <<'EOF'
public class Main {
    static StackTraceElement[] trace(int depth) { return depth == 0 ? new Error().getStackTrace() : trace(depth - 1); }
    public static void main(String[] args) {
        Runnable lambda = () -> System.out.println(trace(0).length + " " + trace(2000).length);
        if (args.length == 0) lambda.run();
        else try { System.out.println(new long[1 << 24].length); } catch (OutOfMemoryError e) { System.out.println("caught"); }
    }
}
EOF
"$JAVAC" Main.java
for flag in -Xint -XX:MaxJavaStackTraceDepth=2 -XX:MaxJavaStackTraceDepth=0 -XX:-StackTraceInThrowable -XX:+ShowHiddenFrames; do
  echo "$flag: $("$RJVM" $flag Main)"
done
"$RJVM" -Xmx16m -XX:+HeapDumpOnOutOfMemoryError -XX:HeapDumpPath=dump.hprof Main exhaust 2>&1
"$RJVM" -Xmx16m -XX:+ExitOnOutOfMemoryError Main exhaust || echo "status $?"
"$RJVM" -Xmx16m '-XX:OnOutOfMemoryError=echo told; kill -0 %p && echo alive' Main exhaust
"$RJVM" -XX:+PrintGCDetails -Dcom.sun.management.jmxremote --dry-run Main 2>&1
"$RJVM" -javaagent:agent.jar Main 2>&1 | head -1
