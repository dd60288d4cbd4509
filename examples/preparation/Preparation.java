public class Preparation {
    static { print("prepared"); }

    static int number = 5;
    static String text = "five";
    static final Integer BOXED = 5;
    static final int CONSTANT = 5;

    static void print(String when) {
        System.out.println(when + ": number=" + number + " text=" + text + " BOXED=" + BOXED + " CONSTANT=" + CONSTANT);
    }

    public static void main(String[] args) { print("initialized"); }
}
