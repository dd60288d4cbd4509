//! Why a class file is refused.

use std::fmt;

use crate::{AccessFlags, CpIndex, Version};

/// The Java error that reports a [`ClassError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JavaError {
    ClassFormat,
    UnsupportedClassVersion,
    NoClassDefFound,
}

impl JavaError {
    pub fn class_name(self) -> &'static str {
        match self {
            Self::ClassFormat => "java/lang/ClassFormatError",
            Self::UnsupportedClassVersion => "java/lang/UnsupportedClassVersionError",
            Self::NoClassDefFound => "java/lang/NoClassDefFoundError",
        }
    }
}

/// A broken rule of JVMS 4.1 to 4.8. Where a variant has `what`, it names the part of the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ClassError {
    /// JVMS 4.8: the file ends early.
    Truncated,
    /// JVMS 4.8: the file goes on after its last attribute.
    ExtraBytes,
    /// The file, or a table being written, outgrows its 16- or 32-bit count.
    TooLarge { what: &'static str },
    /// JVMS 4.1.
    Magic { found: u32 },
    /// JVMS 4.1: the major version is out of range, or the minor version is not allowed with it.
    UnsupportedVersion { found: Version, max_major: u16 },
    /// JVMS 5.3.5: `module-info` is not a class.
    Module,
    /// JVMS 4.4: the tag is not defined, or not in this version.
    UnknownTag { tag: u8, major: u16 },
    /// JVMS 4.4.7.
    IllegalUtf8,
    /// JVMS 4.4: the index is outside the pool, or names the wrong kind of entry.
    BadIndex { what: &'static str, index: CpIndex },
    /// JVMS 4.2.
    IllegalName { what: &'static str, name: String },
    /// JVMS 4.3.
    IllegalDescriptor { what: &'static str, name: String, descriptor: String },
    /// JVMS 4.1, 4.5, 4.6.
    IllegalFlags { what: &'static str, name: String, flags: AccessFlags },
    /// JVMS 4.1: an interface's superclass is `Object`.
    InterfaceSuperclass,
    /// JVMS 4.5, 4.6, 4.7.
    Duplicate { what: &'static str, name: String },
    /// JVMS 4.3.3: parameters take at most 255 slots.
    TooManyArguments { method: String },
    /// JVMS 4.7.3: `max_locals` includes the parameters.
    ArgumentsExceedLocals { method: String },
    /// JVMS 4.7.3: exactly the methods that are neither native nor abstract have code.
    CodePresence { method: String, has_code: bool },
    /// JVMS 4.7: the length disagrees with the content.
    AttributeLength { attribute: String },
    /// JVMS 4.7: a number lies outside the range that the rest of the file gives it.
    OutOfRange { what: &'static str, value: u32 },
    /// JVMS 4.7.2.
    ConstantValueType { field: String },
    /// JVMS 4.7.14: each entry describes a variable of the `LocalVariableTable`.
    UnmatchedLocalVariableType { name: String },
    /// JVMS 4.7.6, 4.7.29, 4.7.31: the attribute rules out something else that the class has.
    Conflict { attribute: &'static str, with: &'static str },
}

impl ClassError {
    pub fn java_error(&self) -> JavaError {
        match self {
            Self::UnsupportedVersion { .. } => JavaError::UnsupportedClassVersion,
            Self::Module => JavaError::NoClassDefFound,
            _ => JavaError::ClassFormat,
        }
    }

    /// The message of the Java error, given the name by which the class was asked for.
    pub fn message(&self, class: &str) -> String {
        match self {
            Self::UnsupportedVersion { .. } | Self::Module => format!("{class} {self}"),
            Self::Truncated => self.to_string(),
            _ => format!("{self} in class file {class}"),
        }
    }
}

fn describe_version(f: &mut fmt::Formatter<'_>, found: Version, max_major: u16) -> fmt::Result {
    if found.major < Version::OLDEST_MAJOR {
        write!(f, "(class file version {found}) was compiled with an invalid major version")
    } else if found.major > max_major {
        write!(
            f,
            "has been compiled by a more recent version of the Java Runtime (class file version {found}), \
             this version of the Java Runtime only recognizes class file versions up to {max_major}.0"
        )
    } else if found.minor != Version::PREVIEW_MINOR {
        write!(f, "(class file version {found}) was compiled with an invalid non-zero minor version")
    } else if found.major < max_major {
        write!(f, "(class file version {found}) was compiled with the preview features of another Java release")
    } else {
        write!(f, "(class file version {found}) needs preview features. Try running with '--enable-preview'")
    }
}

impl fmt::Display for ClassError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Truncated => write!(f, "Truncated class file"),
            Self::ExtraBytes => write!(f, "Extra bytes at the end"),
            Self::TooLarge { what } => write!(f, "Too large a {what}"),
            Self::Magic { found } => write!(f, "Incompatible magic value {found}"),
            Self::UnsupportedVersion { found, max_major } => describe_version(f, *found, *max_major),
            Self::Module => write!(f, "is not a class because access_flag ACC_MODULE is set"),
            Self::UnknownTag { tag, major } => write!(f, "Unknown constant tag {tag} for version {major}"),
            Self::IllegalUtf8 => write!(f, "Illegal UTF8 string in constant pool"),
            Self::BadIndex { what, index } => write!(f, "Invalid constant pool index {} for {what}", index.0),
            Self::IllegalName { what, name } => write!(f, "Illegal {what} name \"{name}\""),
            Self::IllegalDescriptor { what, name, descriptor } => {
                write!(f, "{what} \"{name}\" has illegal signature \"{descriptor}\"")
            }
            Self::IllegalFlags { what, name, flags } => {
                write!(f, "Illegal {what} modifiers 0x{:X} on {name}", flags.bits())
            }
            Self::InterfaceSuperclass => write!(f, "Interfaces must have java.lang.Object as superclass"),
            Self::Duplicate { what, name } => write!(f, "Duplicate {what} \"{name}\""),
            Self::TooManyArguments { method } => write!(f, "Too many arguments in signature of method {method}"),
            Self::ArgumentsExceedLocals { method } => write!(f, "Arguments can't fit into locals of method {method}"),
            Self::CodePresence { method, has_code: true } => {
                write!(f, "Code attribute in native or abstract method {method}")
            }
            Self::CodePresence { method, has_code: false } => {
                write!(f, "Absent Code attribute in method {method}, which is not native or abstract,")
            }
            Self::AttributeLength { attribute } => write!(f, "Wrong {attribute} attribute length"),
            Self::OutOfRange { what, value } => write!(f, "Invalid {what} {value}"),
            Self::ConstantValueType { field } => write!(f, "Inconsistent constant value type for field {field}"),
            Self::UnmatchedLocalVariableType { name } => {
                write!(f, "LocalVariableTypeTable entry for '{name}' matches no LocalVariableTable entry")
            }
            Self::Conflict { attribute, with } => write!(f, "{attribute} attribute with {with}"),
        }
    }
}

impl std::error::Error for ClassError {}
