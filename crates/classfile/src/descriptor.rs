//! Field and method descriptors (JVMS 4.3).

use std::fmt;

use crate::{Kind, mutf8, names};

/// JVMS 4.3.2.
pub const MAX_DIMENSIONS: usize = 255;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(u8)]
pub enum BasicType {
    Boolean,
    Byte,
    Char,
    Short,
    Int,
    Long,
    Float,
    Double,
    Reference,
    Void,
}

impl BasicType {
    /// In order of discriminant.
    pub const ALL: [BasicType; 10] = {
        use BasicType::*;
        [Boolean, Byte, Char, Short, Int, Long, Float, Double, Reference, Void]
    };

    /// The type whose descriptor starts with `letter`.
    #[inline]
    pub const fn from_letter(letter: u8) -> Option<Self> {
        Some(match letter {
            b'Z' => Self::Boolean,
            b'B' => Self::Byte,
            b'C' => Self::Char,
            b'S' => Self::Short,
            b'I' => Self::Int,
            b'J' => Self::Long,
            b'F' => Self::Float,
            b'D' => Self::Double,
            b'L' | b'[' => Self::Reference,
            b'V' => Self::Void,
            _ => return None,
        })
    }

    #[inline]
    pub const fn letter(self) -> u8 {
        b"ZBCSIJFDLV"[self as usize]
    }

    /// Bytes in a field or an array element. References are compressed.
    #[inline]
    pub const fn size(self) -> usize {
        [1, 1, 2, 2, 4, 8, 4, 8, 4, 0][self as usize]
    }

    /// Local variables or words of operand stack (JVMS 2.6.1).
    #[inline]
    pub const fn slots(self) -> usize {
        [1, 1, 1, 1, 1, 2, 1, 2, 1, 0][self as usize]
    }

    pub const fn java_name(self) -> &'static str {
        ["boolean", "byte", "char", "short", "int", "long", "float", "double", "object", "void"][self as usize]
    }

    /// The computational type (JVMS 2.11.1); `None` for `Void`.
    #[inline]
    pub const fn kind(self) -> Option<Kind> {
        Some(match self {
            Self::Long => Kind::Long,
            Self::Float => Kind::Float,
            Self::Double => Kind::Double,
            Self::Reference => Kind::Reference,
            Self::Void => return None,
            _ => Kind::Int,
        })
    }
}

/// A field descriptor, or `V` as a method's result. It displays as in source: `java.lang.String[]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FieldType<'a>(&'a [u8]);

impl<'a> FieldType<'a> {
    /// Takes `descriptor` on trust. If it is malformed the answers mean nothing, but nothing panics.
    #[inline]
    pub const fn new(descriptor: &'a [u8]) -> Self {
        FieldType(descriptor)
    }

    /// Checks the descriptor, and refuses `V`.
    pub fn parse(descriptor: &'a [u8]) -> Option<Self> {
        Some(FieldType(descriptor)).filter(|parsed| parsed.is_valid(names::is_class_name))
    }

    pub(crate) fn is_valid(self, is_class_name: impl Fn(&[u8]) -> bool) -> bool {
        self.dimensions() <= MAX_DIMENSIONS
            && match self.element().0 {
                [b'L', name @ .., b';'] => is_class_name(name),
                element => matches!(element, [b'Z' | b'B' | b'C' | b'S' | b'I' | b'J' | b'F' | b'D']),
            }
    }

    #[inline]
    pub fn descriptor(self) -> &'a [u8] {
        self.0
    }

    #[inline]
    pub fn basic_type(self) -> BasicType {
        self.0.first().and_then(|&letter| BasicType::from_letter(letter)).unwrap_or(BasicType::Void)
    }

    /// The name a `CONSTANT_Class` has for this type: `java/lang/String` or `[I`. `None` for a primitive.
    #[inline]
    pub fn class_name(self) -> Option<&'a [u8]> {
        match self.0 {
            [b'L', name @ .., b';'] => Some(name),
            [b'[', ..] => Some(self.0),
            _ => None,
        }
    }

    #[inline]
    pub fn dimensions(self) -> usize {
        self.0.iter().take_while(|&&byte| byte == b'[').count()
    }

    /// The type with one dimension less, if this is an array.
    #[inline]
    pub fn component(self) -> Option<Self> {
        self.0.strip_prefix(b"[").map(FieldType)
    }

    /// The type without any dimension.
    #[inline]
    pub fn element(self) -> Self {
        FieldType(&self.0[self.dimensions()..])
    }
}

impl fmt::Display for FieldType<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.element().class_name() {
            Some(name) => f.write_str(&names::binary_name(name))?,
            None => f.write_str(self.element().basic_type().java_name())?,
        }
        f.write_str(&"[]".repeat(self.dimensions()))
    }
}

/// Spells the name in a `CONSTANT_Class` as source does: `java.lang.String`, `int[]`.
pub fn source_name(class: &[u8]) -> String {
    if class.starts_with(b"[") { FieldType(class).to_string() } else { names::binary_name(class) }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MethodDescriptor<'a>(&'a [u8]);

impl<'a> MethodDescriptor<'a> {
    /// Takes `descriptor` on trust. If it is malformed the answers mean nothing, but nothing panics.
    #[inline]
    pub const fn new(descriptor: &'a [u8]) -> Self {
        MethodDescriptor(descriptor)
    }

    pub fn parse(descriptor: &'a [u8]) -> Option<Self> {
        Some(MethodDescriptor(descriptor)).filter(|parsed| parsed.is_valid(names::is_class_name))
    }

    pub(crate) fn is_valid(self, is_class_name: impl Fn(&[u8]) -> bool) -> bool {
        let mut params = self.params();
        self.0.starts_with(b"(")
            && params.all(|param| param.is_valid(&is_class_name))
            && (params.rest == b")V" || params.result().is_valid(&is_class_name))
    }

    #[inline]
    pub fn descriptor(self) -> &'a [u8] {
        self.0
    }

    #[inline]
    pub fn params(self) -> Params<'a> {
        Params { rest: self.0.get(1..).unwrap_or_default() }
    }

    #[inline]
    pub fn result(self) -> FieldType<'a> {
        self.params().result()
    }

    /// The local variables that the parameters take, without a receiver.
    #[inline]
    pub fn param_slots(self) -> usize {
        self.params().map(|param| param.basic_type().slots()).sum()
    }

    /// `int, java.lang.String`.
    pub fn source_params(self) -> String {
        self.params().map(|param| param.to_string()).collect::<Vec<_>>().join(", ")
    }

    /// `void m(int)`, or `void p.C.m(int)` with a class.
    pub fn source_signature(self, class: Option<&[u8]>, name: &[u8]) -> String {
        let class = class.map(|class| source_name(class) + ".").unwrap_or_default();
        format!("{} {class}{}({})", self.result(), mutf8::to_string_lossy(name), self.source_params())
    }
}

#[derive(Clone, Debug)]
pub struct Params<'a> {
    rest: &'a [u8],
}

impl<'a> Params<'a> {
    /// Skips the parameters that are left. A class name may hold `)`, so a search for it would not do.
    #[inline]
    pub fn result(mut self) -> FieldType<'a> {
        while self.next().is_some() {}
        FieldType(self.rest.strip_prefix(b")").unwrap_or_default())
    }
}

impl<'a> Iterator for Params<'a> {
    type Item = FieldType<'a>;

    #[inline]
    fn next(&mut self) -> Option<FieldType<'a>> {
        let dimensions = FieldType(self.rest).dimensions();
        let last = match self.rest.get(dimensions)? {
            b')' => return None,
            b'L' => self.rest.iter().position(|&byte| byte == b';')?,
            _ => dimensions,
        };
        let (param, rest) = self.rest.split_at(last + 1);
        self.rest = rest;
        Some(FieldType(param))
    }
}
