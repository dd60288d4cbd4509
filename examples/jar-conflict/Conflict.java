public class Conflict {
    public static void main(String[] args) {
        System.out.println(Text.trim(" works "));
        System.out.println(Text.shout("fails"));
    }
}
