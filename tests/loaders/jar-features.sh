# Class-Path, multi-release entries, package data, sealing, services and the boot class path.
mkdir -p app/META-INF/services lib/q newer/q loose/q boot 'dépôt x'
echo 'package q; public class Which implements Runnable { public void run() { System.out.println("base"); } }' > lib/q/Which.java
sed s/base/versioned/ lib/q/Which.java > newer/q/Which.java
echo 'package q; public class Intruder {}' > loose/q/Intruder.java
echo 'public class Booted {}' > boot/Booted.java
echo q.Which > app/META-INF/services/java.lang.Runnable
cat > app/Main.java <<'EOF'
public class Main {
    public static void main(String[] args) throws Exception {
        Runnable service = java.util.ServiceLoader.load(Runnable.class).findFirst().get();
        service.run();
        Class<?> type = service.getClass();
        String source = type.getProtectionDomain().getCodeSource().getLocation().getPath();
        System.out.println(type.getPackage().getImplementationVersion() + " " + source.substring(source.lastIndexOf('/')));
        try { Class.forName("q.Intruder"); } catch (SecurityException e) { System.out.println("sealed"); }
        System.out.println(Class.forName("Booted").getClassLoader());
    }
}
EOF
"$JAVAC" --release 11 app/*.java lib/q/*.java loose/q/*.java boot/*.java
"$JAVAC" --release 11 newer/q/*.java
printf 'Implementation-Version: 1.5\r\nSealed: true\r\n' > lib.txt
printf 'Class-Path: absent.jar lib.jar\r\n  ../loose/\r\n' > app.txt
"$JAR" -c -f 'dépôt x/lib.jar' -m lib.txt -C lib . --release 11 -C newer q/Which.class
"$JAR" -c -f 'dépôt x/app.jar' -m app.txt -e Main -C app .
"$RJVM" -Xbootclasspath/a:boot -jar 'dépôt x/app.jar'
"$RJVM" -Xbootclasspath/a:boot -Djdk.util.jar.enableMultiRelease=false -cp 'dépôt x/*' Main
