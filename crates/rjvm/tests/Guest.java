public class Guest {
    private int total;

    Guest(int total) { this.total = total; }
    int add(int amount) { return total += amount; }

    static native String shout(String text);
    static native int refuse(int how);
    static native void callBack();
    native long twice(long value);

    static String pick(long value) { return "long"; }
    static String pick(Object value) { return "Object"; }
    static String pick(CharSequence value) { return "CharSequence"; }
    static String pick(Number value) { return "Number"; }

    static String refusal(int how) {
        try {
            return "gave " + refuse(how);
        } catch (RuntimeException e) {
            return e.toString();
        }
    }

    static void quitThroughNative() {
        try {
            callBack();
        } catch (Throwable e) {
            shout("caught");
        } finally {
            shout("finally");
        }
    }

    static void quit() {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> shout("hook")));
        try {
            System.exit(7);
        } finally {
            shout("finally");
        }
    }
}
