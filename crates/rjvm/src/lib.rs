//! rjvm, a small bytecode-interpreting JVM, as a library.
//!
//! ```
//! use rjvm::{Error, Vm};
//!
//! let mut vm = Vm::builder().class_path("out").option("-Xmx64m").start()?;
//! let list = vm.new_object("java.util.ArrayList", ())?;
//! vm.call::<()>(&list, "add", ("one",))?;
//! vm.call::<()>(&list, "add", (2,))?;
//! assert_eq!(vm.call::<String>(&list, "toString", ())?, "[one, 2]");
//!
//! let exit = vm.call_static::<()>("java.lang.System", "exit", (3,));
//! assert!(matches!(exit, Err(Error::Exit(3))));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Builder`] starts the [`Vm`], [`Java`] makes the calls, and [`ToJava`] lists the types that pass between the two
//! languages. A process has one VM, which installs no signal handler.

mod cache;
mod check;
mod embed;
pub mod launcher;
pub mod options;
pub mod process;
mod report;
mod vm;

pub use embed::{
    Arguments, Builder, ClassEvent, Error, Exception, FromJava, Java, Method, Object, Parameters, Result, Step, ToJava,
};
pub use options::Runtime;
pub use vm::{StartError, Vm};
