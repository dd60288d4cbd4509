// What initializes a class, what does not, and in which order (JVMS 5.5).
import java.lang.invoke.MethodHandles;

public class InitializationOrder {
    static int say(String text) { System.out.print(text + " "); return 1; }

    interface Plain { int X = say("Plain"); }
    interface WithDefault { int Y = say("WithDefault"); default void f() {} }
    static class Parent { static int inherited = say("Parent"); }
    static class Child extends Parent implements Plain, WithDefault { static final int CONSTANT = 7; static { say("Child"); } }
    static class Written { static int field; static { say("Written"); } }
    static class Called { static void f() {} static { say("Called"); } }
    static class Named { static { say("Named"); } }
    static class Handled { static int field = say("Handled"); }
    static class Early { static int before = Late.peek(), value = 5; }
    static class Late { static int peek() { return Early.value; } }

    interface Step { Object run() throws Throwable; }

    static void step(String name, Step step) throws Throwable {
        System.out.print(name + ": ");
        step.run();
        System.out.println("|");
    }

    public static void main(String[] args) throws Throwable {
        ClassLoader loader = InitializationOrder.class.getClassLoader();
        step("passive", () -> new Object[] {Child.CONSTANT, new Child[1][1], Child.class.getMethods(), (Object) args instanceof Child});
        step("inherited static", () -> Child.inherited);
        step("new", Child::new);
        step("interface field", () -> Child.X);
        step("putstatic", () -> Written.field = 1);
        step("method reference", () -> (Runnable) Called::f);
        step("invokestatic", () -> { Called.f(); return null; });
        step("loadClass", () -> loader.loadClass("InitializationOrder$Named"));
        step("forName", () -> Class.forName("InitializationOrder$Named"));
        var getter = MethodHandles.lookup().findStaticGetter(Handled.class, "field", int.class);
        step("handle", () -> getter.invoke());
        System.out.println(Early.before + " " + Early.value);
    }
}
