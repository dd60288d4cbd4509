//! A method's bytecode, decoded and cut into blocks.

use std::ops::Range;

use rjvm_classfile::{Bytecode, ExceptionHandler, Local};
use rjvm_runtime::Method;

use super::{TooLarge, subroutines};

/// The bits of a position that are a bytecode index. The rest number the copies of subroutines.
pub const BCI_MASK: u32 = 0xffff;
const UNUSED: u16 = u16::MAX;

pub struct Block {
    pub position: u32,
    /// Indices into the body's instructions.
    pub instructions: Range<usize>,
    /// Whether it can be reached in more than one way.
    pub is_merge: bool,
    /// How many branches lead to it, counting the way from the instruction before; 255 stands for any more.
    pub ways_in: u8,
    /// Whether a backward branch goes to it.
    pub is_loop: bool,
    pub is_handler: bool,
}

#[derive(Default)]
pub struct Body {
    pub bytecode: &'static [u8],
    pub instructions: Vec<(u32, Bytecode)>,
    pub handlers: Vec<ExceptionHandler>,
    pub blocks: Vec<Block>,
    /// Each local variable's number: arguments first, then the others that are used, one number for each value.
    numbers: Vec<u16>,
    /// By number, how many instructions store to the local.
    pub stores: Vec<u8>,
}

/// The position that a branch at `from` means by `target`, which is within its own copy unless it names another.
pub fn branch_position(from: u32, target: u32) -> u32 {
    if target > BCI_MASK { target } else { from & !BCI_MASK | target }
}

impl Body {
    pub fn of(method: &'static Method) -> Result<Body, TooLarge> {
        let mut body = Body { stores: vec![0; method.argument_count()], ..Body::default() };
        let Some(code) = method.bytecode() else { return Ok(body) };
        body.bytecode = code.bytecode;
        body.instructions.reserve(code.bytecode.len() / 2 + 2);
        body.instructions.extend(rjvm_classfile::instructions(code.bytecode));
        body.handlers.extend(code.exception_table());
        if body.instructions.iter().any(|(_, bytecode)| matches!(bytecode, Bytecode::Jsr(_))) {
            subroutines::expand(&mut body)?;
        }
        body.number_locals(method, code.max_locals);
        body.find_blocks();
        Ok(body)
    }

    fn number_locals(&mut self, method: &Method, max_locals: u16) {
        self.numbers = vec![UNUSED; usize::from(max_locals)];
        let mut index = 0;
        for (number, kind) in method.argument_types().enumerate() {
            self.numbers[index] = number as u16;
            index += kind.slots();
        }
        for &(_, bytecode) in &self.instructions {
            // Verified code reads only what it has stored. Code that cannot be reached may name any local.
            if let Bytecode::Store(_, local) | Bytecode::Iinc(local, _) = bytecode
                && let Some(number) = self.numbers.get_mut(usize::from(local.0))
            {
                if *number == UNUSED {
                    *number = self.stores.len() as u16;
                    self.stores.push(0);
                }
                let stores = &mut self.stores[usize::from(*number)];
                *stores = stores.saturating_add(1);
            }
        }
    }

    pub fn number_of(&self, local: Local) -> usize {
        self.numbers[usize::from(local.0)].into()
    }

    pub fn index_of(&self, position: u32) -> usize {
        self.instructions.partition_point(|&(other, _)| other < position)
    }

    fn find_blocks(&mut self) {
        #[derive(Clone, Copy, Default)]
        struct Mark {
            starts_block: bool,
            branches_in: u8,
            is_loop: bool,
            is_handler: bool,
        }
        let mut marks = vec![Mark::default(); self.instructions.len() + 1];
        marks[0].starts_block = true;
        for (index, &(position, bytecode)) in self.instructions.iter().enumerate() {
            if bytecode.target().is_some() {
                for target in bytecode.targets(self.bytecode).map(|target| branch_position(position, target)) {
                    let mark = &mut marks[self.index_of(target)];
                    mark.starts_block = true;
                    mark.branches_in = mark.branches_in.saturating_add(1);
                    mark.is_loop |= target <= position;
                }
            }
            marks[index + 1].starts_block |= bytecode.target().is_some() || !bytecode.falls_through();
        }
        for handler in &self.handlers {
            for position in [handler.start, handler.end, handler.handler] {
                marks[self.index_of(position)].starts_block = true;
            }
            marks[self.index_of(handler.handler)].is_handler = true;
        }
        for (index, mark) in marks[..self.instructions.len()].iter().enumerate() {
            if mark.starts_block {
                let falls_in = index == 0 || self.instructions[index - 1].1.falls_through();
                let ways_in = mark.branches_in.saturating_add(falls_in.into());
                self.blocks.push(Block {
                    position: self.instructions[index].0,
                    instructions: index..index,
                    is_merge: ways_in > 1 || mark.is_handler || mark.is_loop,
                    ways_in,
                    is_loop: mark.is_loop,
                    is_handler: mark.is_handler,
                });
            }
            self.blocks.last_mut().expect("the first instruction starts a block").instructions.end += 1;
        }
    }

    pub fn block_at(&self, position: u32) -> usize {
        self.blocks.partition_point(|block| block.position < position)
    }

    /// The position of the block's first instruction that is sure to be linked when it runs.
    pub fn first_link(&self, block: &Block) -> Option<u32> {
        use Bytecode::*;
        let links = |bytecode| {
            matches!(
                bytecode,
                GetField(_) | PutField(_) | GetStatic(_) | PutStatic(_) | Invoke(..) | InvokeDynamic(_) | New(_)
            )
        };
        self.instructions[block.instructions.clone()].iter().find(|it| links(it.1)).map(|it| it.0)
    }

    pub fn uses_monitors(&self) -> bool {
        self.instructions.iter().any(|it| matches!(it.1, Bytecode::MonitorEnter | Bytecode::MonitorExit))
    }

    pub fn ends_in_throw(&self, block: &Block) -> bool {
        self.instructions[block.instructions.end - 1].1 == Bytecode::Throw
    }
}
