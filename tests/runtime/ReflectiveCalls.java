// Reflection and method handles convert, check and wrap as specified.
import java.lang.annotation.*;
import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.Callable;

public class ReflectiveCalls {
    @Retention(RetentionPolicy.RUNTIME) @interface Tag { int[] value() default {1, 2}; }
    record Pair<T>(@Tag T first, long second) {}
    static volatile int counter;

    static double half(double value) { return value / 2; }
    static void fail() { throw new IllegalStateException(); }
    static Class<?> caller() { return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).getCallerClass(); }

    static void show(Callable<Object> work) {
        try {
            System.out.println(work.call());
        } catch (Exception e) {
            System.out.println(e.getClass().getSimpleName() + (e instanceof InvocationTargetException ? " of " + e.getCause() : ""));
        }
    }

    public static void main(String[] args) throws Throwable {
        Class<?> self = ReflectiveCalls.class;
        Method half = self.getDeclaredMethod("half", double.class);
        for (Object value : new Object[] {(byte) 3, 'a', 5L, 1f, true, "1", null}) show(() -> half.invoke(null, value));
        show(() -> self.getDeclaredMethod("fail").invoke(null));
        show(() -> self.getDeclaredMethod("caller").invoke(null));
        show(() -> Array.getInt(new char[] {'a'}, 0));
        show(() -> Array.getShort(new char[] {'a'}, 0));
        show(() -> Array.newInstance(int.class, 2, -1));
        show(() -> { String.class.getDeclaredField("value").setAccessible(true); return "opened"; });
        RecordComponent first = Pair.class.getRecordComponents()[0];
        show(() -> first.getGenericType() + Arrays.toString(first.getAnnotation(Tag.class).value()));
        show(() -> Pair.class.getDeclaredConstructors()[0].newInstance("x", 2));
        show(() -> Proxy.newProxyInstance(self.getClassLoader(), new Class<?>[] {List.class}, (proxy, method, values) -> method.getName()));

        Proxy.newProxyInstance(null, new Class<?>[] {List.class}, (proxy, method, values) -> null);
        show(() -> Arrays.asList(Package.getPackages()).contains(null));
        show(() -> MethodHandle.class.getMethod("invoke", Object[].class).invoke(MethodHandles.zero(int.class), (Object) args));

        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodHandle twice = MethodHandles.filterReturnValue(lookup.unreflect(half), lookup.unreflect(half));
        System.out.println((double) twice.invokeExact(1.0) + " " + twice.invoke(8));
        VarHandle variable = lookup.findStaticVarHandle(self, "counter", int.class);
        System.out.println(variable.compareAndSet(0, 4) + " " + variable.getAndAdd(1) + " " + counter);
    }
}
