// Each loader has a namespace and run-time packages of its own, and constraints keep them apart.
import java.io.IOException;
import java.util.concurrent.Callable;

public class SeparateNamespaces {
    public static class Token { public Token() {} }
    public static class Shared { public static Token make() { return new Token(); } static void internal() {} }
    public static class Crosses implements Runnable { public Crosses() {} public void run() { new Token(); Shared.make(); } }
    public static class Pries implements Runnable { public Pries() {} public void run() { Shared.internal(); } }

    static class ChildFirst extends ClassLoader {
        Class<?> define(String name, String file, int cut) throws IOException {
            byte[] bytes = getResourceAsStream("SeparateNamespaces$" + file + ".class").readAllBytes();
            return defineClass(name, bytes, 0, bytes.length - cut);
        }
        Object run(String name) throws Exception {
            ((Runnable) define(null, name, 0).getConstructor().newInstance()).run();
            return "ran";
        }
        boolean hasSeen(String name) { return findLoadedClass(name) != null; }
    }

    static void show(String what, Callable<Object> work) {
        try {
            System.out.println(what + ": " + work.call());
        } catch (Exception | LinkageError e) {
            System.out.println(what + ": " + e.getClass().getSimpleName());
        }
    }

    public static void main(String[] args) throws Exception {
        ChildFirst loader = new ChildFirst();
        Class<?> twin = loader.define(null, "Token", 0);
        show("cast", () -> (Token) twin.getConstructor().newInstance());
        show("array", () -> Class.forName("[[L" + twin.getName() + ";", false, loader).getClassLoader() == loader);
        show("outer class", twin::getDeclaringClass);
        show("twice", () -> loader.define(null, "Token", 0));
        show("wrong name", () -> loader.define("Other", "Shared", 0));
        show("reserved name", () -> loader.define("java.lang.Other", "Shared", 0));
        show("truncated", () -> loader.define(null, "Shared", 3));
        Shared.make();
        show("constraint", () -> loader.run("Crosses"));
        show("no clash", () -> new ChildFirst().run("Crosses"));
        show("package", () -> loader.run("Pries"));
        show("initiated", () -> loader.hasSeen(Shared.class.getName()) + " " + loader.hasSeen("java.util.BitSet"));
    }
}
