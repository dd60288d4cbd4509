//! What the verifier needs to know about classes.

use std::hash::Hash;

use rjvm_classfile::MemberRef;

/// The loaded classes, as the class being verified sees them. Superclass chains must be finite.
pub trait Hierarchy {
    /// A class or interface, never an array. Equal values are the same runtime class.
    type Class: Copy + Eq + Hash;
    type Error;

    /// The class being verified.
    fn current(&self) -> Self::Class;

    /// Whether the current class is hidden. Then only its `this_class` entry means the class itself, and its name
    /// anywhere else means whatever [`Hierarchy::load`] finds.
    fn current_is_hidden(&self) -> bool;

    /// Loads a class through the current class's defining loader, without linking it.
    fn load(&mut self, name: &[u8]) -> Result<Self::Class, Self::Error>;

    fn name(&self, class: Self::Class) -> &[u8];

    fn is_interface(&self, class: Self::Class) -> bool;

    fn superclass(&self, class: Self::Class) -> Option<Self::Class>;

    /// If `class` itself declares a member of this name and descriptor, whether that is protected.
    fn declares_protected(&self, class: Self::Class, member: &MemberRef<'_>) -> Option<bool>;

    /// Whether `class` has the current class's package name and defining loader (JVMS 5.3).
    fn is_in_current_package(&self, class: Self::Class) -> bool;
}
