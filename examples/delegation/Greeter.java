public class Greeter {}
