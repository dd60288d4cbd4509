//! Access and property flags (JVMS 4.1, 4.5, 4.6, 4.7.6).

bitflags::bitflags! {
    /// The flags of a class, field or method. Some bits have one name for each.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    #[repr(transparent)]
    pub struct AccessFlags: u16 {
        const PUBLIC = 0x0001;
        const PRIVATE = 0x0002;
        const PROTECTED = 0x0004;
        const STATIC = 0x0008;
        const FINAL = 0x0010;
        const SUPER = 0x0020;
        const SYNCHRONIZED = 0x0020;
        const VOLATILE = 0x0040;
        const BRIDGE = 0x0040;
        const TRANSIENT = 0x0080;
        const VARARGS = 0x0080;
        const NATIVE = 0x0100;
        const INTERFACE = 0x0200;
        const ABSTRACT = 0x0400;
        const STRICT = 0x0800;
        const SYNTHETIC = 0x1000;
        const ANNOTATION = 0x2000;
        const ENUM = 0x4000;
        const MODULE = 0x8000;
    }
}

impl AccessFlags {
    pub(crate) fn of_class(bits: u16, major: u16) -> Self {
        Self::of_inner_class(bits, major) - Self::PRIVATE - Self::PROTECTED - Self::STATIC
    }

    pub(crate) fn of_inner_class(bits: u16, major: u16) -> Self {
        let mut flags = Self::from_bits_retain(bits & if major >= 53 { 0xf63f } else { 0x763f });
        // Old compilers left the flag off interfaces.
        if major < 50 && flags.contains(Self::INTERFACE) {
            flags |= Self::ABSTRACT;
        }
        flags
    }

    pub(crate) fn of_field(bits: u16) -> Self {
        Self::from_bits_retain(bits & 0x50df)
    }

    pub(crate) fn of_method(bits: u16) -> Self {
        Self::from_bits_retain(bits & 0x1dff)
    }
}
