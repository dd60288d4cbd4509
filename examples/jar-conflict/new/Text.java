public class Text {
    public static String trim(String text) { return text.trim(); }
    public static String shout(String text) { return text + "!"; }
}
