//! Verification types (JVMS 4.10.1.2), each in one word.
//!
//! ```text
//! 0 to 5          top, int, float, long, double, null
//! 0x1_0000 + bci  the return address of the subroutine at bci
//! 0x2_0000 + bci  the uninitialized object from the `new` at bci; 0xffff stands for `this`
//! 0x3_0000 + n    class or array n of the lattice
//! ```
//!
//! A long or double is followed by `top`, both on the stack and among the locals.

use rjvm_classfile::Kind;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Type(pub u32);

const RETURN_ADDRESS: u32 = 0x1_0000;
const UNINITIALIZED: u32 = 0x2_0000;
const NAMED: u32 = 0x3_0000;

impl Type {
    pub const TOP: Type = Type(0);
    pub const INT: Type = Type(1);
    pub const FLOAT: Type = Type(2);
    pub const LONG: Type = Type(3);
    pub const DOUBLE: Type = Type(4);
    pub const NULL: Type = Type(5);
    pub const UNINITIALIZED_THIS: Type = Type(NAMED - 1);
    pub const OBJECT: Type = Type::named(0);

    pub const fn named(number: usize) -> Type {
        Type(NAMED + number as u32)
    }

    pub fn return_address(subroutine: u32) -> Type {
        Type(RETURN_ADDRESS + subroutine)
    }

    pub fn uninitialized(new_at: u32) -> Type {
        Type(UNINITIALIZED + new_at)
    }

    pub fn of_kind(kind: Kind) -> Type {
        [Type::INT, Type::LONG, Type::FLOAT, Type::DOUBLE, Type::OBJECT][kind as usize]
    }

    pub fn number(self) -> Option<usize> {
        self.0.checked_sub(NAMED).map(|number| number as usize)
    }

    pub fn subroutine(self) -> Option<u32> {
        (RETURN_ADDRESS..UNINITIALIZED).contains(&self.0).then(|| self.0 - RETURN_ADDRESS)
    }

    pub fn new_at(self) -> Option<u32> {
        (UNINITIALIZED..Type::UNINITIALIZED_THIS.0).contains(&self.0).then(|| self.0 - UNINITIALIZED)
    }

    pub fn is_uninitialized(self) -> bool {
        (UNINITIALIZED..NAMED).contains(&self.0)
    }

    /// Null, or an object whether initialized or not.
    pub fn is_reference(self) -> bool {
        self == Type::NULL || self.0 >= UNINITIALIZED
    }

    pub fn is_wide(self) -> bool {
        self == Type::LONG || self == Type::DOUBLE
    }

    pub fn slots(self) -> usize {
        1 + usize::from(self.is_wide())
    }

    pub fn append_to(self, words: &mut Vec<Type>) {
        words.push(self);
        if self.is_wide() {
            words.push(Type::TOP);
        }
    }
}
