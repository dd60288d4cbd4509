//! The forms of names (JVMS 4.2).

use crate::mutf8;

pub const OBJECT: &[u8] = b"java/lang/Object";
pub const INIT: &[u8] = b"<init>";
pub const CLINIT: &[u8] = b"<clinit>";

/// JVMS 4.2.2: the name of a field or a local variable.
pub fn is_unqualified_name(name: &[u8]) -> bool {
    !name.is_empty() && !name.iter().any(|byte| matches!(byte, b'.' | b';' | b'[' | b'/'))
}

/// JVMS 4.2.2.
pub fn is_method_name(name: &[u8]) -> bool {
    name == INIT || name == CLINIT || is_unqualified_name(name) && !name.iter().any(|byte| matches!(byte, b'<' | b'>'))
}

/// JVMS 4.2.1: the internal name of a class or interface, not of an array.
pub fn is_class_name(name: &[u8]) -> bool {
    let mut previous = b'/';
    for &byte in name {
        if matches!(byte, b'.' | b';' | b'[') || (byte == b'/' && previous == b'/') {
            return false;
        }
        previous = byte;
    }
    previous != b'/'
}

/// Before version 49 names are Java identifiers. Any character beyond ASCII is let through.
pub(crate) fn is_identifiers(name: &[u8]) -> bool {
    name.first().is_some_and(|first| !first.is_ascii_digit())
        && name.iter().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'/' | 0x80..))
}

/// `java/lang` for `java/lang/String`; empty in the unnamed package.
pub fn package_of(class: &[u8]) -> &[u8] {
    &class[..class.iter().rposition(|&byte| byte == b'/').unwrap_or(0)]
}

/// The name as `Class.getName` spells it: `java.lang.String`, `[Ljava.lang.String;`.
pub fn binary_name(class: &[u8]) -> String {
    mutf8::to_string_lossy(class).replace('/', ".")
}
