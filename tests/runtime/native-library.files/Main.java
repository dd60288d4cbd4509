import java.nio.ByteBuffer;

public class Main {
    int field = 4;

    static native double mix(int a, double b, long c, float d, byte e, int f, int g, int h, char i);
    native String callBack(String text);
    static native int sum(int[] values, ByteBuffer buffer);
    static native boolean isWeakCleared();
    static native void raise();
    static native void onForeignThread();
    static native int registered();
    static native void missing();

    String describe(String text, long a, double b) { System.gc(); return text + a + b; }
    static void report() { System.out.println(Thread.currentThread().getName()); }

    public static void main(String[] args) {
        System.loadLibrary("sample");
        System.out.println(mix(1, 0.5, 1L << 40, 0.25f, (byte) -1, 2, 3, 4, 'a'));
        System.out.println(new Main().callBack("\u00e9\0\ud83d\ude00").replace('\0', '0'));
        ByteBuffer buffer = ByteBuffer.allocateDirect(1);
        System.out.println(sum(new int[] {1, 2, 3}, buffer) + " " + buffer.get(0) + " " + isWeakCleared() + " " + registered());
        try { raise(); } catch (IllegalStateException e) { System.out.println(e.getMessage()); }
        try { missing(); } catch (UnsatisfiedLinkError e) { System.out.println(e.getMessage()); }
        onForeignThread();
    }
}
