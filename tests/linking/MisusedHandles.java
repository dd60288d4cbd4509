// Method handles that name the wrong kind of member, and polymorphic methods called by reflection.
import java.lang.invoke.*;
import java.util.concurrent.Callable;

public class MisusedHandles {
    interface Task { void run(); }

    static void helper() {}

    static Throwable causeOf(Callable<Object> action) {
        try {
            return new AssertionError(action.call());
        } catch (Exception e) {
            return e.getCause();
        }
    }

    static String callOn(MethodHandle handle) throws Throwable {
        try {
            return (int) handle.invokeExact(1) == 1 ? null : "wrong";
        } catch (NullPointerException e) {
            return e.getMessage().split(" because")[0];
        }
    }

    public static void main(String[] args) throws Throwable {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodType nothing = MethodType.methodType(void.class);
        System.out.println(causeOf(() -> lookup.findVirtual(MisusedHandles.class, "helper", nothing)));
        System.out.println(causeOf(() -> lookup.findConstructor(Integer.class, nothing)));
        System.out.println(causeOf(() -> MethodHandles.privateLookupIn(Task.class, lookup).findSpecial(Task.class, "run", nothing, Task.class)));
        for (int i = 0; i < 20_000; i++) {
            String outcome = callOn(i % 19_999 == 0 ? null : MethodHandles.identity(int.class));
            if (outcome != null) System.out.println(outcome);
        }
        MethodHandle handle = MethodHandles.zero(int.class);
        System.out.println(causeOf(() -> MethodHandle.class.getMethod("invoke", Object[].class).invoke(handle, (Object) null)));
    }
}
