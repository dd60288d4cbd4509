//! A field or a method, for the checks that treat them alike.

use std::fmt;

use rjvm_classfile::AccessFlags;
use rjvm_runtime::{Class, Field, Method};

#[derive(Clone, Copy)]
pub enum Member {
    Field(&'static Field),
    Method(&'static Method),
}

impl Member {
    pub fn class(self) -> &'static Class {
        match self {
            Self::Field(field) => field.class(),
            Self::Method(method) => method.class(),
        }
    }

    pub fn flags(self) -> AccessFlags {
        match self {
            Self::Field(field) => field.flags,
            Self::Method(method) => method.flags,
        }
    }

    pub fn name(self) -> &'static [u8] {
        match self {
            Self::Field(field) => field.name(),
            Self::Method(method) => method.name(),
        }
    }

    pub fn descriptor(self) -> &'static [u8] {
        match self {
            Self::Field(field) => field.descriptor(),
            Self::Method(method) => method.descriptor(),
        }
    }
}

/// As linkage errors have it: `field p.C.x`, `method 'void p.C.m()'`.
impl fmt::Display for Member {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Field(field) => write!(out, "field {field}"),
            Self::Method(method) => write!(out, "method '{}'", method.source_signature()),
        }
    }
}
