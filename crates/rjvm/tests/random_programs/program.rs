//! A random program: a class with a small hierarchy of nodes, and methods that call only earlier ones.

use fastrand::Rng;

pub const NUMBERS: [&str; 10] = ["int", "int", "int", "long", "long", "double", "float", "byte", "short", "char"];
const PRIMITIVES: [&str; 8] = ["int", "long", "double", "float", "byte", "short", "char", "boolean"];
/// About how many statements one call may run.
const MAX_COST: u32 = 250;

pub type Type = &'static str;

#[derive(Clone)]
pub struct Variable {
    pub name: String,
    pub of: Type,
    pub is_fixed: bool,
}

#[derive(Clone)]
pub struct Method {
    pub name: String,
    pub result: Type,
    pub parameters: Vec<Type>,
    pub is_virtual: bool,
    pub cost: u32,
}

pub struct Generator {
    pub random: Rng,
    /// Whether the program must end whatever happens to its arithmetic and its locals.
    pub is_for_mutation: bool,
    pub methods: Vec<Method>,
    /// The rest is about the method being written.
    pub result: Type,
    pub variables: Vec<Variable>,
    pub loops: Vec<String>,
    /// How often the current statement runs in one call.
    pub turns: u32,
    pub cost: u32,
    names: u32,
}

impl Generator {
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    pub fn one_in(&mut self, count: u32) -> bool {
        self.random.u32(..count) == 0
    }

    pub fn any_type(&mut self) -> Type {
        if self.one_in(3) { self.pick(&["Node", "Node", "Object", "boolean"]) } else { self.pick(&NUMBERS) }
    }

    pub fn fresh_name(&mut self) -> String {
        self.names += 1;
        format!("v{}", self.names)
    }

    pub fn declare(&mut self, of: Type, is_fixed: bool) -> String {
        let name = self.fresh_name();
        self.variables.push(Variable { name: name.clone(), of, is_fixed });
        name
    }

    pub fn can_afford(&self, cost: u32) -> bool {
        self.cost + cost * self.turns <= MAX_COST
    }

    /// One implementation of `method`, whose cost it raises to cover that.
    fn implement(&mut self, method: &mut Method, size: u32) -> String {
        (self.result, self.variables, self.cost) = (method.result, Vec::new(), 1);
        if method.is_virtual {
            self.variables.push(Variable { name: "this".into(), of: "Node", is_fixed: true });
        }
        let parameters = method.parameters.iter().map(|&of| {
            let is_fixed = self.random.bool();
            format!("{of} {}", self.declare(of, is_fixed))
        });
        let parameters = parameters.collect::<Vec<_>>().join(", ");
        let lock = if self.one_in(12) { "synchronized " } else { "" };
        let scope = if method.is_virtual { "public" } else { "static" };
        let statements: String = (0..size).map(|_| self.statement(size.min(3))).collect();
        let ending = if size > 2 { self.observation() } else { String::new() } + &self.leave();
        method.cost = method.cost.max(self.cost);
        format!("{scope} {lock}{} {}({parameters}) {{\n{statements}{ending}\n}}\n", method.result, method.name)
    }
}

pub fn generate(seed: u64, is_for_mutation: bool) -> String {
    let mut generator = Generator {
        random: Rng::with_seed(seed),
        is_for_mutation,
        methods: Vec::new(),
        result: "void",
        variables: Vec::new(),
        loops: Vec::new(),
        turns: 1,
        cost: 0,
        names: 0,
    };
    let [mut statics, mut shape, mut node, mut second, mut third] = [const { String::new() }; 5];
    for of in PRIMITIVES {
        let [volatile, also] = [(); 2].map(|()| if generator.one_in(4) { "volatile " } else { "" });
        let value = generator.literal(of);
        statics += &format!("static {volatile}{of} {of}Static; static {of}[] {of}Array = new {of}[8];\n");
        statics += &format!("static final {of} {of}Final = phase == 0 ? {value} : {of}Static;\n");
        node += &format!("{also}{of} {of}Field = {};\n", generator.literal(of));
    }
    for index in 0..generator.random.u32(4..9) {
        let (result, count) =
            (if generator.one_in(6) { "void" } else { generator.any_type() }, generator.pick(&[0, 1, 1, 2, 2, 3, 6]));
        let parameters: Vec<Type> = (0..count).map(|_| generator.any_type()).collect();
        let is_virtual = generator.random.bool();
        let mut method = Method { name: format!("m{index}"), result, parameters, is_virtual, cost: 0 };
        let mut bodies = if is_virtual { vec![&mut node, &mut second, &mut third] } else { vec![&mut statics] };
        for (rank, body) in bodies.iter_mut().enumerate() {
            if rank == 0 || generator.random.bool() {
                let size = generator.pick(&[0, 0, 0, 1, 1, 2]);
                **body += &generator.implement(&mut method, size);
            }
        }
        if is_virtual {
            let parameters: Vec<_> =
                method.parameters.iter().zip('a'..).map(|(of, name)| format!("{of} {name}")).collect();
            shape += &format!("{result} m{index}({});\n", parameters.join(", "));
        }
        generator.methods.push(method);
    }
    for name in ["first", "second"] {
        let parameters = vec!["int", "int", "long", "double", "float", "Node", "Node", "Object"];
        let mut method = Method { name: name.into(), result: "long", parameters, is_virtual: false, cost: 0 };
        statics += &generator.implement(&mut method, 4);
    }
    let parts = [
        ("NAME", format!("P{seed}")),
        ("STATICS", statics),
        ("SHAPE", shape),
        ("NODE", node),
        ("SECOND", second),
        ("THIRD", third),
    ];
    parts
        .iter()
        .fold(include_str!("Program.template").into(), |text, (mark, part)| text.replace(&format!("${mark}"), part))
}
