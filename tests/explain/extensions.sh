# The platform loader has the classes of java.ext.dirs, ahead of the class path.
# library: core
mkdir 'ext dir'
echo 'public class Plug {}' > Plug.java
cat > Main.java <<'J'
public class Main {
    public static void main(String[] args) throws Exception {
        System.out.println(new Plug().getClass().getClassLoader().getName());
        System.out.println(ClassLoader.getPlatformClassLoader().loadClass("Plug") == Plug.class);
    }
}
J
"$JAVAC" -d out Main.java Plug.java
"$JAR" cf 'ext dir/plug.jar' -C out Plug.class
"$RJVM" '-Djava.ext.dirs=absent:ext dir' -cp out Main
