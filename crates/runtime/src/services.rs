//! What lower crates ask of higher ones. The launcher supplies these once.

use std::sync::OnceLock;

use crate::events::InitCause;
use crate::{Arguments, Class, Handle, JResult, Metadata, Method, Thread, Value};

/// Does a method's work without a frame, and gives the bits of its result. It cannot collect or throw: it gives
/// `None`, having changed nothing, to have the method itself run instead.
pub type Intrinsic = fn(&Thread, Arguments) -> Option<u64>;

/// The implementation of a native method. `call` gives the bits of the result, and runs in a handle scope of its own.
pub struct NativeBinding {
    pub call: fn(&mut Thread, &'static NativeBinding, Arguments) -> JResult<u64>,
    pub method: &'static Method,
    /// For `call` to interpret, such as the address of a C function.
    pub data: [usize; 2],
}

impl Metadata for NativeBinding {}

type Call = fn(&mut Thread, &'static Method, &[Value]) -> JResult<Value>;

pub struct Services {
    /// Runs exactly this method. The caller has initialized its class and checked the arguments, receiver first.
    pub call: Call,
    /// As `call`, but selects the method by the receiver's class (JVMS 5.4.6).
    pub call_virtual: Call,
    /// Loads a class with the bootstrap loader, or throws `NoClassDefFoundError`.
    pub load_boot_class: fn(&mut Thread, &[u8]) -> JResult<&'static Class>,
    /// Links and initializes a class (JVMS 5.5).
    pub initialize: fn(&mut Thread, &'static Class, InitCause) -> JResult<()>,
    /// Finds a native method's implementation, or throws `UnsatisfiedLinkError`. The caller stores it in the method.
    pub bind_native: fn(&mut Thread, &'static Method) -> JResult<&'static NativeBinding>,
    pub intrinsic: fn(&'static Method) -> Option<Intrinsic>,
}

static SERVICES: OnceLock<Services> = OnceLock::new();

impl Services {
    pub(crate) fn install(self) {
        SERVICES.get_or_init(|| self);
    }
}

#[inline]
pub fn services() -> &'static Services {
    SERVICES.get().expect("the VM has started")
}

impl Thread {
    /// See [`Services::call`].
    #[inline]
    pub fn call(&mut self, method: &'static Method, arguments: &[Value]) -> JResult<Value> {
        (services().call)(self, method, arguments)
    }

    /// See [`Services::call_virtual`].
    #[inline]
    pub fn call_virtual(&mut self, method: &'static Method, arguments: &[Value]) -> JResult<Value> {
        (services().call_virtual)(self, method, arguments)
    }

    /// Initializes the class, unless it is, or this thread is already doing so.
    #[inline]
    pub fn initialize(&mut self, class: &'static Class, cause: InitCause) -> JResult<()> {
        if class.is_initialized() { Ok(()) } else { (services().initialize)(self, class, cause) }
    }

    /// Allocates an instance and runs a constructor on it. The caller has initialized the class.
    pub fn construct(&mut self, constructor: &'static Method, arguments: &[Value]) -> JResult<Handle> {
        let object = self.new_instance(constructor.class())?;
        let mut all = smallvec::SmallVec::<[Value; 8]>::from_elem(object.into(), 1);
        all.extend_from_slice(arguments);
        self.call(constructor, &all).map(|_| object)
    }
}
