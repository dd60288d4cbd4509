# The class path's default, argument files, variables, modules, source files and launch errors.
mkdir -p src/p
cat > src/p/Main.java <<'EOF'
package p;
public class Main {
    public static void main(String[] args) {
        boolean asserts = Main.class.desiredAssertionStatus();
        System.out.println("[" + System.getProperty("java.class.path") + "] " + Main.class.getModule().getName() + " "
                + System.getProperty("x") + " " + asserts + " " + java.util.List.of(args));
    }
}
EOF
echo 'module m {}' > src/module-info.java
"$JAVAC" -d 'mod é' src/module-info.java src/p/Main.java
(cd 'mod é' && "$RJVM" -ea:p... p.Main)
printf -- '# options\r\n-cp "mod é"  \r\n-Dx="a b"\r\np.Main one' > options
"$RJVM" @options two
CLASSPATH='mod é' JDK_JAVA_OPTIONS=-Dx=variable "$RJVM" -ea -da:p.Main p.Main 2>/dev/null
"$RJVM" -p 'mod é' -m m/p.Main
rm src/module-info.java
"$RJVM" src/p/Main.java source
for line in @absent Absent '-jar absent.jar' '-jar options'; do
  "$RJVM" $line 2> errors || echo "$? $(head -1 errors)"
done
