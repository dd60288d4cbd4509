//! String concatenation, as `StringConcatFactory` specifies it.

use rjvm_classfile::{BasicType, MethodDescriptor};
use rjvm_runtime::arena::Arena;
use rjvm_runtime::jdk::{self, string};
use rjvm_runtime::strings::Chars;
use rjvm_runtime::{Arguments, Class, Handle, JResult, KnownMethod, Metadata, Thread, Value};
use smallvec::SmallVec;

use super::{Linked, Site};
use crate::CallSite;
use crate::resolve::Signature;

const ARGUMENT_TAG: u8 = 1;
const CONSTANT_TAG: u8 = 2;
/// The library refuses more.
const MAX_ARGUMENT_SLOTS: usize = 200;

static TO_STRING: KnownMethod = KnownMethod::new("java/lang/Object", "toString", "()Ljava/lang/String;");
static FLOAT_TEXT: KnownMethod = KnownMethod::new("java/lang/String", "valueOf", "(F)Ljava/lang/String;");
static DOUBLE_TEXT: KnownMethod = KnownMethod::new("java/lang/String", "valueOf", "(D)Ljava/lang/String;");

/// A linked concatenation.
pub struct Concat {
    parts: &'static [Part],
}

impl Metadata for Concat {}

#[derive(Clone, Copy)]
enum Part {
    Text(Chars<'static>),
    Argument(u8, BasicType),
}

pub(super) fn link_plain(thread: &mut Thread, site: &Site) -> Linked {
    let recipe = vec![ARGUMENT_TAG; MethodDescriptor::new(site.descriptor).params().count()];
    if site.arguments.is_empty() { link(thread, site, &recipe, &[]) } else { Ok(None) }
}

pub(super) fn link_with_recipe(thread: &mut Thread, site: &Site) -> Linked {
    let texts: Option<SmallVec<[_; 2]>> = site.arguments.iter().map(|&index| site.class.pool.string(index)).collect();
    match texts.as_deref() {
        Some([recipe, constants @ ..]) => link(thread, site, recipe, constants),
        _ => Ok(None),
    }
}

fn link(thread: &mut Thread, site: &Site, recipe: &[u8], constants: &[&[u8]]) -> Linked {
    let signature = Signature::resolve(thread, site.class, site.descriptor)?;
    if !jdk::STRING.core().is_subtype_of(signature.result)
        || MethodDescriptor::new(site.descriptor).param_slots() > MAX_ARGUMENT_SLOTS
    {
        return Ok(None);
    }
    let arena = &site.class.owner().arena;
    let parts = parse(arena, recipe, &signature.params, constants);
    Ok(parts.map(|parts| CallSite::Concat(arena.keep(Concat { parts: arena.keep_slice(&parts) }))))
}

/// `None` unless the recipe uses up exactly the arguments and the constants.
fn parse(arena: &Arena, recipe: &[u8], params: &[&Class], constants: &[&[u8]]) -> Option<SmallVec<[Part; 8]>> {
    let (mut params, mut constants) = (params.iter().enumerate(), constants.iter());
    let (mut parts, mut text) = (SmallVec::new(), SmallVec::<[u8; 128]>::new());
    for &byte in recipe {
        match byte {
            ARGUMENT_TAG => {
                let (index, param) = params.next()?;
                parts.extend(literal(arena, &std::mem::take(&mut text)));
                parts.push(Part::Argument(index as u8, param.basic_type));
            }
            CONSTANT_TAG => text.extend_from_slice(constants.next()?),
            _ => text.push(byte),
        }
    }
    parts.extend(literal(arena, &text));
    (params.next().is_none() && constants.next().is_none()).then_some(parts)
}

fn literal(arena: &Arena, text: &[u8]) -> Option<Part> {
    let keep = |chars: Chars| Part::Text(Chars { bytes: arena.keep_slice(chars.bytes), is_utf16: chars.is_utf16 });
    (!text.is_empty()).then(|| rjvm_runtime::strings::with_modified_utf8(text, keep))
}

/// A part's text in one run.
enum Piece {
    Fixed(Chars<'static>),
    String(Handle),
    /// The text is the buffer from `start` on.
    Inline {
        buffer: [u8; 20],
        start: u8,
        is_utf16: bool,
    },
}

impl Piece {
    const fn ascii(text: &'static str) -> Self {
        Self::Fixed(Chars { bytes: text.as_bytes(), is_utf16: false })
    }

    #[inline]
    fn number(value: i64) -> Self {
        let (mut buffer, mut start, mut rest) = ([b'-'; 20], 20, value.unsigned_abs());
        loop {
            start -= 1;
            buffer[start] = b'0' + (rest % 10) as u8;
            rest /= 10;
            if rest == 0 {
                return Self::Inline { buffer, start: start as u8 - u8::from(value < 0), is_utf16: false };
            }
        }
    }

    #[inline]
    fn character(unit: u16) -> Self {
        let (mut buffer, is_utf16) = ([0; 20], unit > 0xff);
        buffer[18..].copy_from_slice(&if is_utf16 { unit.to_le_bytes() } else { unit.to_be_bytes() });
        Self::Inline { buffer, start: 19 - u8::from(is_utf16), is_utf16 }
    }

    #[inline]
    fn of_argument(thread: &mut Thread, arguments: Arguments, index: usize, kind: BasicType) -> JResult<Self> {
        let bits = arguments.bits(index);
        let string = match kind {
            BasicType::Boolean => return Ok(Self::ascii(if bits & 1 != 0 { "true" } else { "false" })),
            BasicType::Char => return Ok(Self::character(bits as u16)),
            BasicType::Long => return Ok(Self::number(bits as i64)),
            // JDKs differ in the digits that they print.
            BasicType::Float => FLOAT_TEXT.call(thread, &[Value::Float(f32::from_bits(bits as u32))])?.handle(),
            BasicType::Double => DOUBLE_TEXT.call(thread, &[Value::Double(f64::from_bits(bits))])?.handle(),
            BasicType::Reference => match arguments.handle(index) {
                Some(object) if object.class(thread) != jdk::STRING.core() => {
                    TO_STRING.call(thread, &[object.into()])?.handle()
                }
                string => string,
            },
            _ => return Ok(Self::number((bits as i32).into())),
        };
        Ok(string.map_or(Self::ascii("null"), Self::String))
    }

    #[inline]
    fn chars<'a>(&'a self, thread: &'a Thread) -> Chars<'a> {
        match *self {
            Self::Fixed(chars) => chars,
            Self::String(string) => Chars::of(string.get(thread)),
            Self::Inline { ref buffer, start, is_utf16 } => Chars { bytes: &buffer[start.into()..], is_utf16 },
        }
    }
}

impl Concat {
    /// Always a new string (JLS 15.18.1). The handles that this makes are the caller's to release.
    pub fn run(&self, thread: &mut Thread, arguments: Arguments) -> JResult<Handle> {
        let mut pieces = SmallVec::<[Piece; 12]>::new();
        let (mut length, mut is_utf16) = (0, false);
        for &part in self.parts {
            let piece = match part {
                Part::Text(chars) => Piece::Fixed(chars),
                Part::Argument(index, kind) => Piece::of_argument(thread, arguments, index.into(), kind)?,
            };
            let chars = piece.chars(thread);
            (length, is_utf16) = (length + chars.len(), is_utf16 | chars.is_utf16);
            pieces.push(piece);
        }

        let value = thread.new_array(Class::primitive_array(BasicType::Byte), length << usize::from(is_utf16))?;
        let (bytes, mut end) = (value.get(thread).as_array::<u8>().expect("a byte array"), 0);
        for chars in pieces.iter().map(|piece| piece.chars(thread)) {
            if chars.is_utf16 == is_utf16 {
                bytes.write(end, chars.bytes);
            } else {
                // The high bytes are zero already.
                chars.bytes.iter().enumerate().for_each(|(index, &byte)| bytes.set(end + 2 * index, byte));
            }
            end += chars.len() << usize::from(is_utf16);
        }
        let result = thread.new_instance(jdk::STRING.core())?;
        string::CODER.set(result.get(thread), is_utf16.into());
        string::VALUE.set_handle(thread, result, value);
        Ok(result)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(piece: Piece) -> String {
        let Piece::Inline { buffer, start, is_utf16 } = piece else { panic!("not inline") };
        String::from_utf16_lossy(&Chars { bytes: &buffer[start.into()..], is_utf16 }.units().collect::<Vec<_>>())
    }

    #[test]
    fn numbers_print_as_decimals() {
        for value in [0, 9, 10, -1, -10, i64::from(i32::MIN), i64::MAX, i64::MIN] {
            assert_eq!(text(Piece::number(value)), value.to_string());
        }
    }

    #[test]
    fn characters_keep_their_value_in_either_coding() {
        for character in ['\0', 'a', 'ÿ', 'Ā', '漢'] {
            assert_eq!(text(Piece::character(character as u16)), character.to_string());
        }
    }
}
