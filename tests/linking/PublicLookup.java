// The public lookup reaches the public members of any module's exported classes, and no others.
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

public class PublicLookup {
    public int field = 1;

    public PublicLookup() {}

    public int method() { return 2; }

    public static int function() { return 3; }

    static class Hidden {
        public static int function() { return 4; }
    }

    public static void main(String[] args) throws Throwable {
        MethodHandles.Lookup lookup = MethodHandles.publicLookup();
        MethodType givesInt = MethodType.methodType(int.class);
        Object instance = lookup.findConstructor(PublicLookup.class, MethodType.methodType(void.class)).invoke();
        System.out.println(lookup.findGetter(PublicLookup.class, "field", int.class).invoke(instance));
        System.out.println(lookup.findVirtual(PublicLookup.class, "method", givesInt).invoke(instance));
        System.out.println(lookup.findStatic(PublicLookup.class, "function", givesInt).invoke());
        try {
            System.out.println(lookup.findStatic(Hidden.class, "function", givesInt).invoke());
        } catch (IllegalAccessException e) {
            System.out.println("refused");
        }
    }
}
