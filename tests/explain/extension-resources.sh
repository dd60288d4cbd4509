# The platform loader also finds the resources of java.ext.dirs.
mkdir ext
echo hello > note.txt
"$JAR" cf ext/notes.jar note.txt
cat > Main.java <<'J'
public class Main {
    public static void main(String[] args) throws Exception {
        ClassLoader.getPlatformClassLoader().getResourceAsStream("note.txt").transferTo(System.out);
    }
}
J
"$JAVAC" -d out Main.java
"$RJVM" -Djava.ext.dirs=ext -cp out Main
