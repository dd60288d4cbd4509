//! Helpful `NullPointerException` messages (JEP 358): what failed, and which expression was null.

use rjvm_classfile::{
    BasicType, Bytecode, Code, ConstantPool, CpIndex, FieldType, InvokeKind, Kind, Local, MethodDescriptor, decode,
    instructions, names,
};
use rjvm_runtime::{Method, text};
use rustc_hash::FxHashMap;

/// How many links of a chain such as `a.b[i].c` are spelled out.
const MAX_LINKS: u32 = 5;
/// How many indices within indices are.
const MAX_NESTING: u32 = 64;

/// `None` if the instruction at `bci` uses no reference, as when the program made the exception itself.
pub fn null_pointer_message(method: &'static Method, bci: u16) -> Option<String> {
    let (code, bci) = (method.bytecode()?, u32::from(bci));
    let (action, depth) = failed_action(method.class().pool, decode(code.bytecode, bci).ok()?.0)?;
    let flow = Flow::up_to(method, code, bci);
    let source = flow.source(bci, depth).map(|(_, bytecode)| bytecode);
    let what = if matches!(source, Some(Bytecode::Invoke(..))) { "the return value of " } else { "" };
    Some(match flow.expression(bci, depth, MAX_LINKS, MAX_NESTING) {
        Some(expression) => format!("Cannot {action} because {what}\"{expression}\" is null"),
        None => format!("Cannot {action}"),
    })
}

/// What the instruction does, and how many stack words lie above the reference that it needs.
fn failed_action(pool: ConstantPool, bytecode: Bytecode) -> Option<(String, usize)> {
    let element = |kind: BasicType| if kind == BasicType::Byte { "byte/boolean" } else { kind.java_name() };
    let field = |index| pool.member_ref(index).map(|field| text(field.name));
    let action = match bytecode {
        Bytecode::ArrayLoad(kind) => format!("load from {} array", element(kind)),
        Bytecode::ArrayStore(kind) => format!("store to {} array", element(kind)),
        Bytecode::ArrayLength => "read the array length".into(),
        Bytecode::Throw => "throw exception".into(),
        Bytecode::MonitorEnter => "enter synchronized block".into(),
        Bytecode::MonitorExit => "exit synchronized block".into(),
        Bytecode::GetField(index) => format!("read field \"{}\"", field(index)?),
        Bytecode::PutField(index) => format!("assign field \"{}\"", field(index)?),
        Bytecode::Invoke(kind, index) if kind != InvokeKind::Static && pool.member_ref(index)?.name != names::INIT => {
            format!("invoke \"{}\"", method_name(pool, index)?)
        }
        _ => return None,
    };
    Some((action, words(pool, bytecode)?.0 - 1))
}

/// The stack words that an instruction takes and leaves. It is no shuffle.
fn words(pool: ConstantPool, bytecode: Bytecode) -> Option<(usize, usize)> {
    let field = |index| Some(FieldType::new(pool.member_ref(index)?.descriptor).basic_type().slots());
    let call = |descriptor, receiver| {
        let descriptor = MethodDescriptor::new(descriptor);
        (descriptor.param_slots() + usize::from(receiver), descriptor.result().basic_type().slots())
    };
    Some(match bytecode {
        Bytecode::Ldc(_) => (0, 1),
        Bytecode::Ldc2(_) => (0, 2),
        Bytecode::NewMultiArray(_, lengths) => (lengths.into(), 1),
        Bytecode::GetStatic(index) => (0, field(index)?),
        Bytecode::PutStatic(index) => (field(index)?, 0),
        Bytecode::GetField(index) => (1, field(index)?),
        Bytecode::PutField(index) => (1 + field(index)?, 0),
        Bytecode::Invoke(kind, index) => call(pool.member_ref(index)?.descriptor, kind != InvokeKind::Static),
        Bytecode::InvokeDynamic(index) => call(pool.dynamic(index)?.descriptor, false),
        // The value is still that of the expression that was cast.
        Bytecode::CheckCast(_) => (0, 0),
        _ => bytecode
            .effect()
            .map(|it| (it.pops.iter().map(|kind| kind.slots()).sum(), it.push.map_or(0, Kind::slots)))?,
    })
}

fn class_name(pool: ConstantPool, index: CpIndex) -> Option<String> {
    Some(match pool.class_name(index)? {
        b"java/lang/Object" => "Object".into(),
        b"java/lang/String" => "String".into(),
        name => names::binary_name(name),
    })
}

fn method_name(pool: ConstantPool, index: CpIndex) -> Option<String> {
    let method = pool.member_ref(index)?;
    let params = MethodDescriptor::new(method.descriptor).params().map(|param| {
        let name = param.to_string();
        let short = name.strip_prefix("java.lang.").filter(|it| it.starts_with("Object") || it.starts_with("String"));
        short.unwrap_or(&name).to_owned()
    });
    Some(format!("{}.{}({})", class_name(pool, method.class)?, text(method.name), Vec::from_iter(params).join(", ")))
}

/// What is known before an instruction.
#[derive(Clone, Default)]
struct State {
    /// For each word, the instruction that pushed it, unless paths disagree.
    stack: Vec<Option<u16>>,
    /// Which of the first locals have been stored to, and so may no longer hold their parameter.
    written: u64,
}

impl State {
    fn apply(&mut self, pool: ConstantPool, bci: u32, bytecode: Bytecode) -> Option<()> {
        if let Bytecode::Shuffle(shuffle) = bytecode {
            let (count, order) = shuffle.pattern();
            let taken = self.stack.split_off(self.stack.len().checked_sub(count)?);
            self.stack.extend(order.iter().map(|&word| taken[usize::from(word)]));
            return Some(());
        }
        if let Bytecode::Store(kind, local) = bytecode {
            self.written |= ((1u64 << kind.slots()) - 1).unbounded_shl(local.0.into());
        }
        let (taken, left) = words(pool, bytecode)?;
        self.stack.truncate(self.stack.len().checked_sub(taken)?);
        self.stack.extend(std::iter::repeat_n(Some(bci as u16), left));
        Some(())
    }

    fn is_written(&self, local: Local) -> bool {
        self.written.checked_shr(local.0.into()).is_none_or(|bits| bits & 1 != 0)
    }
}

struct Flow {
    method: &'static Method,
    code: Code<'static>,
    states: FxHashMap<u32, State>,
}

impl Flow {
    /// Sweeps forward until it gets to `goal`. Code that only a backward branch reaches takes another sweep.
    fn up_to(method: &'static Method, code: Code<'static>, goal: u32) -> Flow {
        const MAX_WORDS: usize = 1 << 20;
        let caught = code.exception_table().map(|entry| (entry.handler, State { stack: vec![None], written: 0 }));
        let mut flow = Flow { method, code, states: caught.chain([(0, State::default())]).collect() };
        let (mut known, mut words) = (0, 0);
        while known < flow.states.len() {
            known = flow.states.len();
            for (bci, bytecode) in instructions(code.bytecode) {
                words += 1;
                let Some(mut state) = flow.states.get(&bci).cloned() else { continue };
                if bci == goal || words > MAX_WORDS || state.apply(method.class().pool, bci, bytecode).is_none() {
                    return flow;
                }
                let next = decode(code.bytecode, bci).map_or(0, |(_, next)| next);
                for target in bytecode.targets(code.bytecode).chain(bytecode.falls_through().then_some(next)) {
                    words += state.stack.len();
                    flow.merge(target, state.clone());
                }
                if let Bytecode::Jsr(_) = bytecode {
                    state.stack.pop();
                    flow.merge(next, state);
                }
            }
        }
        flow
    }

    fn merge(&mut self, bci: u32, mut state: State) {
        for (word, earlier) in state.stack.iter_mut().zip(self.states.get(&bci).iter().flat_map(|it| &it.stack)) {
            word.take_if(|source| Some(*source) != *earlier);
        }
        state.written |= self.states.get(&bci).map_or(0, |earlier| earlier.written);
        self.states.insert(bci, state);
    }

    /// The instruction that pushed the word which lies `depth` below the top at `bci`.
    fn source(&self, bci: u32, depth: usize) -> Option<(u32, Bytecode)> {
        let source = u32::from((*self.states.get(&bci)?.stack.iter().nth_back(depth)?)?);
        Some((source, decode(self.code.bytecode, source).ok()?.0))
    }

    fn expression(&self, bci: u32, depth: usize, links: u32, nesting: u32) -> Option<String> {
        let ((source, bytecode), pool) = (self.source(bci, depth)?, self.method.class().pool);
        let (fewer_links, less_nesting) = (links.checked_sub(1)?, nesting.checked_sub(1)?);
        Some(match bytecode {
            Bytecode::NullConst => "null".into(),
            Bytecode::IntConst(value) => value.to_string(),
            Bytecode::Load(Kind::Int | Kind::Reference, local) => match self.code.local_name(local, source) {
                Some(name) => text(name).into_owned(),
                None => self.unnamed_local(local, self.states[&bci].is_written(local)),
            },
            Bytecode::ArrayLoad(BasicType::Int | BasicType::Reference) => {
                let array = self.expression(source, 1, fewer_links, nesting);
                let index = self.expression(source, 0, links, less_nesting);
                format!("{}[{}]", array.as_deref().unwrap_or("<array>"), index.as_deref().unwrap_or("..."))
            }
            Bytecode::GetStatic(index) => {
                let field = pool.member_ref(index)?;
                format!("{}.{}", class_name(pool, field.class)?, text(field.name))
            }
            Bytecode::GetField(index) => {
                let object = self.expression(source, 0, fewer_links, nesting).map(|object| object + ".");
                object.unwrap_or_default() + &text(pool.member_ref(index)?.name)
            }
            Bytecode::Invoke(_, index) => method_name(pool, index)?,
            _ => return None,
        })
    }

    fn unnamed_local(&self, local: Local, is_written: bool) -> String {
        let (slot, mut end) = (usize::from(local.0), 0);
        let argument = self.method.argument_types().position(|kind| {
            end += kind.slots();
            slot < end
        });
        match argument.filter(|_| !is_written).map(|index| index + usize::from(self.method.is_static())) {
            Some(0) => "this".into(),
            Some(number) => format!("<parameter{number}>"),
            None => format!("<local{slot}>"),
        }
    }
}
