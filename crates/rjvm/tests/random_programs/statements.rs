//! Random statements. A jump stands only under a condition, so javac finds every statement reachable.

use crate::program::Generator;

const CAUGHT: [&str; 6] = [
    "RuntimeException",
    "RuntimeException",
    "RuntimeException",
    "NullPointerException",
    "ArithmeticException | IndexOutOfBoundsException",
    "ClassCastException | ArrayStoreException | IllegalStateException",
];

impl Generator {
    /// What starts each turn of a loop.
    pub fn burn(&self) -> &'static str {
        if self.is_for_mutation { "FUEL.burn();" } else { "" }
    }

    pub fn leave(&mut self) -> String {
        if self.result == "void" { "return;".into() } else { format!("return {};", self.expression(self.result, 2)) }
    }

    /// Makes the variables in scope count towards the program's result.
    pub fn observation(&self) -> String {
        let observe = |variable: &crate::program::Variable| match variable.of {
            "Node" | "Object" => format!("see({}); ", variable.name),
            _ => format!("mix({}); ", variable.name),
        };
        self.variables.iter().map(observe).collect()
    }

    fn block(&mut self, depth: u32) -> String {
        let outer = self.variables.len();
        // The optimizer may think that it knows whether the node is null.
        let probe = self.variable("Node", false).filter(|_| self.one_in(3)).map(|node| format!("mix({node} == null);"));
        let statements: String = (0..self.random.u32(1..4)).map(|_| self.statement(depth)).collect();
        self.variables.truncate(outer);
        format!("{{ {}\n{statements}}}", probe.unwrap_or_default())
    }

    pub fn statement(&mut self, depth: u32) -> String {
        self.cost += self.turns;
        let (of, inner) = (self.any_type(), depth.saturating_sub(1));
        let text = match self.random.u32(..if inner == 0 { 10 } else { 22 }) {
            0 | 1 => {
                let value = self.expression(of, 2);
                format!("{of} {} = {value};", self.declare(of, false))
            }
            2 | 3 => self.call(None, 2).unwrap_or_else(|| self.assignment(of, 1)) + ";",
            4 => format!("if ({}) {}", self.expression("boolean", 2), self.jump()),
            5 => format!("mix({});", self.expression("boolean", 3)),
            6 if matches!(of, "Node" | "Object") => format!("see({});", self.expression(of, 3)),
            6 => format!("mix({});", self.expression(of, 3)),
            7..10 => self.assignment(of, 2) + ";",
            10 | 11 => format!("if ({}) {}", self.expression("boolean", 1), self.block(inner)),
            12 | 13 => {
                format!("if ({}) {} else {}", self.expression("boolean", 2), self.block(inner), self.block(inner))
            }
            14..17 if self.can_afford(30) => self.repetition(inner),
            17 => self.switch(inner),
            18 if !self.is_for_mutation => {
                format!("synchronized ({}) {}", self.expression("Node", 1), self.block(inner))
            }
            _ => self.attempt(inner),
        };
        text + "\n"
    }

    fn jump(&mut self) -> String {
        match self.random.choice(self.loops.clone()) {
            Some(label) if !self.one_in(4) => format!("{} {label};", self.pick(&["break", "continue"])),
            _ if self.random.bool() => "{ if (phase > 0) throw new IllegalStateException(); }".into(),
            _ if self.variables.len() > 7 => format!("{{ if (phase > 0) {} }}", self.leave()),
            _ => self.leave(),
        }
    }

    fn repetition(&mut self, depth: u32) -> String {
        let (outer, label, turns) = (self.variables.len(), self.fresh_name(), self.pick(&[2, 3, 5, 9]));
        let of = self.pick(&["int", "int", "long", "double"]);
        let counter = self.declare(of, true);
        self.loops.push(label.clone());
        self.turns *= turns;
        let test = if self.one_in(4) { format!(" && {}", self.expression("boolean", 1)) } else { String::new() };
        let body = format!("{{ {} {} }}", self.burn(), self.block(depth));
        self.turns /= turns;
        self.loops.pop();
        self.variables.truncate(outer);
        match self.random.u32(..4) {
            0 => format!("{{ {of} {counter} = 0; {label}: do {body} while (++{counter} < {turns}{test}); }}"),
            1 => format!("{{ {of} {counter} = {turns}; {label}: while ({counter}-- > 0{test}) {body} }}"),
            _ => format!("{label}: for ({of} {counter} = 0; {counter} < {turns}{test}; {counter}++) {body}"),
        }
    }

    fn switch(&mut self, depth: u32) -> String {
        let keys = self.pick(&[["0", "1", "2"], ["-1", "3", "7"], ["0x80000000", "0", "0x7fffffff"]]);
        let mut text = format!("switch ({}) {{\n", self.expression("int", 1));
        for label in
            keys.map(|key| format!("case {key}")).into_iter().chain(self.random.bool().then(|| "default".into()))
        {
            text += &format!("{label}: {} {}\n", self.block(depth.min(1)), self.pick(&["break;", "break;", ""]));
        }
        text + "}"
    }

    fn attempt(&mut self, depth: u32) -> String {
        let (mut text, form) = (format!("try {}", self.block(depth)), self.random.u32(..5));
        if form > 0 {
            let (caught, name) = (self.pick(&CAUGHT), self.fresh_name());
            text += &format!(" catch ({caught} {name}) {{ note({name}); {} }}", self.block(depth.min(1)));
        }
        if form < 2 {
            text += &format!(" finally {}", self.block(0));
        }
        text
    }
}
