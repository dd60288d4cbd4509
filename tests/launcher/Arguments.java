// Arguments and properties reach the program, and its exit status reaches the caller.
// flags: -Dcolour=green
// args: one -two
// exit: 3
// library: core
public class Arguments {
    public static void main(String[] args) {
        for (String arg : args) System.out.println(arg);
        System.out.println(System.getProperty("colour"));
        System.exit(3);
    }
}
