/** A bytecode interpreter with a switch, and a balanced search tree written by hand. */
public class StackMachine {
    static final int PUSH = 0, LOAD = 1, STORE = 2, ADD = 3, MULTIPLY = 4, REMAINDER = 5, LESS = 6, JUMP_IF = 7, KEEP = 8;

    static final class Tree {
        final long key;
        Tree left, right;
        int height = 1;

        Tree(long key) {
            this.key = key;
        }

        static int height(Tree tree) {
            return tree == null ? 0 : tree.height;
        }

        Tree measured() {
            height = 1 + Math.max(height(left), height(right));
            return this;
        }

        Tree rotated(boolean toLeft) {
            Tree top = toLeft ? right : left;
            if (toLeft) {
                right = top.left;
                top.left = measured();
            } else {
                left = top.right;
                top.right = measured();
            }
            return top.measured();
        }

        static Tree insert(Tree tree, long key) {
            if (tree == null) return new Tree(key);
            if (key < tree.key) tree.left = insert(tree.left, key);
            else if (key > tree.key) tree.right = insert(tree.right, key);
            int lean = height(tree.right) - height(tree.left);
            return lean > 1 || lean < -1 ? tree.rotated(lean > 0) : tree.measured();
        }
    }

    private final long[] stack = new long[16];
    private final long[] variables = new long[2];
    private int top;
    private Tree kept;

    private void push(long value) {
        stack[top++] = value;
    }

    private long pop() {
        return stack[--top];
    }

    void run(int[] code) {
        for (int at = 0; at < code.length; ) {
            switch (code[at++]) {
                case PUSH -> push(code[at++]);
                case LOAD -> push(variables[code[at++]]);
                case STORE -> variables[code[at++]] = pop();
                case ADD -> push(pop() + pop());
                case MULTIPLY -> push(pop() * pop());
                case REMAINDER -> push(pop() % 100_003);
                case LESS -> push(pop() > pop() ? 1 : 0);
                case JUMP_IF -> at = pop() != 0 ? code[at] : at + 1;
                case KEEP -> kept = Tree.insert(kept, variables[1] % 500);
                default -> throw new IllegalStateException("instruction at " + at);
            }
        }
    }

    public static void main(String[] args) {
        StackMachine machine = new StackMachine();
        machine.run(new int[] {
            LOAD, 1, PUSH, 31, MULTIPLY, LOAD, 0, ADD, REMAINDER, STORE, 1, KEEP,
            LOAD, 0, PUSH, 1, ADD, STORE, 0, LOAD, 0, PUSH, 800_000, LESS, JUMP_IF, 0,
        });
        System.out.println(machine.variables[1] + " " + machine.kept.height);
    }
}
