public class References {
    public static void main(String[] args) {
        System.out.println("-- passive: a constant is copied in by javac, so Child is not even loaded");
        System.out.println(Child.CONSTANT);
        System.out.println("-- passive: an array or a class literal loads Child, and initializes nothing");
        System.out.println(new Child[2].length + " " + Child.class.getName());
        System.out.println("-- passive for Child: an inherited static field initializes the class that declares it");
        System.out.println(Child.inherited);
        System.out.println("-- active: a static method, a static field, an instance");
        Child.method();
        Counter.count = 1;
        new Thing();
    }
}

class Parent { static int inherited = 7; }

class Child extends Parent {
    static final int CONSTANT = 42;
    static void method() {}
}

class Counter { static int count; }

class Thing {}
