public class ForName {
    public static void main(String[] args) throws ClassNotFoundException {
        System.out.println("-- loadClass only loads");
        ForName.class.getClassLoader().loadClass("Driver");
        System.out.println("-- Class.forName links and initializes too");
        Class.forName("Driver");
    }
}

class Driver {
    static { System.out.println("Driver registers itself"); }
}
