public class Order {
    public static void main(String[] args) {
        System.out.println("main starts");
        new Dog();
        System.out.println("a second Dog needs no more loading");
        new Dog();
    }
}

/** Loaded with Dog, but not initialized: it has no default method. */
interface Pet {}

class Animal {
    static { System.out.println("Animal: static initializer"); }
    Animal() { System.out.println("Animal: constructor"); }
}

class Dog extends Animal implements Pet {
    static { System.out.println("Dog: static initializer"); }
    Dog() { System.out.println("Dog: constructor"); }
}
