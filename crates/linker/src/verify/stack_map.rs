//! Reads the `StackMapTable` attribute (JVMS 4.7.4).

use std::ops::Range;

use rjvm_classfile::{CpIndex, Reader};

use super::error::{Problem, Verdict};
use super::hierarchy::Hierarchy;
use super::locals::Locals;
use super::method::MethodVerifier;
use super::types::Type;

pub(super) struct DeclaredFrame {
    pub offset: u32,
    pub locals: Locals,
    /// In [`StackMap::stacks`].
    pub stack: Range<usize>,
    pub this_is_uninitialized: bool,
}

#[derive(Default)]
pub(super) struct StackMap {
    /// In ascending order of offset.
    pub frames: Vec<DeclaredFrame>,
    pub stacks: Vec<Type>,
}

impl StackMap {
    pub fn frame_at(&self, offset: u32) -> Option<&DeclaredFrame> {
        self.frames.binary_search_by_key(&offset, |frame| frame.offset).ok().map(|found| &self.frames[found])
    }
}

/// The locals of the latest frame, on which the next one builds.
struct Declared {
    words: Vec<Type>,
    locals: Locals,
    /// The lowest slot that holds the uninitialized `this`.
    uninitialized_this: Option<usize>,
}

fn malformed(reason: &'static str) -> Problem {
    Problem::MalformedStackMap { reason }
}

fn present<T>(value: Option<T>) -> Result<T, Problem> {
    value.ok_or_else(|| malformed("the attribute ends early"))
}

impl Declared {
    /// How many words are left without the last `count` variables.
    fn chopped(&self, count: u8) -> Option<usize> {
        (0..count).try_fold(self.words.len(), |length, _| {
            length.checked_sub(if length >= 2 && self.words[length - 2].is_wide() { 2 } else { 1 })
        })
    }
}

impl<H: Hierarchy> MethodVerifier<'_, H> {
    pub fn read_stack_map(&mut self, data: &[u8]) -> Verdict<H, StackMap> {
        let mut reader = Reader::new(data);
        let count = present(reader.u16())?;
        let mut map = StackMap { frames: Vec::with_capacity(data.len().min(count.into())), stacks: Vec::new() };
        let uninitialized_this = self.frame.this_is_uninitialized.then_some(0);
        let mut declared = Declared { words: self.arguments.clone(), locals: self.frame.locals, uninitialized_this };
        for _ in 0..count {
            let tag = present(reader.u8())?;
            let delta = match tag {
                0..128 => u16::from(tag % 64),
                128..247 => return Err(malformed("reserved frame type").into()),
                _ => present(reader.u16())?,
            };
            let mut stack_items = u16::from(matches!(tag, 64..128 | 247));
            match tag {
                248..=250 => {
                    let kept =
                        declared.chopped(251 - tag).ok_or_else(|| malformed("more locals chopped than exist"))?;
                    self.redeclare(&mut declared, kept, &mut reader, 0)?;
                }
                252..255 => {
                    let kept = declared.words.len();
                    self.redeclare(&mut declared, kept, &mut reader, (tag - 251).into())?;
                }
                255 => {
                    let count = present(reader.u16())?;
                    self.redeclare(&mut declared, 0, &mut reader, count)?;
                    stack_items = present(reader.u16())?;
                }
                _ => {}
            }
            let start = map.stacks.len();
            self.read_types(&mut reader, stack_items, &mut map.stacks)?;
            if map.stacks.len() - start > self.max_stack {
                return Err(malformed("a frame's stack is deeper than max_stack").into());
            }
            let offset = map.frames.last().map_or(0, |previous| previous.offset + 1) + u32::from(delta);
            if offset as usize >= self.code.len() || !self.is_boundary(offset) {
                return Err(Problem::MisplacedFrame { offset }.into());
            }
            let this_is_uninitialized =
                declared.uninitialized_this.is_some() || map.stacks[start..].contains(&Type::UNINITIALIZED_THIS);
            let stack = start..map.stacks.len();
            map.frames.push(DeclaredFrame { offset, locals: declared.locals, stack, this_is_uninitialized });
        }
        if reader.rest().is_empty() { Ok(map) } else { Err(malformed("wrong attribute size").into()) }
    }

    /// Keeps the first `kept` words of the locals, and reads `count` variables to follow them.
    fn redeclare(&mut self, declared: &mut Declared, kept: usize, reader: &mut Reader<'_>, count: u16) -> Verdict<H> {
        let words = &mut declared.words;
        let old_length = words.len();
        words.truncate(kept);
        self.read_types(reader, count, words)?;
        let length = words.len();
        if length > self.max_locals {
            return Err(malformed("a frame has more locals than max_locals").into());
        }
        words.resize(length.max(old_length), Type::TOP);
        declared.locals = self.forest.write(declared.locals, kept, &words[kept..]);
        words.truncate(length);
        let among_new = || (kept..length).find(|&slot| words[slot] == Type::UNINITIALIZED_THIS);
        declared.uninitialized_this = declared.uninitialized_this.filter(|&slot| slot < kept).or_else(among_new);
        self.spend(1)
    }

    fn read_types(&mut self, reader: &mut Reader<'_>, count: u16, words: &mut Vec<Type>) -> Verdict<H> {
        const SIMPLE: [Type; 7] =
            [Type::TOP, Type::INT, Type::FLOAT, Type::DOUBLE, Type::LONG, Type::NULL, Type::UNINITIALIZED_THIS];
        for _ in 0..count {
            let ty = match present(reader.u8())? {
                tag @ 0..7 => SIMPLE[usize::from(tag)],
                7 => {
                    self.subject.class_at(CpIndex(present(reader.u16())?)).map_err(|_| malformed("bad class index"))?
                }
                8 => {
                    let bci = present(reader.u16())?.into();
                    self.allocated_at(bci)
                        .ok_or_else(|| malformed("an uninitialized type names no new instruction"))?;
                    Type::uninitialized(bci)
                }
                _ => return Err(malformed("bad verification type").into()),
            };
            ty.append_to(words);
        }
        Ok(())
    }
}
