//! Random expressions. Most cannot throw until the harness changes phase, so code gets hot before it meets its faults.

use crate::program::{Generator, Method, NUMBERS, Type};

const INTS: [&str; 16] =
    ["0", "0", "1", "1", "2", "3", "7", "31", "32", "64", "255", "65535", "-1", "-128", "0x7fffffff", "0x80000000"];
const LONGS: [&str; 10] = [
    "0L",
    "1L",
    "5L",
    "-1L",
    "0x7fffffffL",
    "0x80000000L",
    "-0x80000001L",
    "0x100000000L",
    "Long.MAX_VALUE",
    "Long.MIN_VALUE",
];
const DOUBLES: [&str; 10] =
    ["0.0", "-0.0", "1.0", "2.0", "0.1", "-7.5", "3e9", "1e300", "Double.NaN", "Double.POSITIVE_INFINITY"];
const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

impl Generator {
    pub fn literal(&mut self, of: Type) -> String {
        match of {
            "boolean" => self.random.bool().to_string(),
            "long" => format!("({})", self.pick(&LONGS)),
            "double" | "float" => format!("(({of}) {})", self.pick(&DOUBLES)),
            "Node" | "Object" => format!("{of}Final"),
            _ => format!("(({of}) {})", self.pick(&INTS)),
        }
    }

    pub fn variable(&mut self, of: Type, is_written: bool) -> Option<String> {
        let fitting: Vec<_> = self.variables.iter().filter(|it| it.of == of && !(is_written && it.is_fixed)).collect();
        self.random.choice(fitting).map(|variable| variable.name.clone())
    }

    fn index(&mut self, depth: u32) -> String {
        let mask = if self.one_in(8) { "(phase < 2 ? 7 : 0x8000000f)" } else { "7" };
        format!("{} & {mask}", self.expression("int", depth))
    }

    /// Something that can be assigned to.
    pub fn place(&mut self, of: Type, depth: u32) -> String {
        match self.random.u32(..7) {
            0 | 1 => format!("{}.{of}Field", self.expression("Node", depth)),
            2 if of == "int" && self.random.bool() => {
                format!("{}.numbers[{}]", self.expression("Node", depth), self.index(depth))
            }
            2 => format!("{of}Array[{}]", self.index(depth)),
            3 => format!("{of}Static"),
            _ => self.variable(of, true).unwrap_or_else(|| format!("{of}Static")),
        }
    }

    fn operator(&mut self, of: Type) -> &'static str {
        match of {
            "boolean" => self.pick(&["&", "|", "^"]),
            "double" | "float" => self.pick(&["+", "-", "*", "/", "%"]),
            _ => self.pick(&["+", "+", "-", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", ">>>"]),
        }
    }

    /// An operator and its right operand.
    fn operation(&mut self, of: Type, depth: u32) -> (&'static str, String) {
        let operator = self.operator(of);
        let right = self.expression(if operator.len() > 1 { "int" } else { of }, depth);
        match operator {
            "/" | "%" if matches!(of, "double" | "float") => (operator, right),
            "/" | "%" if self.random.bool() => (operator, self.pick(&["1", "2", "3", "10", "-1", "0x80000000"]).into()),
            "/" | "%" => (operator, format!("({right} | (phase < 2 ? 1 : 0))")),
            _ => (operator, right),
        }
    }

    pub fn assignment(&mut self, of: Type, depth: u32) -> String {
        let place = self.place(of, depth);
        match self.random.u32(..5) {
            0 if NUMBERS.contains(&of) => place + self.pick(&["++", "--"]),
            1 if NUMBERS.contains(&of) => format!("{}{place}", self.pick(&["++", "--"])),
            2 | 3 if !matches!(of, "Node" | "Object") => {
                let (operator, right) = self.operation(of, depth);
                format!("{place} {operator}= {right}")
            }
            _ => format!("{place} = {}", self.expression(of, depth)),
        }
    }

    pub fn call(&mut self, result: Option<Type>, depth: u32) -> Option<String> {
        let fits = |it: &&Method| result.is_none_or(|result| it.result == result) && self.can_afford(it.cost);
        let fitting: Vec<_> = self.methods.iter().filter(fits).cloned().collect();
        let method = self.random.choice(fitting)?;
        self.cost += method.cost * self.turns;
        let receiver = match method.is_virtual {
            true if self.one_in(3) => format!("((Shape) {}).", self.expression("Node", depth)),
            true => self.expression("Node", depth) + ".",
            false => String::new(),
        };
        let arguments: Vec<_> = method.parameters.iter().map(|of| self.expression(of, depth)).collect();
        Some(format!("{receiver}{}({})", method.name, arguments.join(", ")))
    }

    pub fn expression(&mut self, of: Type, depth: u32) -> String {
        let Some(depth) = depth.checked_sub(1).filter(|_| !self.one_in(5)) else {
            return match self.random.u32(..10) {
                0 | 1 if of != "Node" => self.literal(of),
                2 if self.random.bool() => format!("{of}Final"),
                _ => self.variable(of, false).unwrap_or_else(|| format!("{of}Static")),
            };
        };
        match self.random.u32(..14) {
            0 => format!(
                "({} ? {} : {})",
                self.expression("boolean", depth),
                self.expression(of, depth),
                self.expression(of, depth)
            ),
            1 => format!("({})", self.assignment(of, depth)),
            2 | 3 => self.place(of, depth),
            4..=6 => self.call(Some(of), depth).unwrap_or_else(|| self.expression(of, depth + 1)),
            7 if self.one_in(4) && self.can_afford(4) => self.loop_within_expression(of, depth),
            _ => match of {
                "boolean" => self.condition(depth),
                "Node" | "Object" => self.reference(of, depth),
                _ => format!("(({of}) ({}))", self.number(of, depth)),
            },
        }
    }

    /// The values around it stay on the operand stack while it turns.
    fn loop_within_expression(&mut self, of: Type, depth: u32) -> String {
        self.cost += 4 * self.turns;
        let (key, other, counter) = (self.expression("int", 0), self.expression(of, depth), self.fresh_name());
        let (step, result, burn) = (self.assignment("int", 0), self.expression(of, 0), self.burn());
        let turning = format!("for (int {counter} = 0; {counter} < 4; {counter}++) {{ {burn} {step}; }}");
        format!("(({of}) (switch ({key} & 3) {{ case 0 -> {other}; default -> {{ {turning} yield {result}; }} }}))")
    }

    fn number(&mut self, of: Type, depth: u32) -> String {
        let other = self.pick(&NUMBERS);
        match self.random.u32(..10) {
            0 | 1 => self.expression(other, depth),
            2 => format!("- {}", self.expression(of, depth)),
            3 | 4 => self.library_call(depth),
            _ => {
                let (left, (operator, right)) = (self.expression(of, depth), self.operation(of, depth));
                format!("{left} {operator} {right}")
            }
        }
    }

    fn library_call(&mut self, depth: u32) -> String {
        let (pattern, operands): (&str, &[Type]) = self.pick(&[
            ("Math.abs(#)", &["int"][..]),
            ("Math.abs(#)", &["double"]),
            ("Math.sqrt(#)", &["double"]),
            ("Math.min(#, #)", &["int", "int"]),
            ("Math.max(#, #)", &["int", "int"]),
            ("Math.max(#, #)", &["float", "float"]),
            ("Integer.compare(#, #)", &["int", "int"]),
            ("Long.compare(#, #)", &["long", "long"]),
            ("Double.compare(#, #)", &["double", "double"]),
            ("Integer.rotateLeft(#, #)", &["int", "int"]),
            ("Long.rotateRight(#, #)", &["long", "int"]),
            ("Long.numberOfLeadingZeros(#)", &["long"]),
            ("Double.doubleToLongBits(#)", &["double"]),
            ("Float.intBitsToFloat(#)", &["int"]),
            ("(int) Integer.valueOf(#)", &["int"]),
            ("java.util.Objects.checkIndex(# & 7, 9 - phase)", &["int"]),
            ("TEXTS[phase].charAt(# & 7)", &["int"]),
            ("(\"\" + # + #).length()", &["long", "char"]),
            ("new long[FUEL.small(#)].length", &["int"]),
            ("new Node[FUEL.small(#)][FUEL.small(2)].length", &["int"]),
            ("#.numbers.length", &["Node"]),
        ]);
        operands.iter().fold(pattern.into(), |text, of| text.replacen('#', &self.expression(of, depth), 1))
    }

    fn condition(&mut self, depth: u32) -> String {
        let (number, reference) = (self.pick(&NUMBERS), self.pick(&["Node", "Node", "Object"]));
        let (left, operator, right) = match self.random.u32(..12) {
            0 => return format!("(!{})", self.expression("boolean", depth)),
            1 | 2 => (
                self.expression("boolean", depth),
                self.pick(&["&&", "||", "&&", "^"]),
                self.expression("boolean", depth),
            ),
            3 | 4 => (self.expression(reference, depth), self.pick(&["==", "!="]), "null".into()),
            5 => (self.expression(reference, depth), self.pick(&["==", "!="]), self.expression("Node", depth)),
            6 => (
                format!("(Object) {}", self.expression(reference, depth)),
                "instanceof",
                self.pick(&["Node", "Second", "Third", "Shape", "int[]"]).into(),
            ),
            7 if self.one_in(3) => {
                (format!("(Object) {}.getClass()", self.expression(reference, depth)), "==", "Node.class".into())
            }
            7 => ("phase".into(), self.pick(&["==", ">"]), "1".into()),
            _ => (self.expression(number, depth), self.pick(&COMPARISONS), self.expression(number, depth)),
        };
        format!("({left} {operator} {right})")
    }

    fn reference(&mut self, of: Type, depth: u32) -> String {
        match self.random.u32(..6) {
            0 => "new Node()".into(),
            1 => format!("make({})", self.expression("int", depth)),
            2 if self.one_in(3) => format!("(phase == 2 ? null : {})", self.expression(of, depth)),
            3 if of == "Object" && self.one_in(3) => {
                format!("(phase == 2 ? \"text\" : {})", self.expression(of, depth))
            }
            3 if of == "Node" => format!("((Node) {})", self.variable("Object", false).unwrap_or("ObjectFinal".into())),
            _ => format!("(({of}) {})", self.expression("Node", depth)),
        }
    }
}
