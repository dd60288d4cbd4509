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

    public static void main(String[] args) throws Exception {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodType nothing = MethodType.methodType(void.class);
        System.out.println(causeOf(() -> lookup.findVirtual(MisusedHandles.class, "helper", nothing)));
        System.out.println(causeOf(() -> lookup.findConstructor(Integer.class, nothing)));
        System.out.println(causeOf(() -> MethodHandles.privateLookupIn(Task.class, lookup).findSpecial(Task.class, "run", nothing, Task.class)));
        MethodHandle handle = MethodHandles.zero(int.class);
        System.out.println(causeOf(() -> MethodHandle.class.getMethod("invoke", Object[].class).invoke(handle, (Object) null)));
    }
}
